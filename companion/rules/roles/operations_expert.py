from collections.abc import Iterable

from companion.rules.actions.move import (
    PAWN,
    check_movable,
    check_move,
    describe_move,
    movable_pawns,
    move_pawn,
    no_station,
    pawn_option,
    to_other_cities,
)
from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message
from companion.rules.model.slot import Slot
from companion.rules.model.state import Role, State, forbid
from companion.rules.model.terms import Title
from companion.rules.play.hands import discard, need_city_card
from companion.rules.play.verb import Travel, pawn_of


class OperationsExpert(Role):
    id = "operations-expert"
    text = N_(
        "Build without a card. Once a turn, for an action and any city card, go from a research station to any city."
    )

    def builds_free(self, seat: str) -> bool:
        return seat == self.seat


class Deploy(Travel):
    name = "deploy"
    label = N_("Operations flight")
    hint = N_("Once a turn, discard any city card to go from a station to anywhere.")
    role = OperationsExpert.id
    once_a_turn = True
    exact = True
    slots = (Slot("city", N_("Go where?")), Slot("card", N_("Discard which card?"), key="card"), PAWN)

    def card(self, state: State, entry: Entry) -> str:
        return entry.option("card")

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        found: list[Entry] = []
        for pawn in movable_pawns(state, seat):
            here = state.pawns[pawn]
            if state.overruling or (self.name not in state.marks and here in state.stations_for(seat)):
                for card in state.city_cards(seat):
                    found += to_other_cities(self.name, (), seat, (("card", card), *pawn_option(seat, pawn)), here)
        return found

    def check(self, state: State, entry: Entry) -> None:
        check_movable(state, entry)
        here = state.pawns[pawn_of(entry)]
        if here not in state.stations_for(entry.seat):
            forbid(
                state,
                "deploy-from-station",
                Message(
                    "The Operations Expert's flight leaves from a research station; {city_has_none}.",
                    city_has_none=no_station(state, here),
                ),
            )
        need_city_card(state, entry.seat, self.card(state, entry), Message("This flight"))
        check_move(state, pawn_of(entry), entry.args[0])

    def perform(self, state: State, entry: Entry) -> None:
        pawn, city, card = pawn_of(entry), entry.args[0], self.card(state, entry)
        discard(state, entry.seat, card)
        trip = Message("{player} flew to {city}", player=state.player(pawn), city=Title(city))
        move_pawn(state, self.name, pawn, city, describe_move(state, entry, trip, card), card)
