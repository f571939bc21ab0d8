"""Where the Bio-Terrorist could be, kept up to date as the public moves come and go."""

from collections.abc import Sequence

from companion.analysis.whereabouts import ANYWHERE, Trail, narrow
from companion.referee.move import Move


class Tracker:
    def __init__(self) -> None:
        self._known: list[tuple[Move, Trail]] = []

    def cities(self, moves: Sequence[Move]) -> frozenset[str]:
        known = self._known
        while known and (len(known) > len(moves) or known[-1][0] is not moves[len(known) - 1]):
            known.pop()
        for move in moves[len(known) :]:
            if known:
                before, trail = known[-1]
                known.append((move, narrow(trail, before.state, move.state, move.happenings, move.entries)))
            else:
                known.append((move, ANYWHERE))
        return known[-1][1].cities
