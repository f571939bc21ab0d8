"""Actions that end by themselves, because no draw follows them: the CDC's, and a first partner's."""

from functools import partial

from companion.rules import Entry, Kind, State, apply, may
from companion.rules.model.seats import CDC
from companion.rules.play.event import EVENTS
from companion.table.play import playing
from companion.table.play.unspent import left_unspent
from companion.table.prompt import Choice
from companion.table.table import SharedTable, Table
from companion.table.teams.turns import partner_acts_next
from companion.text import tr, who


def _is_spent(state: State) -> bool:
    """Whether nothing is left that could be done only in these actions."""
    if state.awaiting != "action" or state.actions_left or not (state.turn == CDC or partner_acts_next(state)):
        return False
    # With hidden hands, a turn that waited would give away who holds one of these events.
    events = (event for event in EVENTS.values() if event.fleeting or event.id == "borrowed-time")
    return not (state.hidden_hands or left_unspent(state) or any(playing.can_start(state, event) for event in events))


def due_end(table: SharedTable) -> Entry | None:
    """The entry that ends the actions, if the last move has spent them and nobody need be asked."""
    state, sight = table.state, table.sight
    if not state.board or state.result or not _is_spent(state):
        return None
    end = Entry("end", seat=state.turn)
    if not may(sight.viewer, end) or any(each.kind == Kind.CORRECTION for each in sight.last.happenings):
        return None
    if (fix := sight.fix) and [later.move.parsed()[0] for later in fix.moves[fix.done :][:1]] == [end]:
        return None
    # A turn that begins with a look at the infection deck cannot be taken back unnoticed.
    return None if any(each.kind == Kind.LOOK for each in apply(state, end).happenings) else end


def reopening(table: Table) -> list[Choice]:
    """A choice that takes back the end of the actions, while that is the last thing that happened by itself."""
    entries = table.sight.last.entries
    if not isinstance(table, SharedTable) or len(entries) < 2 or entries[-1].verb != "end":
        return []
    if not (entries[-1].seat == CDC or table.state.teams):
        return []
    label = tr("{player} is not done", player=who(table.state, entries[-1].seat))
    detail = tr("Go back to the end of those actions, for example to play an event.")
    return [Choice("reopen", label, partial(_reopen, table), detail=detail)]


def _reopen(table: SharedTable) -> None:
    table.sight.amend_last(table.sight.last.entries[:-1])
    table.recent.repeat_last_move()
