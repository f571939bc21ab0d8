from collections.abc import Iterable

from companion.rules.actions.build import Build
from companion.rules.actions.move import (
    PAWN,
    Move,
    by_city,
    check_movable,
    check_move,
    describe_move,
    movable_pawns,
    move_pawn,
    pawn_option,
)
from companion.rules.actions.share import check_together, players_with
from companion.rules.model.cities import distances
from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message
from companion.rules.model.slot import Slot
from companion.rules.model.state import Role, State, forbid
from companion.rules.model.terms import Title
from companion.rules.play.verb import VERBS, Travel

RANGE = 3


class Pilot(Role):
    id = "pilot"
    box = "lab"
    text = N_(
        "For an action, fly up to 3 links, with one willing passenger from your city if you like. "
        "You cannot make the four ordinary moves yourself, or build."
    )

    def alters(self, state: State, verb: str) -> bool:
        return state.turn == self.seat and isinstance(VERBS[verb], (Move, Build))

    def rules_out(self, state: State, verb: str) -> bool:
        return self.alters(state, verb)

    def check_entry(self, state: State, entry: Entry) -> None:
        if entry.seat == self.seat:
            if isinstance(VERBS[entry.verb], Build):
                forbid(state, "pilot-cannot-build", Message("The Pilot cannot build research stations."))
            if isinstance(VERBS[entry.verb], Move):
                forbid(
                    state,
                    "pilot-no-ordinary-moves",
                    Message("The Pilot makes no ordinary moves, and flies up to {n} links instead.", n=RANGE),
                )


class Fly(Travel):
    name = "fly"
    exact = True
    label = N_("Fly")
    hint = N_("Go up to 3 links, with a passenger if you like.")
    role = Pilot.id
    slots = (
        Slot("city", N_("Fly where?")),
        Slot("seat", N_("Take a passenger?"), key="passenger", optional=True, absent=N_("Fly alone")),
        PAWN,
    )

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        found: list[Entry] = []
        for pawn in movable_pawns(state, seat):
            alone = pawn_option(seat, pawn)
            with_passenger = [(("passenger", other), *alone) for other in players_with(state, pawn)]
            ways = [by_city(self.name, (), seat, options) for options in (alone, *with_passenger)]
            for city, links in distances(state.pawns[pawn]).items():
                if links > RANGE and not state.overruling:
                    break
                if links:
                    found += [way[city] for way in ways]
        return found

    def check(self, state: State, entry: Entry) -> None:
        pawn, city = self.trip(state, entry)
        here = state.pawns[pawn]
        check_movable(state, entry)
        check_move(state, pawn, city)
        if (links := distances(here)[city]) > RANGE:
            forbid(
                state,
                "pilot-range",
                Message(
                    "The Pilot flies up to {n} links; {city} is {distance} from {other_city}.",
                    n=RANGE,
                    city=Title(city),
                    distance=links,
                    other_city=Title(here),
                ),
            )
        if passenger := entry.option("passenger"):
            check_together(state, pawn, passenger, Message("Taking a passenger"))
            check_move(state, passenger, city)

    def perform(self, state: State, entry: Entry) -> None:
        pawn, city = self.trip(state, entry)
        player, passenger = state.player(pawn), entry.option("passenger")
        if passenger:
            trip = Message(
                "{player} flew to {city}, with {passenger}",
                player=player,
                city=Title(city),
                passenger=state.player(passenger),
            )
        else:
            trip = Message("{player} flew to {city}", player=player, city=Title(city))
        move_pawn(state, self.name, pawn, city, describe_move(state, entry, trip), passenger=passenger)
