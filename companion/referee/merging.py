"""Merging another copy of a game into the one that is here. Nothing here is taken back."""

from collections import Counter
from contextlib import closing

from companion.record.journal import Journal
from companion.record.progress import Replaced
from companion.record.saved_game import SavedGame
from companion.referee import facts, replaced
from companion.referee.dealer import dealer_for
from companion.referee.move import replayed
from companion.referee.referee import Referee
from companion.rules import Entry


def is_same_game(one: SavedGame, other: SavedGame) -> bool:
    return _identity(one) == _identity(other)


def _identity(game: SavedGame) -> tuple[str, str, str]:
    """The seed, the start time and the `game` line, none of which ever changes."""
    return game.seed, game.started, game.moves[0].entries.partition("\n")[0]


def merge(journal: Journal, here: Referee, saved: SavedGame) -> bool:
    """Give a game the steps, remarks and PINs that only its other copy has. True if any step or remark was new."""
    before = here.moves, here.replaced
    # The other copy is changed to fit this one, so it gets a journal of its own.
    with closing(Journal(None)) as scratch:
        other = Referee.resume(scratch, scratch.add(saved))
        remarks = _remarks(other) - _remarks(here)
        _agree_on_facts(here, other, remarks)
    if _play_on(here, other):
        stored = journal.load(here.game)
        journal.save_dealing(here.game, stored.dealt | saved.dealt, {**saved.shown, **stored.shown})
        here.dealer = dealer_for(journal.load(here.game))
    lines = [replaced.saved_moves(other.moves[1 : run.start]) + run.moves for run in other.replaced]
    here.add_replaced(Replaced(1, line) for line in (*lines, replaced.saved_moves(other.moves[1:])))
    for remark in remarks.elements():
        here.remark(remark)
    here.keep_lock(saved.lock | here.lock)
    return (here.moves, here.replaced) != before


def _remarks(game: Referee) -> Counter[Entry]:
    return Counter(remark for move in game.moves for remark in move.remarks)


def _facts(game: Referee) -> list[Entry]:
    return [entry for entry in game.moves[0].entries if facts.is_fact(entry)]


def _agree_on_facts(here: Referee, other: Referee, new_remarks: Counter[Entry]) -> None:
    """Names and Goals stay as they are here, unless they are missing or the team has since changed its Goal."""
    for fact in _facts(other):
        missing = not any(facts.has_subject_of(entry, fact) for entry in _facts(here))
        if missing or Entry("goal-changed", fact.args[:1]) in new_remarks:
            here.restate(fact)
    for fact in _facts(here):
        if fact not in _facts(other):
            other.restate(fact)


def _play_on(here: Referee, other: Referee) -> bool:
    """If the other copy goes on from the last step here, make its further steps too."""
    rest = replaced.trimmed(Replaced(1, replaced.saved_moves(other.moves[1:])), here.moves)
    if not rest or here.fix or not rest.start == here.cursor == len(here.moves):
        return False
    moves = replayed(here.state, rest.moves)
    undone = min(len(other.moves) - other.cursor, len(moves))
    bookmark = other.bookmark._replace(read=None) if undone < len(moves) else here.bookmark
    here.rewrite(here.cursor, moves, None, bookmark, undone)
    return True
