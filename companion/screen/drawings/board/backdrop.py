"""What is printed on the map: the sea and the land, the links, the names, and ways that are traced on it."""

import gzip
from functools import cache
from itertools import pairwise
from typing import Any

from kivy.graphics.texture import Texture

from companion.assets import ASSETS, COAST_BOTTOM, COAST_SIZE, COAST_TOP
from companion.scene.board import Path
from companion.scene.pieces import Tone
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.drawings.board.geometry import Point, latitude, link, name_box, name_size, places
from companion.screen.surface import Surface

_BEHIND_NAMES = theme.rgb("0d2748", "fbf7ea")
_NAME = theme.rgb("d3e3f0", "23384a")


@cache
def coast() -> Any:
    texture = Texture.create(size=COAST_SIZE, colorfmt="luminance")
    texture.blit_buffer(gzip.decompress((ASSETS / "coast.gray.gz").read_bytes()), colorfmt="luminance")
    return texture


def draw_backdrop(on: Surface, links: tuple[tuple[str, tuple[str, ...]], ...]) -> None:
    box, at, texture = on.box, places(on.box), coast()
    on.shade(box, theme.SHALLOWS, theme.DEEPS)
    top, bottom = latitude(box, COAST_TOP), latitude(box, COAST_BOTTOM)
    rows = texture.height / (bottom - top)
    shown = Box(box.x, max(top, box.y), box.w, min(bottom, box.bottom) - max(top, box.y))
    on.picture(shown, texture.get_region(0, (bottom - shown.bottom) * rows, texture.width, shown.h * rows), theme.LAND)
    for city, others in links:
        for other in others:
            line = link(box, at[city], at[other])
            if city < other or line[1] != at[other]:
                on.line(line, theme.LINK, 0.9)


def draw_paths(on: Surface, paths: tuple[Path, ...]) -> None:
    at = places(on.box)
    for path in paths:
        color = theme.rgb(path.color) if path.color else theme.TONES[path.tone]
        width = 1.3 if path.faint else 1.6 if path.tone is Tone.ALERT and not path.color else 2.4
        for one, other in pairwise(map(at.__getitem__, path.cities)):
            for ends in ((one, other), (other, one)):
                on.line(link(on.box, *ends), theme.faded(color, 0.45) if path.faint else color, width)


def draw_name(on: Surface, name: str, at: Point, busy: bool) -> None:
    box = name_box(on, name, at, bold=busy)
    on.fill(box.inset(-3, 0), theme.faded(_BEHIND_NAMES, 0.8 if busy else 0.55), 6)
    on.word(name, *box.center, name_size(), theme.TEXT if busy else _NAME, bold=busy)
