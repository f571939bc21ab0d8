"""What the lab does to cubes, as arithmetic. The actions and the planner both use it."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from companion.rules.model.lab import CENTRIFUGE, GRAY, GROWTH, LINES, SAMPLES, SEPARATOR, SPOTS
from companion.rules.model.message import Message, Phrase
from companion.rules.model.state import State
from companion.rules.model.terms import ColorName
from companion.rules.play.my_box import value

ANY = "any"
"""This stands for the color of a spot that takes every cube."""
ARROWS = {
    **dict.fromkeys(SAMPLES, (CENTRIFUGE, SEPARATOR)),
    **dict.fromkeys((CENTRIFUGE, SEPARATOR), (GROWTH, *LINES)),
    GROWTH: LINES,
}


class Sequence(NamedTuple):
    vials: tuple[str, ...]
    spots: Mapping[str, int]


def vials(state: State, card: str) -> tuple[str, ...]:
    return tuple((value(state, card, "vials") or "").split(","))


def sequence(state: State, card: str) -> Sequence:
    spots = {spot: int(value(state, card, spot) or 0) for spot in SPOTS}
    return Sequence(vials(state, card), spots)


def contents(state: State, place: str) -> Counter[str]:
    return Counter({color: state.cubes_at(place, color) for color in state.colors_at(place)})


def arriving(cubes: Counter[str], dish: str, keep: str) -> Counter[str]:
    """Return what a dish gains when these cubes are processed into it."""
    if dish == CENTRIFUGE:
        return Counter({keep: cubes[keep]})
    return Counter(dict.fromkeys(cubes, 1)) if dish == SEPARATOR else cubes + cubes


def wanted(state: State, card: str, color: str | None) -> Counter[str]:
    """Count a Sequence card's spots by the color that they take. Gray spots stay gray until the line has a color."""
    spots = Counter(sequence(state, card).spots)
    if color:
        spots[color] += spots.pop(GRAY)
    return +spots


def is_wild(state: State, color: str) -> bool:
    return state.diseases.get(color) == "eradicated"


def empty_spots(state: State, spots: Counter[str], cubes: Counter[str]) -> Counter[str]:
    """Return the spots that have no cube. A cube with no spot of its color covers an eradicated color's spot."""
    empty, strays = spots - cubes, (cubes - spots).total()
    cured = (color for color in empty if color != GRAY and state.is_cured(color))
    for color in sorted(cured, key=lambda color: not is_wild(state, color)):
        covered = min(strays, empty[color])
        empty[color] -= covered
        strays -= covered
    return +empty


def fitting(
    state: State, spots: Counter[str], there: Counter[str], cubes: Counter[str], keep: str = ""
) -> Counter[str]:
    """Return the cubes that find a spot. `keep` is the color preferred for an eradicated color's spots."""
    empty = empty_spots(state, spots, there)
    placed = cubes & Counter({color: n for color, n in empty.items() if not is_wild(state, color)})
    room = sum(n for color, n in empty.items() if is_wild(state, color))
    left = cubes - placed
    for color in sorted(left, key=lambda color: (color != keep, not is_wild(state, color))):
        placed[color] += (taken := min(room, left[color]))
        room -= taken
    return +placed


def describe(cubes: Mapping[str, int]) -> list[Phrase]:
    return [
        Message("{n} any", n=n) if color == ANY else Message("{n} {color}", n=n, color=ColorName(color))
        for color, n in cubes.items()
        if n
    ]
