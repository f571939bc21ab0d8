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
BAR = rgb("0a1626", "fffdf7")
SEA = rgb("0d2038", "e3eef6")
"""The background of pages."""
SHALLOWS = rgb("10315a", "b9dcf0")
DEEPS = rgb("0a1d3a", "9fcbe8")
LAND = rgb("22567a", "f7efd8")
LINK = rgb("6f9bbd", "5f7f96")
PANEL = rgb("142a45", "f6f9fc")
BUTTON = rgb("27456a", "c8dbec")
TEXT = rgb("f4f7fa", "0d1d2a")
MUTED = rgb("bccfe0", "364c5e")
INK = rgb("08121a", "ffffff")
"""For what is written on an accent color."""
GO = rgb("9ae6ff", "0b4f86")
"""For what can be tapped or is chosen. It is not green, since green is kept for good news."""
GOOD = rgb("62e6a5", "006534")
ALERT = rgb("ffab5e", "8f3800")
ALERT_BAR = rgb("3d1f0c", "ffe6cc")
EVENT = rgb("eedca8", "634b00")
EPIDEMIC = rgb("e6ee4f", "565200")
SECRET = rgb("d2a8ff", "6226ab")
SECRET_BAR = rgb("241838", "eee2ff")
DECK_BARS = {"player": rgb("123a7d", "cfe1ff"), "infection": rgb("0d3a26", "cfebd4")}
"""While cards are drawn, the bottom of the screen has the color of their backs."""
TEAMS = {1: rgb("2fd6c3"), 2: rgb("ff8fc7"), 3: rgb("ffb347")}


class Disease(NamedTuple):
    shape: str
    fill: Color
    edge: Color
    """It stands out from the background in both themes."""
    ink: Color
    """For what is written on `fill`."""
    light: Color
    dark: Color
    """With `fill`, these are the three faces of a cube."""


DISEASES = {
    "blue": Disease("circle", rgb("1f6fe0"), rgb("8fc0ff", "0e469c"), WHITE, rgb("7db4ff"), rgb("14499c")),
    "yellow": Disease("triangle", rgb("f7cb30"), rgb("ffe98f", "7a5c00"), BLACK, rgb("ffee9e"), rgb("d19f12")),
    "black": Disease("square", rgb("2e333b"), rgb("d5dce3", "05080b"), WHITE, rgb("6f7886"), rgb("121519")),
    "red": Disease("rhombus", rgb("d92d28"), rgb("ff9d94", "951611"), WHITE, rgb("ff8b80"), rgb("9a1814")),
    "purple": Disease("pentagon", rgb("8a43dc"), rgb("d2a8ff", "58219c"), WHITE, rgb("c69bff"), rgb("5c259f")),
}

TONES = {
    Tone.PLAIN: TEXT,
    Tone.MUTED: MUTED,
    Tone.GOOD: GOOD,
    Tone.ALERT: ALERT,
    Tone.EVENT: EVENT,
    Tone.EPIDEMIC: EPIDEMIC,
    Tone.SECRET: SECRET,
}


def pawn_color(pawn: Pawn) -> Color:
    return rgb(pawn.color) if pawn.color else TONES[pawn.tone]
