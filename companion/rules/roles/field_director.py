from collections.abc import Iterable

from companion.rules.actions.move import check_link, check_move, move_pawn
from companion.rules.model.cities import CITIES, distances
from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message
from companion.rules.model.slot import Slot
from companion.rules.model.state import Role, State, forbid
from companion.rules.model.terms import Title
from companion.rules.play.verb import Travel
from companion.rules.roles.pilot import Pilot


class FieldDirector(Role):
    id = "field-director"
    box = "lab"
    text = N_(
        "You may Treat in a city linked to yours. Once a turn, for no action, "
        "drive a willing player's pawn that is in or next to your city, though not the Pilot's."
    )

    def treats_in(self, state: State, seat: str) -> Iterable[str]:
        return CITIES[state.pawns[seat]].links if seat == self.seat else ()


class Guide(Travel):
    name = "guide"
    exact = True
    label = N_("Guide a pawn")
    hint = N_("Once a turn, for free, drive a pawn that is in or next to your city.")
    role = FieldDirector.id
    base_cost = 0
    once_a_turn = True
    slots = (Slot("seat", N_("Guide whose pawn?")), Slot("city", N_("Guide it to where?")))

    def trip(self, state: State, entry: Entry) -> tuple[str, str]:
        return entry.args[0], entry.args[1]

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        found: list[Entry] = []
        if self.name in state.marks and not state.overruling:
            return found
        for pawn, here in state.pawns.items():
            is_near = distances(state.pawns[seat])[here] <= 1
            if state.overruling or (pawn != seat and is_near and not isinstance(state.roles[pawn], Pilot)):
                found += [self.entry(seat, pawn, city) for city in CITIES[here].links]
        return found

    def check(self, state: State, entry: Entry) -> None:
        pawn, city = entry.args
        if pawn == entry.seat:
            forbid(state, "guide-other-pawn", Message("The Field Director's free move is for another player's pawn."))
        if isinstance(state.roles[pawn], Pilot):
            forbid(state, "guide-not-pilot", Message("The Pilot's pawn is the one pawn that cannot be guided."))
        if distances(state.pawns[entry.seat])[state.pawns[pawn]] > 1:
            forbid(
                state,
                "guide-nearby-pawn",
                Message(
                    "{player} must be in {city} or a city linked to it.",
                    player=state.player(pawn),
                    city=Title(state.pawns[entry.seat]),
                ),
            )
        check_move(state, pawn, city)
        check_link(state, state.pawns[pawn], city)

    def perform(self, state: State, entry: Entry) -> None:
        pawn, city = entry.args
        guided = Message(
            "{player} guided {other_player} to {city}.",
            player=state.player(entry.seat),
            other_player=state.player(pawn),
            city=Title(city),
        )
        move_pawn(state, self.name, pawn, city, guided)
