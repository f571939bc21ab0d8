"""A value that follows from all the moves so far, kept up to date without going over them again."""

from collections.abc import Callable, Sequence
from operator import is_, itemgetter
from typing import Generic, TypeVar

from companion.referee.move import Move

Value = TypeVar("Value")


class RunningTotal(Generic[Value]):
    def __init__(self, start: Value, add: Callable[[Value, Move | None, Move], Value]) -> None:
        """`add` takes the value so far, the move before if there is one, and the next move."""
        self._start, self._add = start, add
        self._known: list[tuple[Move, Value]] = []

    def of(self, moves: Sequence[Move]) -> Value:
        known = self._known
        del known[len(moves) :]
        # A remark changes a move and leaves the later ones as they are, so the last alone does not tell.
        if not all(map(is_, moves, map(itemgetter(0), known))):
            del known[next(number for number, (move, _) in enumerate(known) if move is not moves[number]) :]
        for move in moves[len(known) :]:
            before, value = known[-1] if known else (None, self._start)
            known.append((move, self._add(value, before, move)))
        return known[-1][1]
