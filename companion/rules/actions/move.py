"""The four ordinary moves."""

from collections.abc import Iterable
from functools import lru_cache
from typing import ClassVar

from companion.rules.model.cities import CITIES, distances
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import PawnMoved
from companion.rules.model.message import N_, Joined, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.seats import CDC
from companion.rules.model.slot import Slot
from companion.rules.model.state import Power, State, forbid
from companion.rules.model.terms import Title
from companion.rules.play.hands import discard, need_card
from companion.rules.play.verb import Travel, own_pawn, pawn_of

ALL_CITIES = tuple(CITIES)
_ONE_CITY = [(city,) for city in CITIES]


def check_move(state: State, pawn: str, city: str) -> None:
    """Check the rules that hold for every way of moving a pawn."""
    if state.pawns[pawn] == city:
        raise Refusal(
            "already-there", Message("{player} is already in {city}.", player=state.player(pawn), city=Title(city))
        )
    for power in state.powers_with[Power.check_leaving]:
        power.check_leaving(state, pawn)


def enter(state: State, pawn: str, city: str) -> None:
    state.pawns = {**state.pawns, pawn: city}
    for power in state.powers_with[Power.on_enter]:
        power.on_enter(state, pawn)


def no_station(state: State, city: str) -> Phrase:
    if state.teams and city in state.teams.stations.values():
        return Message("{city} has only a rival team's", city=Title(city))
    return Message("{city} has none", city=Title(city))


def check_link(state: State, origin: str, city: str) -> None:
    if city not in CITIES[origin].links:
        away = distances(origin)[city]
        forbid(
            state,
            "drive-one-link",
            Message(
                "Drive/Ferry follows one link; {city} is {n} links from {origin}.",
                city=Title(city),
                n=away,
                origin=Title(origin),
            ),
        )


@lru_cache(maxsize=256)
def by_city(verb: str, args: tuple[str, ...], seat: str, options: tuple[tuple[str, str], ...] = ()) -> dict[str, Entry]:
    """Return an entry completed with each city. The result is cached, so the caller must not change it."""
    all_args = [(*args, city) for city in CITIES] if args else _ONE_CITY
    return dict(zip(CITIES, Entry.for_each(verb, all_args, seat, options), strict=True))


def to_other_cities(
    verb: str, args: tuple[str, ...], seat: str, options: tuple[tuple[str, str], ...], origin: str
) -> Iterable[Entry]:
    """Return an entry completed with each city but one."""
    ways = by_city(verb, args, seat, options).copy()
    del ways[origin]
    return ways.values()


def movable_pawns(state: State, seat: str) -> list[str]:
    """Return the seat's own pawn, and then those that it may move as its own."""
    pawns = [seat if seat != CDC else own_pawn(seat)]
    for power in state.powers_with[Power.lends_pawns]:
        for pawn in power.lends_pawns(state, seat):
            if pawn not in pawns:
                pawns.append(pawn)
    return pawns


PAWN = Slot("seat", N_("Move whose pawn?"), key="pawn", optional=True, absent=N_("My own"), early=True)


def pawn_option(seat: str, pawn: str) -> tuple[tuple[str, str], ...]:
    """Return the options of an entry in which `seat` moves this pawn."""
    return () if pawn == seat or pawn == own_pawn(seat) else (("pawn", pawn),)


@lru_cache(maxsize=512)
def _moves(verb: str, seat: str, pawn: str, origin: str, cities: tuple[str, ...]) -> tuple[Entry, ...]:
    if cities is ALL_CITIES:
        return tuple(to_other_cities(verb, (), seat, pawn_option(seat, pawn), origin))
    ways = by_city(verb, (), seat, pawn_option(seat, pawn))
    return tuple([ways[city] for city in dict.fromkeys(cities) if city != origin])


def check_movable(state: State, entry: Entry) -> None:
    pawn = pawn_of(entry)
    if pawn != entry.seat and pawn not in movable_pawns(state, entry.seat):
        forbid(
            state,
            "not-your-pawn",
            Message(
                "Moving {player}'s pawn takes the Dispatcher, or Special Orders for that pawn.",
                player=state.player(pawn),
            ),
        )


def move_pawn(
    state: State, verb: str, pawn: str, city: str, message: Phrase, card: str = "", passenger: str = ""
) -> None:
    """Log a move, and make it. `card` is the one that paid for it."""
    state.emit(PawnMoved(pawn, state.pawns[pawn], city, verb, message, card, passenger))
    enter(state, pawn, city)
    if passenger:
        enter(state, passenger, city)


