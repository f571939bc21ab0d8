"""What lies under the camera at one moment. Whether a card was meant is for the game to say."""

from msgspec import Struct

from vision.learned.lesson import Lesson


class LyingCard(Struct, frozen=True):
    id: str
    showing: int
    """The same until the card has left the picture."""
    rest: int
    """The same until the card is moved."""
    seconds: float
    """How long it has lain still and in plain view."""
    at_edge: bool = False
    lesson: Lesson | None = None
    """Its picture, if it has no label."""
    candidates: tuple[str, ...] = ()
    """The learned cards that an unknown card may be, the likeliest first."""
    crowded: bool = False
    """Whether it has no label, and something that cannot be read came with it, such as the rest of a fanned hand."""

    @property
    def is_in_the_open(self) -> bool:
        return not (self.at_edge or self.crowded)


class Group(Struct, frozen=True):
    """Cards that came to rest together, in reading order. `ordered` is false when they lie in no clear rows."""

    cards: tuple[LyingCard, ...]
    ordered: bool = True


class InView(Struct, frozen=True):
    """The cards that were put down in front of the camera and are still there, the first to come to rest first."""

    now: float
    """In seconds, by the camera's clock."""
    groups: tuple[Group, ...] = ()
    foreign: tuple[str, ...] = ()
    """The other QR codes that have just come to rest."""
    unknown: tuple[LyingCard, ...] = ()
    """The cards that have no label and were not recognized. Their ids are empty."""

    @property
    def cards(self) -> list[LyingCard]:
        return [card for group in self.groups for card in group.cards]


class Preview(Struct, frozen=True):
    """`rgb` has the top row first. `outlines` run from (0, 0) at the top left to (1, 1)."""

    serial: int
    width: int
    height: int
    rgb: bytes
    outlines: tuple[tuple[tuple[float, float], ...], ...]
