from collections.abc import Iterable

from companion.rules.board import cubes
from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Message
from companion.rules.model.price import Price
from companion.rules.model.slot import Slot
from companion.rules.model.state import Role, State
from companion.rules.model.terms import Title
from companion.rules.play.hands import discard, need_city_card
from companion.rules.play.verb import Action, make_entry


class Virologist(Role):
    id = "virologist"
    box = "lab"
    text = N_(
        "In your cures, each pair of cards of one other color counts as a card of the cure's color. "
        "For an action, discard a city card to take a cube of its color off any city."
    )

    def price_cure(self, state: State, entry: Entry, price: Price) -> None:
        if entry.seat == self.seat:
            price.pairs = True


class Suppress(Action):
    name = "suppress"
    exact = True
    label = N_("Suppress a cube")
    hint = N_("Discard a city card to take a cube of its color off any city.")
    role = Virologist.id
    slots = (Slot("card", N_("Discard which card?")), Slot("city", N_("Take the cube from where?")))

    def card(self, state: State, entry: Entry) -> str:
        return entry.args[0]

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return [
            make_entry(self.name, seat, (card, city))
            for card in state.city_cards(seat)
            for city in state.infected(CITIES[card].color)
        ]

    def check(self, state: State, entry: Entry) -> None:
        card, city = entry.args
        need_city_card(state, entry.seat, card, Message("Suppressing a cube"))
        cubes.need_cube(state, city, CITIES[card].color)

    def perform(self, state: State, entry: Entry) -> None:
        card, city = entry.args
        discard(state, entry.seat, card)
        state.note(
            Kind.ACTION,
            Message(
                "{player} suppressed a cube, for the {card} card.", player=state.player(entry.seat), card=Title(card)
            ),
        )
        cubes.remove(state, city, CITIES[card].color, 1)
