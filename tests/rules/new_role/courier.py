"""An invented role. `test_new_role` puts this module among the roles of a copy of the app."""

from collections.abc import Iterable
from itertools import combinations

from companion.rules.board import cubes
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import MAX_CUBES, Role, State
from companion.rules.model.terms import Title, Titles
from companion.rules.play.hands import discard, need_city_card
from companion.rules.play.verb import Action

CARDS = 2


class Courier(Role):
    id = "courier"
    text = N_("For an action and any 2 city cards, take every cube off your city.")


class Deliver(Action):
    name = "deliver"
    label = N_("Deliver medicine")
    hint = N_("Discard 2 city cards to clear your city.")
    role = Courier.id
    slots = (Slot("card", N_("Deliver with which 2 cards?"), many=True),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return [self.entry(seat, *cards) for cards in combinations(state.city_cards(seat), CARDS)]

    def check(self, state: State, entry: Entry) -> None:
        city = state.pawns[entry.seat]
        if not state.colors_at(city):
            raise Refusal("deliver-needs-cubes", Message("{city} has no cubes.", city=Title(city)))
        if len(entry.args) != CARDS or len(set(entry.args)) != CARDS:
            raise Refusal("deliver-two-cards", Message("A delivery takes {n} different cards.", n=CARDS))
        for card in entry.args:
            need_city_card(state, entry.seat, card)

    def perform(self, state: State, entry: Entry) -> None:
        city, player = state.pawns[entry.seat], state.player(entry.seat)
        discard(state, entry.seat, *entry.args)
        state.note(Kind.ACTION, Message("{player} delivered, for {cards}.", player=player, cards=Titles(entry.args)))
        for color in state.colors_at(city):
            cubes.remove(state, city, color, MAX_CUBES)