def describe_move(state: State, entry: Entry, trip: Phrase, card: str = "") -> Phrase:
    """Return a trip as a sentence, with who moved the pawn and the card that it cost."""
    if pawn_of(entry) == entry.seat:
        return Message("{move}, for the {card} card.", move=trip, card=Title(card)) if card else Joined((trip, "."), "")
    mover = state.player(entry.seat)
    if card:
        return Message("{move}, moved by {mover}, for the {card} card.", move=trip, mover=mover, card=Title(card))
    return Message("{move}, moved by {mover}.", move=trip, mover=mover)


class Move(Travel):
    slots = (Slot("city", N_("Go where?")), PAWN)
    for_cdc = True
    exact = True
    trip_template: ClassVar[str]

    def destinations(self, state: State, seat: str, origin: str) -> tuple[str, ...]:
        """Return the cities that it reaches. The origin is ignored."""
        raise NotImplementedError

    def check_route(self, state: State, seat: str, origin: str, city: str) -> None:
        raise NotImplementedError

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        found: tuple[Entry, ...] = ()
        for pawn in movable_pawns(state, seat):
            origin = state.pawns[pawn]
            if cities := ALL_CITIES if state.overruling else self.destinations(state, seat, origin):
                found += _moves(self.name, seat, pawn, origin, cities)
        return found

    def check(self, state: State, entry: Entry) -> None:
        pawn, city = pawn_of(entry), entry.args[0]
        if pawn != entry.seat:
            check_movable(state, entry)
        check_move(state, pawn, city)
        self.check_route(state, entry.seat, state.pawns[pawn], city)

    def perform(self, state: State, entry: Entry) -> None:
        pawn, city, card = pawn_of(entry), entry.args[0], self.card(state, entry)
        trip = Message(self.trip_template, player=state.player(pawn), city=Title(city))
        card = card if card and card in state.hands[entry.seat] else ""
        if card:
            discard(state, entry.seat, card)
        move_pawn(state, self.name, pawn, city, describe_move(state, entry, trip, card), card)


class Drive(Move):
    name = "drive"
    label = N_("Drive/Ferry")
    hint = N_("Follow one link.")
    trip_template = N_("{player} drove to {city}")

    def destinations(self, state: State, seat: str, origin: str) -> tuple[str, ...]:
        return CITIES[origin].links

    def check_route(self, state: State, seat: str, origin: str, city: str) -> None:
        check_link(state, origin, city)


class Direct(Move):
    name = "direct"
    label = N_("Direct Flight")
    hint = N_("Discard a city's card to go there.")
    trip_template = N_("{player} flew direct to {city}")

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        # A hand is seldom the same twice, so unlike the other moves these are not worth keeping.
        found = []
        for pawn in movable_pawns(state, seat):
            origin, ways = state.pawns[pawn], by_city(self.name, (), seat, pawn_option(seat, pawn))
            for card in ALL_CITIES if state.overruling else state.hands[seat]:
                if card != origin and card in ways:
                    found.append(ways[card])
        return found

    def check_route(self, state: State, seat: str, origin: str, city: str) -> None:
        if city not in state.hands[seat]:
            need_card(state, seat, city, Message("A Direct Flight to {city}", city=Title(city)))

    def card(self, state: State, entry: Entry) -> str | None:
        for power in state.powers_with[Power.keeps_flight_card]:
            if power.keeps_flight_card(entry.seat):
                return None
        return entry.args[0]


class Charter(Move):
    name = "charter"
    label = N_("Charter Flight")
    hint = N_("Spend your own city's card to go anywhere.")
    trip_template = N_("{player} took a charter to {city}")

    def destinations(self, state: State, seat: str, origin: str) -> tuple[str, ...]:
        return ALL_CITIES if origin in state.hands[seat] else ()

    def check_route(self, state: State, seat: str, origin: str, city: str) -> None:
        if origin not in state.hands[seat]:
            need_card(state, seat, origin, Message("A Charter Flight from {origin}", origin=Title(origin)))

    def card(self, state: State, entry: Entry) -> str | None:
        return state.pawns[pawn_of(entry)]


class Shuttle(Move):
    name = "shuttle"
    label = N_("Shuttle Flight")
    hint = N_("Go from one research station to another.")
    trip_template = N_("{player} shuttled to {city}")

    def destinations(self, state: State, seat: str, origin: str) -> tuple[str, ...]:
        stations = state.stations_for(seat)
        return stations if origin in stations and len(stations) > 1 else ()

    def check_route(self, state: State, seat: str, origin: str, city: str) -> None:
        for end in (origin, city):
            if end not in state.stations_for(seat):
                forbid(
                    state,
                    "shuttle-stations",
                    Message(
                        "A Shuttle Flight needs a research station at both ends; {city_has_none}.",
                        city_has_none=no_station(state, end),
                    ),
                )
