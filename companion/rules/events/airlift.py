from collections.abc import Iterable

from companion.rules.actions.move import check_move, move_pawn, to_other_cities
from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.model.terms import Title
from companion.rules.play.event import Event


class Airlift(Event):
    id = "airlift"
    text = N_("Put any pawn in any city, if its owner agrees.")
    exact = True
    moves_pawn = True
    slots = (Slot("seat", N_("Airlift whom?")), Slot("city", N_("Airlift to where?")))

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        found: list[Entry] = []
        for pawn, here in state.pawns.items():
            found += to_other_cities(self.name, (pawn,), seat, (), here)
        return found

    def check(self, state: State, entry: Entry) -> None:
        check_move(state, *entry.args)

    def perform(self, state: State, entry: Entry) -> None:
        pawn, city = entry.args
        flown = Message("{player} was flown to {city}.", player=state.player(pawn), city=Title(city))
        move_pawn(state, entry.verb, pawn, city, flown)
