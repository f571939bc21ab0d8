from collections.abc import Iterable

from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import Role, State, forbid
from companion.rules.model.terms import ColorName, Title
from companion.rules.play.hands import hand_over, need_city_card
from companion.rules.play.verb import Action


class LocalLiaison(Role):
    id = "local-liaison"
    box = "lab"
    text = N_("Once a turn, for an action, send a player a city card, if it and both your cities are of one color.")
    lab_text = N_("In the Lab, Characterize or Test once a turn for free.")
    free_lab_actions = ("characterize", "test")


class Liaise(Action):
    name = "liaise"
    exact = True
    label = N_("Send a card")
    hint = N_("Once a turn, pass a card of your city's color to a player in a city of that color.")
    role = LocalLiaison.id
    once_a_turn = True
    slots = (Slot("card", N_("Send which card?")), Slot("seat", N_("Send it to whom?"), key="to"))

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        cards, takers = state.city_cards(seat), [other for other in state.roles if other != seat]
        if not state.overruling:
            color = CITIES[state.pawns[seat]].color
            cards = [card for card in cards if CITIES[card].color == color]
            takers = [other for other in takers if CITIES[state.pawns[other]].color == color]
        return [Entry(self.name, (card,), seat, (("to", other),)) for card in cards for other in takers]

    def check(self, state: State, entry: Entry) -> None:
        card, taker, color = entry.args[0], entry.option("to"), CITIES[state.pawns[entry.seat]].color
        if taker == entry.seat:
            raise Refusal("takes-two-players", Message("The Local Liaison's card goes to another player."))
        need_city_card(state, entry.seat, card)
        if CITIES[card].color != color:
            forbid(
                state,
                "liaise-card-color",
                Message(
                    "From a {color} city the Local Liaison sends {color} cards; {card} is not one.",
                    color=ColorName(color),
                    card=Title(card),
                ),
            )
        if CITIES[state.pawns[taker]].color != color:
            forbid(
                state,
                "liaise-city-color",
                Message(
                    "{taker} must be in a {color} city too, not {city}.",
                    taker=state.player(taker),
                    color=ColorName(color),
                    city=Title(state.pawns[taker]),
                ),
            )

    def perform(self, state: State, entry: Entry) -> None:
        hand_over(state, entry.seat, entry.option("to"), entry.args[0])
