from collections.abc import Iterable

from companion.rules.actions.build import Build
from companion.rules.actions.move import PAWN, Move, check_movable, check_move, enter, movable_pawns, naming, say_move
from companion.rules.actions.share import check_together, companions
from companion.rules.cities import distances
from companion.rules.entry import Entry
from companion.rules.form import Slot
from companion.rules.language import later, tr
from companion.rules.power import Role
from companion.rules.state import State, forbid
from companion.rules.verb import VERBS, Travel
from companion.rules.words import title

RANGE = 3


class Pilot(Role):
    id = "pilot"
    box = "lab"
    text = later(
        "For an action, fly up to 3 links, with one willing passenger from your city if you like. "
        "You cannot make the four ordinary moves yourself, or build."
    )

    def alters_moves(self, state: State) -> bool:
        return state.turn == self.seat

    def check_entry(self, state: State, entry: Entry) -> None:
        if entry.seat == self.seat:
            if isinstance(VERBS[entry.verb], Build):
                forbid(state, tr("The Pilot cannot build research stations."))
            if isinstance(VERBS[entry.verb], Move):
                forbid(state, tr("The Pilot makes no ordinary moves, and flies up to {n} links instead.", n=RANGE))


class Fly(Travel):
    name = "fly"
    label = later("Fly")
    hint = later("Go up to 3 links, with a passenger if you like.")
    role = Pilot.id
    slots = (
        Slot("city", later("Fly where?")),
        Slot("seat", later("Take a passenger?"), key="passenger", optional=True, absent=later("Fly alone")),
        PAWN,
    )

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        for pawn in movable_pawns(state, seat):
            for city, links in distances(state.pawns[pawn]).items():
                if links <= RANGE or state.overruling:
                    alone = Entry(self.name, (city,), seat, naming(seat, pawn))
                    yield alone
                    yield from (alone.with_option("passenger", other) for other in companions(state, pawn))

    def check(self, state: State, entry: Entry) -> None:
        pawn, city = self.trip(state, entry)
        here = state.pawns[pawn]
        check_movable(state, entry)
        check_move(state, pawn, city)
        if (links := distances(here)[city]) > RANGE:
            forbid(
                state,
                tr(
                    "The Pilot flies up to {n} links; {city} is {distance} from {other_city}.",
                    n=RANGE,
                    city=title(city),
                    distance=links,
                    other_city=title(here),
                ),
            )
        if passenger := entry.option("passenger"):
            check_together(state, pawn, passenger, tr("Taking a passenger"))
            check_move(state, passenger, city)

    def perform(self, state: State, entry: Entry) -> None:
        pawn, city = self.trip(state, entry)
        player, passenger = state.who(pawn), entry.option("passenger")
        if passenger:
            trip = tr(
                "{player} flew to {city}, with {passenger}",
                player=player,
                city=title(city),
                passenger=state.who(passenger),
            )
        else:
            trip = tr("{player} flew to {city}", player=player, city=title(city))
        say_move(state, entry, trip)
        enter(state, pawn, city)
        if passenger:
            enter(state, passenger, city)
