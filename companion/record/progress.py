"""How far a stored game has got: its moves, the step in hand, and the steps that are not in force."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.record.notation import parse_entry
from companion.rules import PLAYERS, TERRORIST, Entry
from companion.rules.play.views import is_secret


class Milestone(NamedTuple):
    """A point in catching up on missed turns."""

    kind: str
    """It is one of began, forgot, stuck, resumed, arrived and recalled."""
    moves: int
    """How many moves the players had seen by then."""
    seat: str = ""


class Bookmark(NamedTuple):
    draft: str = ""
    """An entry that still lacks some of its cards."""
    page: int = 0
    """How many of the step's pages have been read."""
    copies: str = ""
    """The draft's scanned cards that have twins."""
    read: tuple[int, int] | None = None
    """Up to which move, and which of its happenings, the board has followed the game."""
    overruling: bool = False
    """The table has overruled a refusal of the draft."""
    joined: int = 0
    """If the act that named one of the draft's cards also made the last move: that card's number, from 1."""
    order: str | None = None
    """While the players put the cards that the last move showed in order: those chosen so far, between spaces."""
    milestones: tuple[Milestone, ...] = ()
    """These alone outlast the step."""


class SavedMove(NamedTuple):
    entries: str
    copies: str = ""
    author: str = PLAYERS.id
    """The id of the viewer who made it."""
    attempt: int = 0
    """A secret move that is made anew gets a higher number, so that nothing shows whether he repeated himself."""

    def parsed(self) -> list[Entry]:
        return [parse_entry(line) for line in str(self.entries).split("\n")]


def is_secret_move(entries: Sequence[Entry]) -> bool:
    """Whether the Bio-Terrorist made these entries."""
    return is_secret(entries[-1]) and entries[0].verb != "game"


def usual_author(entries: Sequence[Entry]) -> str:
    """The author of a move that names none, such as one from a record."""
    return TERRORIST.id if is_secret_move(entries) else PLAYERS.id


class PendingMove(NamedTuple):
    """A move that waits to be made again."""

    move: SavedMove
    turn: int


class Fix(NamedTuple):
    start: int
    """The moves before the wrong one."""
    moves: tuple[PendingMove, ...]
    """The wrong one, and all that came after it."""
    done: int = 1
    """How many of those have been made again or left out."""
    tried: bool = False
    undone: tuple[SavedMove, ...] = ()
    """What could have been redone, and can again if the fix is cancelled."""


class Replaced(NamedTuple):
    """Steps that were taken back and then replaced by others. History can restore them."""

    start: int
    """How many moves they share with the game as it is now."""
    moves: tuple[SavedMove, ...]
