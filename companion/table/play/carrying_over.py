"""A half-made entry stays for as long as what happens on other screens leaves it true."""

from collections.abc import Sequence

from companion.record import parse_entry
from companion.record.progress import Bookmark
from companion.referee.move import Move
from companion.rules import Entry, Refusal, State, openings
from companion.rules.play.engine import showing
from companion.rules.play.event import Event
from companion.rules.play.verb import VERBS
from companion.table.table import Table


def are_asides(moves: Sequence[Move]) -> bool:
    """Whether these are moves that one player makes while another is busy: events, and starting hands."""
    entries = [entry for move in moves for entry in move.entries]
    return bool(entries) and all(isinstance(VERBS[entry.verb], Event) or entry.verb == "deal" for entry in entries)


def _still_fits(state: State, draft: Entry) -> bool:
    verb = showing(draft)
    try:
        verb.check_cards(state, verb.cards(draft))
    except Refusal:
        return False
    return any(opening.with_args(*verb.cards(draft)) == draft for opening in openings(state))


def keep_draft(table: Table, earlier: Bookmark) -> None:
    if earlier.draft and not table.draft and _still_fits(table.sight.state, parse_entry(earlier.draft)):
        table.sight.mark(table.sight.bookmark._replace(draft=earlier.draft, copies=earlier.copies))
