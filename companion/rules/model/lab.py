"""The lab's part of the state, and its places. The challenge's rules are in `challenges.lab`."""

from typing import NamedTuple

from msgspec import Struct, field

SAMPLES = ("sample-1", "sample-2")
CENTRIFUGE, SEPARATOR, GROWTH = "centrifuge", "separator", "growth"
DISHES = (*SAMPLES, CENTRIFUGE, SEPARATOR, GROWTH)
LINES = ("line-1", "line-2")
GRAY = "gray"
SPOTS = ("blue", "yellow", "black", "red", GRAY)
_ALL = "blue,yellow,black,red,purple"

# Vials, then the number of each of SPOTS. They were counted from photographs, so an owner can correct them.
SEQUENCES = {
    "small-blue": ("blue", 4, 0, 0, 0, 0),
    "small-yellow": ("yellow", 0, 4, 0, 0, 0),
    "small-black": ("black", 0, 0, 4, 0, 0),
    "small-red": ("red", 0, 0, 0, 4, 0),
    "yellow-blue": ("yellow,blue", 1, 3, 0, 0, 2),
    "red-blue": ("red,blue", 1, 0, 0, 3, 2),
    "blue-black": ("blue,black", 3, 0, 1, 0, 2),
    "red-yellow": ("red,yellow", 0, 1, 0, 3, 2),
    "black-yellow": ("black,yellow", 0, 1, 3, 0, 2),
    "black-red": ("black,red", 0, 0, 3, 1, 2),
    "big-yellow": (_ALL, 1, 4, 0, 1, 2),
    "big-black": (_ALL, 0, 1, 4, 1, 2),
    "big-red": (_ALL, 1, 0, 1, 4, 2),
    "big-blue": (_ALL, 4, 1, 1, 0, 2),
}


class ResearchLine(NamedTuple):
    sequence: str
    color: str | None = None
    tested: bool = False
    cards: tuple[str, ...] = ()
    """The city cards that characterized and tested it."""


class Lab(Struct):
    lines: dict[str, ResearchLine] = field(default_factory=dict)
    sequence_discard: tuple[str, ...] = ()
    sequence_shuffles: int = 0

    def copy(self) -> "Lab":
        return Lab(self.lines.copy(), self.sequence_discard, self.sequence_shuffles)

    def take_from_discard(self, card: str) -> None:
        """Take a Sequence card out of the discard pile, if it is there."""
        self.sequence_discard = tuple(other for other in self.sequence_discard if other != card)
