"""Keeping the steps that a new move replaces. Each run of them is stored from where it leaves the present game."""

from collections.abc import Iterable, Iterator, Sequence

from companion.record.progress import Replaced, SavedMove
from companion.referee.move import Move


def _saved(moves: Iterable[Move]) -> tuple[SavedMove, ...]:
    return tuple(move.without_remarks().saved() for move in moves)


def after_change(
    runs: Iterable[Replaced], old: Sequence[Move], new: Sequence[Move], first: int, *, keep_old: bool
) -> tuple[Replaced, ...]:
    """The runs once the moves from number `first` on have changed. With `keep_old`, the old moves are one more."""
    rebased = [
        Replaced(first, _saved(old[first : run.start]) + run.moves) if run.start > first else run for run in runs
    ]
    # The Bio-Terrorist's own second thoughts are not kept, since the table's history would give them away.
    if keep_old and not all(move.secret for move in old[first:]):
        rebased.append(Replaced(first, _saved(old[first:])))
    trimmed = list(dict.fromkeys(_trimmed(rebased, new)))
    return tuple(run for run in trimmed if not any(_continues(other, run) for other in trimmed))


def _trimmed(runs: Iterable[Replaced], game: Sequence[Move]) -> Iterator[Replaced]:
    """Without the moves at their start that the game has too."""
    for start, moves in runs:
        while moves and start < len(game) and game[start].without_remarks().saved().entries == moves[0].entries:
            start, moves = start + 1, moves[1:]
        if moves:
            yield Replaced(start, moves)


def _continues(longer: Replaced, run: Replaced) -> bool:
    return longer != run and longer.start == run.start and longer.moves[: len(run.moves)] == run.moves
