from collections.abc import Iterable

from companion.rules.actions.move import (
    PAWN,
    by_city,
    check_movable,
    check_move,
    enter,
    movable_pawns,
    naming,
    no_station,
    say_move,
)
from companion.rules.entry import Entry
from companion.rules.form import Slot
from companion.rules.hands import discard, need_city_card
from companion.rules.language import later, tr
from companion.rules.power import Role
from companion.rules.state import State, forbid
from companion.rules.verb import Travel, pawn_of
from companion.rules.words import title


class OperationsExpert(Role):
    id = "operations-expert"
    text = later(
        "Build without a card. Once a turn, for an action and any city card, go from a research station to any city."
    )

    def builds_free(self, seat: str) -> bool:
        return seat == self.seat


class Deploy(Travel):
    name = "deploy"
    label = later("Operations flight")
    hint = later("Once a turn, discard any city card to go from a station to anywhere.")
    role = OperationsExpert.id
    once_a_turn = True
    exact = True
    slots = (Slot("city", later("Go where?")), Slot("card", later("Discard which card?"), key="card"), PAWN)

    def card(self, state: State, entry: Entry) -> str:
        return entry.option("card")

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        found: list[Entry] = []
        for pawn in movable_pawns(state, seat):
            here = state.pawns[pawn]
            if state.overruling or (self.name not in state.marks and here in state.stations_for(seat)):
                for card in state.city_cards(seat):
                    ways = by_city(self.name, (), seat, (("card", card), *naming(seat, pawn)))
                    found += [entry for city, entry in ways.items() if city != here]
        return found

    def check(self, state: State, entry: Entry) -> None:
        check_movable(state, entry)
        here = state.pawns[pawn_of(entry)]
        if here not in state.stations_for(entry.seat):
            forbid(
                state,
                tr(
                    "The Operations Expert's flight leaves from a research station; {city_has_none}.",
                    city_has_none=no_station(state, here),
                ),
            )
        need_city_card(state, entry.seat, self.card(state, entry), tr("This flight"))
        check_move(state, pawn_of(entry), entry.args[0])

    def perform(self, state: State, entry: Entry) -> None:
        pawn, city, card = pawn_of(entry), entry.args[0], self.card(state, entry)
        discard(state, entry.seat, card)
        say_move(state, entry, tr("{player} flew to {city}", player=state.who(pawn), city=title(city)), card)
        enter(state, pawn, city)
