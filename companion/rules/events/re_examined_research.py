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
from companion.rules.play.hands import gain, need_in_discard, take_played_card


class ReExaminedResearch(Event):
    id = "re-examined-research"
    exact = True
    box = "brink"
    text = N_("A discarded city card of your choice goes into any one hand.")
    slots = (Slot("holder", N_("Who takes the card?")), Slot("card", N_("Which discarded card?")))

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        found: list[Entry] = []
        for player in state.hands:
            ways = by_city(self.name, (player,), seat)
            found += [ways[card] for card in state.player_discard if card in CITIES]
        return found

    def check(self, state: State, entry: Entry) -> None:
        if entry.args[1] not in CITIES:
            raise Refusal(
                "not-a-city-card",
                Message("Re-examined Research takes a city card, and {card} is not one.", card=Title(entry.args[1])),
            )
        need_in_discard(state, entry.args[1])

    def perform(self, state: State, entry: Entry) -> None:
        seat, card = entry.args
        take_played_card(state, card)
        gain(state, seat, card)
        state.note(
            Kind.CHORE,
            ByDeck(
                "player",
                Message(
                    "Give {player} the {card} card from the discard pile.", player=state.player(seat), card=Title(card)
                ),
                Message(
                    "{player} gets the {card} card from the discard pile.", player=state.player(seat), card=Title(card)
                ),
            ),
        )
