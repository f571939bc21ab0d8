"""Keeping the steps that a new move replaces. Each run of them is stored from where it leaves the present game.

The table sees the runs, so they must not depend on what the Bio-Terrorist chose. A secret move that he makes anew never
equals an earlier one, and his corrections are left out of every comparison.
"""

from collections.abc import Iterable, Iterator, Sequence

from companion.record.progress import Replaced, SavedMove
from companion.referee.move import Move, is_secret_correction, replayed
from companion.rules import Entry
from companion.rules.corrections.remarks import is_remark

_Step = tuple[tuple[Entry, ...], int]


def saved_moves(moves: Iterable[Move]) -> tuple[SavedMove, ...]:
    """The moves as a run holds them. Their remarks stay in the game."""
    return tuple(move.without_remarks().saved() for move in moves)


def after_change(
    runs: Iterable[Replaced], old: Sequence[Move], new: Sequence[Move], first: int, *, keep_old: bool
) -> tuple[Replaced, ...]:
    """The runs once the moves from number `first` on have changed. With `keep_old`, the old moves are one more."""
    rebased = [
        Replaced(first, saved_moves(old[first : run.start]) + run.moves) if run.start > first else run for run in runs
    ]
    # The Bio-Terrorist's own second thoughts are not kept, since the table's history would give them away.
    if keep_old and not all(move.secret for move in old[first:]):
        rebased.append(Replaced(first, saved_moves(old[first:])))
    return tidied(rebased, new)


def tidied(runs: Iterable[Replaced], game: Sequence[Move]) -> tuple[Replaced, ...]:
    """The runs without the moves that the game has too, and without any run that another one contains."""
    kept: list[Replaced] = []
    for run in runs:
        if (rest := trimmed(run, game)) and not any(_contains(other, rest) for other in kept):
            kept = [*(other for other in kept if not _contains(rest, other)), rest]
    return tuple(kept)


def trimmed(run: Replaced, game: Sequence[Move]) -> Replaced | None:
    """The run from where it leaves the game, or None if the game has all of its steps."""
    start, moves = run
    while moves and start < len(game) and _is_same(game[start], moves[0]):
        start, moves = start + 1, moves[1:]
    run = Replaced(start, moves)
    shorter = _past_corrections(run, game)
    if shorter is None or shorter == run:
        return shorter
    # A correction in the game can contradict a later move of the run, which then has to start before it.
    return shorter if len(replayed(game[shorter.start - 1].state, shorter.moves)) == len(shorter.moves) else run


def _past_corrections(run: Replaced, game: Sequence[Move]) -> Replaced | None:
    """Trim further, passing over his corrections and the values from My box, which are no steps."""
    start, moves = run
    corrections: list[SavedMove] = []
    while moves:
        if start < len(game) and _is_same(game[start], moves[0]):
            start, moves = start + 1, moves[1:]
        elif start < len(game) and _is_no_step(game[start]):
            start += 1
        elif is_secret_correction(moves[0].parsed()):
            corrections.append(moves[0])
            moves = moves[1:]
        else:
            return Replaced(start, (*corrections, *moves))
    return None


def _is_no_step(move: Move) -> bool:
    return move.is_secret_correction or all(entry.verb == "card" or is_remark(entry) for entry in move.entries)


def _step(entries: Iterable[Entry], attempt: int) -> _Step:
    return tuple(entry for entry in entries if entry.verb != "bt swap" and not is_remark(entry)), attempt


def _is_same(move: Move, saved: SavedMove) -> bool:
    return _step(move.entries, move.attempt) == _step(saved.parsed(), saved.attempt)


def _steps(run: Replaced) -> Iterator[_Step]:
    for move in run.moves:
        if not is_secret_correction(entries := move.parsed()):
            yield _step(entries, move.attempt)


def _contains(longer: Replaced, run: Replaced) -> bool:
    if longer.start != run.start:
        return False
    steps = _steps(longer)
    return all(step == next(steps, None) for step in _steps(run))
