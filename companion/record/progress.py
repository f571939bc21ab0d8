"""How far a stored game has got: its moves, the step in hand, and the steps that are not in force."""

from typing import NamedTuple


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


class SavedMove(NamedTuple):
    entries: str
    copies: str = ""


class PendingMove(NamedTuple):
    """A move that waits to be made again."""

    entries: str
    copies: str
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
