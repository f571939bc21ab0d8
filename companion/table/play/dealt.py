"""Dealing from the decks that the app holds. One tap deals all the cards that no decision lies between."""

from collections.abc import Container

from companion.rules import Entry, State, openings
from companion.rules.model.resolved_cards import MUTATIONS
from companion.rules.play.engine import showing
from companion.table.per_state import per_state
from companion.table.play import playing
from companion.table.table import Table

_EPIDEMIC = ("bottom", "intensify")


@per_state
def awaited_openings(state: State) -> list[Entry]:
    return [opening for opening in openings(state) if opening.verb == state.awaiting]


def _due(table: Table) -> Entry | None:
    """The awaited entry with its cards, if the app is to make it."""
    state, sight = table.state, table.sight
    if state.result or sight.bookmark.order is not None:
        return None
    if state.awaiting == "intensify":
        return Entry("intensify") if "infection" in sight.dealt else None
    begun = [each for each in awaited_openings(state) if not showing(each).secret]
    if begun and showing(begun[0]).deck in sight.dealt:
        return begun[0].with_args(*sight.deal(begun[0]))
    return None


def _enter(table: Table, entry: Entry) -> None:
    if len(entry.args) > 1 and all(card in MUTATIONS for card in entry.args):
        table.enter_to_reorder(entry)
    else:
        table.enter(entry)


def _go_on(table: Table, steps: Container[str], *, past_events: bool = False) -> None:
    while table.state.awaiting in steps and (entry := _due(table)):
        if not past_events and playing.could_interrupt(table.state):
            return
        _enter(table, entry)


def deal(table: Table, opening: Entry, *, past_events: bool = False) -> None:
    """Deal an entry's cards, and then the rest of the setup, of an epidemic or of the turn's infections.

    This stops where someone could play an event, unless the players have asked to go `past_events`.
    """
    state = table.state
    _enter(table, opening.with_args(*table.sight.deal(opening)))
    if state.step.in_setup:
        # The nine infections stay on the screen if real cards come next.
        _go_on(table, ("infect", "deal", "remove"))
    elif opening.verb == "infect":
        _go_on(table, ("infect", "bottom"), past_events=past_events)
    elif opening.verb in ("draw", "cdc draw", "bottom"):
        _go_on(table, ("draw", *_EPIDEMIC))


def end_and_draw(table: Table, end: Entry) -> None:
    """End actions that are all spent, and draw at once. An event is as good before the end as after it."""
    table.enter(end)
    if table.state.awaiting == "draw" and not table.state.result:
        deal(table, awaited_openings(table.state)[0])


def due_sequence_card(table: Table) -> Entry | None:
    """The Sequence card that the app turns up now, since nothing can come before it."""
    if table.state.awaiting != "reveal" or playing.could_interrupt(table.state):
        return None
    return _due(table)
