"""The lab's cubes. Each is a surface of its own, so that it can travel along an arrow."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.screen import theme
from companion.screen.drawings import motion
from companion.screen.drawings.pieces import draw_cube
from companion.screen.surface import Surface

_BETWEEN_CUBES = 0.04
"""Cubes that travel together set off this many seconds apart."""


class Cube(NamedTuple):
    color: str
    at: motion.Point
    size: float


Placed = Mapping[str, Sequence[Cube]]
_ByName = dict[tuple[str, str, int], Cube]
"""Cubes by their place, their color, and their number among those of that color there."""


def _named(placed: Placed) -> Iterator[tuple[tuple[str, str, int], Cube]]:
    for place, cubes in placed.items():
        for index, cube in enumerate(cubes):
            yield (place, cube.color, sum(each.color == cube.color for each in cubes[:index])), cube


def add_cubes(on: Surface, placed: Placed, arrows: Sequence[tuple[str, str]]) -> None:
    now: _ByName = dict(_named(placed))
    surfaces = {name: on.part(("cube", *name), on.box, _draw, cube) for name, cube in now.items()}
    before = on.memory.get("cubes") if on.on_screen and theme.look.animations else None
    on.memory["cubes"] = now
    if not isinstance(before, dict):
        return
    gone: _ByName = {name: cube for name, cube in before.items() if name not in now}
    travelled: dict[tuple[str, str], list[Cube]] = {}
    for name, cube in now.items():
        (place, color, _), surface = name, surfaces[name]
        if name in before:
            if before[name].at != cube.at:
                motion.glide(surface, before[name].at, cube.at)
            continue
        # An undo takes cubes back against the arrow.
        linked = {end for arrow in arrows if place in arrow for end in arrow}
        twins = travelled.setdefault((place, color), [])
        if source := next((each for each in gone if each[0] in linked and each[1] == color), None):
            motion.glide(surface, gone.pop(source).at, cube.at, delay=_BETWEEN_CUBES * len(twins))
            twins.append(cube)
        elif twins:
            motion.spread(surface, twins.pop(0).at, cube.at, motion.GLIDE_SECONDS + _BETWEEN_CUBES * len(twins))
        else:
            motion.drop(surface)
    for name, cube in gone.items():
        motion.lift_away(on.part(("gone", *name), on.box, _draw, cube))


def _draw(on: Surface, cube: Cube) -> None:
    draw_cube(on, cube.color, *cube.at, cube.size)
