"""Colors and shapes. No meaning rests on color alone: each disease has a shape, and each pawn a letter."""

from functools import cache
from typing import NamedTuple

from kivy.utils import get_color_from_hex
from msgspec import Struct

from companion.scene.pieces import Pawn, Tone

Rgba = tuple[float, ...]
LARGE_TEXT = 1.25


class Color(NamedTuple):
    dark: Rgba
    light: Rgba

    @property
    def rgba(self) -> Rgba:
        return self.light if look.light else self.dark


class Appearance(Struct):
    light: bool = False
    large_text: bool = False
    animations: bool = True

    @property
    def text_scale(self) -> float:
        return LARGE_TEXT if self.large_text else 1


look = Appearance()


@cache
def rgb(dark: str, light: str = "") -> Color:
    return Color(tuple(get_color_from_hex(dark)), tuple(get_color_from_hex(light or dark)))


def faded(color: Color, alpha: float) -> Color:
    return Color((*color.dark[:3], alpha), (*color.light[:3], alpha))


BLACK = rgb("08121a")
WHITE = rgb("ffffff")
BAR = rgb("08121a", "ffffff")
SEA = rgb("0d1d2a", "dfebf4")
LAND = rgb("1b3244", "f7f4ea")
LINK = rgb("5f7f96", "6c8292")
PANEL = rgb("122432", "f4f8fb")
BUTTON = rgb("243c4f", "cbdbe8")
TEXT = rgb("f2f6f9", "0d1d2a")
MUTED = rgb("a9bccb", "3d5364")
INK = rgb("08121a", "ffffff")
"""For what is written on an accent color."""
GO = rgb("5fe3b1", "006548")
ALERT = rgb("ff9d45", "993d00")
ALERT_BAR = rgb("3d1f0c", "ffe6cc")
EVENT = rgb("e9d8a6", "6b5200")
EPIDEMIC = rgb("9be15d", "356600")
SECRET = rgb("c792ff", "6a2bb8")
SECRET_BAR = rgb("241838", "eee2ff")


class Disease(NamedTuple):
    shape: str
    fill: Color
    edge: Color
    ink: Color


def _plain(shape: str, color: Color) -> Disease:
    return Disease(shape, color, color, INK)


DISEASES = {
    "blue": _plain("circle", rgb("58a6ff", "1560c4")),
    "yellow": Disease("triangle", rgb("f7cf45"), rgb("f7cf45", "8a6a00"), BLACK),
    "black": Disease("square", rgb("05080b"), rgb("c9d1d8", "05080b"), WHITE),
    "red": _plain("rhombus", rgb("ff6b6b", "c62828")),
    "purple": _plain("pentagon", rgb("c792ff", "7b3fc9")),
}

TONES = {
    Tone.PLAIN: TEXT,
    Tone.MUTED: MUTED,
    Tone.GOOD: GO,
    Tone.ALERT: ALERT,
    Tone.EVENT: EVENT,
    Tone.EPIDEMIC: EPIDEMIC,
    Tone.SECRET: SECRET,
}


def pawn_color(pawn: Pawn) -> Color:
    return rgb(pawn.color) if pawn.color else TONES[pawn.tone]
