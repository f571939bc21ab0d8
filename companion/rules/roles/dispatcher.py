from collections.abc import Iterable
from itertools import permutations

from companion.rules.actions.move import check_move, move_pawn
from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message
from companion.rules.model.slot import Slot
from companion.rules.model.state import Role, State
from companion.rules.model.terms import Title
from companion.rules.play.verb import Travel, make_entry


class Dispatcher(Role):
    id = "dispatcher"
    text = N_(
        "Spend your actions and your cards to move other pawns, if their owners agree. "
        "For an action, send any pawn to a city where another pawn is."
    )

    def lends_pawns(self, state: State, seat: str) -> Iterable[str]:
        return state.pawns if seat == self.seat else ()


class Dispatch(Travel):
    name = "dispatch"
    label = N_("Pawn to pawn")
    hint = N_("Send any pawn to a city where another pawn is.")
    role = Dispatcher.id
    exact = True
    slots = (Slot("seat", N_("Send whose pawn?")), Slot("seat", N_("Send it to whom?"), key="to"))

    def trip(self, state: State, entry: Entry) -> tuple[str, str]:
        return entry.args[0], state.pawns[entry.option("to")]

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return [
            make_entry(self.name, seat, (pawn,), (("to", host),))
            for (pawn, origin), (host, city) in permutations(state.pawns.items(), 2)
            if city != origin
        ]

    def check(self, state: State, entry: Entry) -> None:
        check_move(state, *self.trip(state, entry))

    def perform(self, state: State, entry: Entry) -> None:
        pawn, city = self.trip(state, entry)
        host = state.player(entry.option("to"))
        joined = Message(
            "{player} joined {other_player} in {city}.", player=state.player(pawn), other_player=host, city=Title(city)
        )
        move_pawn(state, self.name, pawn, city, joined)
