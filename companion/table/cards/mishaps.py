"""Putting things right at the level of cards, when a card cannot be where it came up."""

from collections.abc import Sequence
from functools import partial

from companion.rules import Entry, apply
from companion.rules.play.engine import is_legal
from companion.table.cards import implied
from companion.table.play import checking, correcting
from companion.table.prompt import Choice, word_choice
from companion.table.table import Menu, SharedTable
from companion.text import title, tr, who


def _miss_turn(table: SharedTable) -> None:
    table.enter(Entry("missed-turn"))
    correcting.begin(table, Entry("set infection-discard"))
    table.notice = tr("Add the infection cards of that turn. They lie on the discards.")


def missed_turn(table: SharedTable) -> list[Choice]:
    """The choice that passes over the rest of this turn, where it could have been played without the app."""
    state = table.state
    if {"player", "infection"}.intersection(table.sight.dealt) or not is_legal(state, Entry("missed-turn")):
        return []
    detail = tr("Go on to the next player, and add the turn's infection cards.")
    label = tr("We missed {player}'s turn", player=who(state, state.turn))
    return [Choice("missed", label, partial(_miss_turn, table), detail=detail)]


def _check(table: SharedTable) -> Choice:
    detail = tr("Count the player deck, and compare the discards.")
    return Choice("check", tr("Check the table"), partial(checking.begin, table), detail=detail)


def whose_turn(table: SharedTable) -> None:
    """Ask what to do about a wrong name in the top bar."""
    state = table.state
    correcting.need_correctable(state)
    others = [seat for seat in state.roles if seat != state.turn] if state.turn in state.roles else []
    seats = [
        word_choice(state, "seat", seat, partial(correcting.begin, table, Entry("set turn", (seat,))))._replace(
            detail=tr("Only the name is wrong.")
        )
        for seat in others
    ]
    table.open(
        Menu(table, tr("Is it someone else's turn?"), [*missed_turn(table), *seats, _check(table)], as_grid=True)
    )


def _out_of_order(table: SharedTable, entries: Sequence[Entry], copy: str, label: str) -> Choice:
    detail = tr("The app takes the deck as shuffled, and marks its odds ≈.")
    return Choice("mixed", label, partial(table.enter, *entries, copies=copy), detail=detail)


def _ask(table: SharedTable, choices: list[Choice]) -> None:
    check = [_check(table)] if table.sight.viewer.is_shared else []
    table.open(Menu(table, tr("What happened?"), [*choices, *check], as_grid=True))


def epidemic_is_missing(table: SharedTable, ahead: implied.Ahead) -> None:
    entries = [Entry("mixed", ("player",)), *ahead.entries, implied.plain_draw(ahead.state)]
    _ask(table, [_out_of_order(table, entries, "", tr("The piles are uneven"))])


def epidemic_is_early(table: SharedTable, entries: Sequence[Entry], copy: str) -> None:
    uneven = _out_of_order(table, [Entry("mixed", ("player",)), *entries], copy, tr("The piles are uneven"))
    _ask(table, [*missed_turn(table), uneven])


def infection_does_not_fit(table: SharedTable, ahead: implied.Ahead, entry: Entry, copy: str) -> None:
    """The card is among the discards, or lies deeper in the deck than cards that have not come up yet."""
    state, card = table.state, entry.args[0]
    if card not in ahead.state.infection_deck.cards:
        table.enter(*ahead.entries, Entry("overrule"), entry, copies=copy)
        return
    choices = []
    epidemic = implied.drawing(state, "epidemic")
    if entry.verb == "infect" and len(epidemic) == 1 and is_legal(state, epidemic[0]):
        bottom = Entry("bottom", (card,))
        if is_legal(apply(state, epidemic[0]), bottom):
            detail = tr("{card} came from the bottom of the deck.", card=title(card))
            enter = partial(table.enter, *epidemic, bottom, copies=copy)
            choices.append(Choice("epidemic", tr("We drew an epidemic"), enter, detail=detail))
    choices += missed_turn(table)
    if not state.step.in_setup:
        entries = [*ahead.entries, Entry("mixed", ("infection",)), entry]
        choices.append(_out_of_order(table, entries, copy, tr("The deck is out of order")))
    _ask(table, choices)
