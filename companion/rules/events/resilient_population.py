from collections.abc import Iterable

from companion.rules.actions.move import by_city
from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, ByDeck, Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.model.terms import Title
from companion.rules.play.event import Event


class ResilientPopulation(Event):
    id = "resilient-population"
    exact = True
    needs_board = False
    text = N_(
        "A city card in the infection discard pile leaves the game. Also legal just before an epidemic's shuffle."
    )
    slots = (Slot("infection card", N_("Which infection card leaves the game?")),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        ways = by_city(self.name, (), seat)
        return [ways[card] for card in state.infection_discard if card in CITIES]

    def check_moment(self, state: State, entry: Entry) -> None:
        if state.awaiting != "intensify":
            super().check_moment(state, entry)

    def check(self, state: State, entry: Entry) -> None:
        card = entry.args[0]
        if card not in CITIES:
            raise Refusal(
                "not-a-city-card",
                Message("Resilient Population removes a city's card, never a {card} card.", card=Title(card)),
            )
        if card not in state.infection_discard:
            raise Refusal(
                "not-in-infection-discard",
                Message(
                    "Resilient Population takes a card from the infection discard pile; {card} is not there.",
                    card=Title(card),
                ),
            )

    def perform(self, state: State, entry: Entry) -> None:
        state.infection_discard = tuple(card for card in state.infection_discard if card != entry.args[0])
        state.infection_removed += entry.args
        state.note(
            Kind.CHORE,
            ByDeck(
                "infection",
                Message("Put the {card} infection card in the box.", card=Title(entry.args[0])),
                Message("The {card} infection card leaves the game.", card=Title(entry.args[0])),
            ),
        )
