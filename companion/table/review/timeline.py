"""A game turn by turn, for its replay and its chart."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.referee.move import Move
from companion.rules import State
from companion.rules.model.happenings import Happening


class Turn(NamedTuple):
    number: int
    """0 is the setup."""
    seat: str
    state: State
    """The state at the end of the turn."""
    happenings: list[Happening]

    def cubes(self, color: str) -> int:
        return sum(self.state.infected(color).values())


def turns(moves: Sequence[Move]) -> list[Turn]:
    found = [Turn(0, "", moves[0].state, [])]
    for before, move in pairwise(moves):
        if before.state.turns != found[-1].number:
            found.append(Turn(before.state.turns, before.state.turn, move.state, []))
        found[-1].happenings.extend(move.happenings)
        found[-1] = found[-1]._replace(state=move.state)
    return found
