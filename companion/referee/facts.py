"""Names and Goals hold for a whole game, so a new one replaces the old wherever that is stored."""

from collections.abc import Iterable

from companion.record import format_entry
from companion.record.progress import Fix, Replaced, SavedMove
from companion.rules import Entry


def is_fact(entry: Entry) -> bool:
    return entry.verb in ("name", "goal")


def has_subject_of(entry: Entry, fact: Entry) -> bool:
    """Whether an entry names the same player, or the same team's Goal."""
    return (entry.verb, entry.args[:1]) == (fact.verb, fact.args[:1])


def in_entries(fact: Entry, entries: Iterable[Entry]) -> tuple[Entry, ...]:
    return tuple(fact if has_subject_of(entry, fact) else entry for entry in entries)


def _in_move(fact: Entry, move: SavedMove) -> SavedMove:
    return move._replace(entries="\n".join(map(format_entry, in_entries(fact, move.parsed()))))


def in_runs(fact: Entry, runs: Iterable[Replaced]) -> tuple[Replaced, ...]:
    return tuple(Replaced(run.start, tuple(_in_move(fact, move) for move in run.moves)) for run in runs)


def in_fix(fact: Entry, fix: Fix) -> Fix:
    moves = tuple(pending._replace(move=_in_move(fact, pending.move)) for pending in fix.moves)
    return fix._replace(moves=moves, undone=tuple(_in_move(fact, move) for move in fix.undone))
