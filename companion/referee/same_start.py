"""How much of a game's list of moves has stayed as it was, found without a loop in Python over a long game."""

from operator import is_

from companion.referee.move import Move

_RECENT = 4
"""Most changes touch no more than this many of the last moves."""


class SameStart:
    def __init__(self) -> None:
        self._known: list[Move] = []

    def of(self, moves: list[Move]) -> int:
        """Return how many of the first moves are those of the previous call."""
        known = self._known
        start = max(0, min(len(known), len(moves)) - _RECENT)
        before, known[start:] = known[start:], moves[start:]
        # Lists compare their items by identity first, which is quick.
        if known != moves:
            start, before, self._known = 0, known[:start], moves.copy()
        return start + [*map(is_, before, moves[start:]), False].index(False)
