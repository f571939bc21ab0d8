"""Colors and shapes. No meaning rests on color alone: each disease has a shape, and each pawn a letter."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.rules import State
from companion.rules.model.seats import BT
from companion.screen.letters import letters

Rgba = tuple[float, float, float, float]
LARGE_TEXT = 1.25


class Color(NamedTuple):
    dark: Rgba
    light: Rgba

    @property
    def rgba(self) -> Rgba:
        return self.light if look.light else self.dark


@dataclass
class Look:
    light: bool = False
    large_text: bool = False

    @property
    def text_scale(self) -> float:
        return LARGE_TEXT if self.large_text else 1


look = Look()


def _rgba(code: str) -> Rgba:
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255, 1


def rgb(dark: str, light: str = "") -> Color:
    return Color(_rgba(dark), _rgba(light or dark))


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

_PAWNS = {
    "contingency-planner": "6fe0ee",
    "dispatcher": "f58ad8",
    "medic": "ffa24a",
    "operations-expert": "b2e86a",
    "quarantine-specialist": "3fb878",
    "researcher": "c9a07a",
    "scientist": "ffffff",
}
_SEATS = ("ffd9a8", "a9b8ff", "ffb3c1", "c8f7e4", "d9d26a", "cfcfcf")


def pawn_color(state: State, seat: str) -> Color:
    """The base game's roles have their pawns' colors; the others go by seat."""
    if seat not in state.roles:
        return SECRET if seat == BT else GO
    return rgb(_PAWNS.get(state.roles[seat].id) or _SEATS[state.seats.index(seat)])


def pawn_letter(state: State, seat: str) -> str:
    """A name's initial, or else the role's. A digit comes last, since it could be taken for a count of cubes."""
    initials = {other: letters(state.names.get(other, role.id))[0].upper() for other, role in state.roles.items()}
    own = initials.pop(seat)
    taken = [initial for other, initial in initials.items() if other in state.names or seat not in state.names]
    return own if own[0].isalpha() and own not in taken else seat[1:]
