"""Hidden hands that this screen cannot see. To take a card from one, a player asks its holder's phone."""

from functools import partial

from companion.rules import Entry, Refusal, State
from companion.rules.actions.share import players_with
from companion.rules.play.verb import Verb
from companion.table.play.asking import ask
from companion.table.prompt import Choice, word_choice
from companion.table.table import Menu, Table
from companion.table.teams.prices import shared_price
from companion.text import Declined, count, tr, who


def on_the_phone(state: State, seat: str) -> Refusal:
    return Declined(tr("{player}'s cards are on the phone.", player=who(state, seat)))


def hand_choice(state: State, seat: str) -> Choice:
    def explain() -> None:
        raise on_the_phone(state, seat)

    return Choice("unseen", count(len(state.hands[seat]), "card"), explain, detail=tr("on the phone"), dimmed=True)


def wishes(table: Table, verb: Verb) -> list[Entry]:
    """For a verb that takes a card from a player, an entry for each unseen hand that it could now be taken from.

    The city's own card stands in for the one that the holder will pick.
    """
    state = table.state
    if not (
        state.hidden_hands and state.board and any((slot.kind, slot.key) == ("seat", "from") for slot in verb.slots)
    ):
        return []
    seat = state.turn
    if seat not in state.pawns or seat not in verb.seats(state) or not table.sight.viewer.plays(seat):
        return []
    wish = verb.entry(seat, state.pawns[seat])
    try:
        verb.check_moment(state, wish)
    except Refusal:
        return []
    givers = (other for other in players_with(state, seat) if table.cannot_see(other) and state.hands[other])
    return [wish.with_option("from", giver) for giver in givers]


def choose_giver(table: Table, wishes: list[Entry], seen: list[Entry]) -> None:
    """`seen` are the same verb's legal entries for the hands that can be seen."""
    acts = {wish.option("from"): partial(_ask, table, wish) for wish in wishes}
    for giver in dict.fromkeys(entry.option("from") for entry in seen):
        acts[giver] = partial(ask, table, [entry for entry in seen if entry.option("from") == giver])
    if len(acts) == 1:
        _ask(table, wishes[0])
    else:
        choices = [word_choice(table.state, "seat", giver, act) for giver, act in acts.items()]
        table.open(Menu(table, tr("Take it from whom?"), choices))


def _ask(table: Table, wish: Entry) -> None:
    if price := shared_price(table.state, [wish]):
        table.confirm(*price, tr("Ask"), partial(table.ask_for_card, wish))
    else:
        table.ask_for_card(wish)
