"""A value that follows from all the moves so far, kept up to date without going over them again."""

from collections.abc import Callable
from typing import Generic, TypeVar

from companion.referee.move import Move
from companion.referee.same_start import SameStart

Value = TypeVar("Value")


class RunningTotal(Generic[Value]):
    def __init__(self, start: Value, add: Callable[[Value, Move | None, Move], Value]) -> None:
        """`add` takes the value so far, the move before if there is one, and the next move."""
        self._start, self._add = start, add
        self._totals: list[Value] = []
        self._same_start = SameStart()

    def of(self, moves: list[Move]) -> Value:
        totals = self._totals
        del totals[self._same_start.of(moves) :]
        for number in range(len(totals), len(moves)):
            value, before = (totals[-1], moves[number - 1]) if number else (self._start, None)
            totals.append(self._add(value, before, moves[number]))
        return totals[-1]
