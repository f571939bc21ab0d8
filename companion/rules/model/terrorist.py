"""The Bio-Terrorist's part of the state. His rules are in `challenges.bio_terrorist`."""

from typing import NamedTuple

CHALLENGE = "bio-terrorist"


class HeldCard(NamedTuple):
    card: str
    shuffle: int
    """The group of the deck that it came from, where the table must suppose that it still may be."""


class Terrorist(NamedTuple):
    city: str | None = None
    held: tuple[HeldCard, ...] = ()
    captured: bool = False
    free_drive: bool = False
    follows: str = ""
    """The seat whose turn came before his latest."""
    on_board: str | None = None
    """Where the table has been told to put his pawn."""
    last_seen: str | None = None

    @property
    def hand(self) -> tuple[str, ...]:
        return tuple(held.card for held in self.held)
