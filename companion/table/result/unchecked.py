"""The buttons for a result that the rules cannot check, because nobody knows where the pawns stood."""

from collections.abc import Callable, Iterator
from functools import partial

from companion.analysis.catching_up import GONE, SPENT, STORED, Result
from companion.rules.actions.cure import cards_for_cure
from companion.rules.model.cities import CITIES
from companion.rules.model.state import MAX_CUBES
from companion.rules.play.event import EVENTS
from companion.table.prompt import Choice, by_color, word_choice
from companion.table.result.shortcuts import Placing, last_cube, other_pawns, place_station
from companion.table.result.statement import Statement
from companion.table.table import Menu, Table
from companion.text import Declined, title, tr


def shortcuts(table: Table, statement: Statement) -> Iterator[Choice]:
    """The most useful come first."""

    def add(result: Result) -> None:
        table.close()
        statement.add(result)

    def ask(question: str, kind: str, answers: dict[str, Result]) -> Callable[[], None]:
        choices = [word_choice(statement.state, kind, word, partial(add, each)) for word, each in answers.items()]
        return partial(table.open, Menu(table, question, choices))

    state, said = statement.state, statement.result.cards
    yield from last_cube(statement)
    card = next(reversed(list(said)), "")
    if card in CITIES and said[card] == GONE:
        takers = {seat: Result(cards={card: seat}) for seat in state.hands if seat != state.holder(card)}
        question = tr("Who holds {card} now?", card=title(card))
        yield Choice("passed-on", tr("Passed on"), ask(question, "seat", takers))
    if cures := {color: _cure(statement, color) for color in state.diseases if not statement.way.after.is_cured(color)}:
        yield Choice("cure", tr("Cure"), ask(tr("Cure which disease?"), "color", cures))
    yield Choice("add:build", tr("Build"), partial(place_station, table, statement))
    yield from other_pawns(table, statement)
    if gains := _gains(statement):
        yield Choice("add:take", tr("Take"), ask(tr("Which card is it?"), "card", gains))
    adding = Placing(table, statement, tr("Which city has one more cube?"), partial(_one_more_cube, statement))
    yield Choice("add:cube", tr("Add a cube"), partial(table.open, adding))


def _cure(statement: Statement, color: str) -> Result:
    """A cure takes the cards of its color that are said to be gone, and then others from the hand."""
    state, seat, said = statement.state, statement.seat, statement.result.cards
    cards = [card for card in state.city_cards(seat) if CITIES[card].color == color and said.get(card, GONE) == GONE]
    price = cards_for_cure(state, seat, color)
    paid = sorted(cards, key=lambda card: card not in said)[:price]
    return Result(cards=dict.fromkeys(paid, SPENT), cures=frozenset({color}))


def _gains(statement: Statement) -> dict[str, Result]:
    """The cards that the player may have got: from an open hand, or from the discard pile."""
    state, seat = statement.state, statement.seat
    givers = [other for other in state.hands if other != seat and not state.hides(other)]
    held = by_color(card for giver in givers for card in state.city_cards(giver))
    discards = state.player_discard[::-1]
    places = {card: seat for card in (*held, *discards) if card in CITIES}
    if state.roles[seat].keeps_event:
        places |= {card: STORED for card in discards if card in EVENTS}
    return {card: Result(cards={card: place}) for card, place in places.items()}


def _one_more_cube(statement: Statement, city: str) -> Result:
    state, color = statement.way.after, CITIES[city].color
    if state.cubes_at(city, color) == MAX_CUBES or not state.supply[color]:
        raise Declined(tr("{city} cannot get another cube.", city=title(city)))
    return Result(samples={(city, color): 1})
