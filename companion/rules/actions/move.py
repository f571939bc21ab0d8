"""The four ordinary moves."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import ClassVar

from companion.rules.cities import CITIES, distances
from companion.rules.entry import Entry, Refusal
from companion.rules.form import Slot
from companion.rules.hands import discard, need_card
from companion.rules.language import later, tr
from companion.rules.state import State, forbid
from companion.rules.verb import Travel, own_pawn, pawn_of
from companion.rules.words import title


def check_move(state: State, pawn: str, city: str) -> None:
    """What holds for every way of moving a pawn."""
    if state.pawns[pawn] == city:
        raise Refusal(tr("{player} is already in {city}.", player=state.who(pawn), city=title(city)))
    for power in state.powers:
        power.check_leaving(state, pawn)


def enter(state: State, pawn: str, city: str) -> None:
    state.pawns[pawn] = city
    for power in state.powers:
        power.on_enter(state, pawn)


def no_station(state: State, city: str) -> str:
    if city in state.team_stations.values():
        return tr("{city} has only a rival team's", city=title(city))
    return tr("{city} has none", city=title(city))


def check_link(state: State, origin: str, city: str) -> None:
    if city not in CITIES[origin].links:
        away = distances(origin)[city]
        forbid(
            state,
            tr(
                "Drive/Ferry follows one link; {city} is {n} links from {origin}.",
                city=title(city),
                n=away,
                origin=title(origin),
            ),
        )


@lru_cache(maxsize=256)
def by_city(
    verb: str, args: tuple[str, ...], seat: str, options: tuple[tuple[str, str], ...] = ()
) -> Mapping[str, Entry]:
    """An entry completed with each city. Kept, since the same ones are listed again and again."""
    return {city: Entry(verb, (*args, city), seat, options) for city in CITIES}


def movable_pawns(state: State, seat: str) -> list[str]:
    own = own_pawn(seat)
    lent: list[str] = []
    for power in state.powers:
        lent += power.lends_pawns(state, seat)
    return [own, *(pawn for pawn in state.pawns if pawn in lent and pawn != own)] if lent else [own]


PAWN = Slot("seat", later("Move whose pawn?"), key="pawn", optional=True, absent=later("My own"), early=True)


def naming(seat: str, pawn: str) -> tuple[tuple[str, str], ...]:
    """The options of an entry in which `seat` moves this pawn."""
    return () if pawn == own_pawn(seat) else (("pawn", pawn),)


def check_movable(state: State, entry: Entry) -> None:
    pawn = pawn_of(entry)
    if pawn != entry.seat and pawn not in movable_pawns(state, entry.seat):
        forbid(
            state,
            tr("Moving {player}'s pawn takes the Dispatcher, or Special Orders for that pawn.", player=state.who(pawn)),
        )


def say_move(state: State, entry: Entry, trip: str, card: str | None = None) -> None:
    """Log a trip, with who moved the pawn and the card that it cost."""
    mover, lent = state.who(entry.seat), pawn_of(entry) != entry.seat
    if card and lent:
        state.say(
            "action", tr("{move}, moved by {mover}, for the {card} card.", move=trip, mover=mover, card=title(card))
        )
    elif card:
        state.say("action", tr("{move}, for the {card} card.", move=trip, card=title(card)))
    elif lent:
        state.say("action", tr("{move}, moved by {mover}.", move=trip, mover=mover))
    else:
        state.say("action", f"{trip}.")


class Move(Travel):
    slots = (Slot("city", later("Go where?")), PAWN)
    for_cdc = True
    exact = True
    travelled: ClassVar[str]

    def destinations(self, state: State, seat: str, origin: str) -> Iterable[str]:
        raise NotImplementedError

    def check_route(self, state: State, seat: str, origin: str, city: str) -> None:
        raise NotImplementedError

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        found = []
        for pawn in movable_pawns(state, seat):
            origin = state.pawns[pawn]
            if cities := CITIES if state.overruling else self.destinations(state, seat, origin):
                ways = by_city(self.name, (), seat, naming(seat, pawn))
                found += [ways[city] for city in cities if city != origin]
        return found

    def check(self, state: State, entry: Entry) -> None:
        pawn = pawn_of(entry)
        check_movable(state, entry)
        check_move(state, pawn, entry.args[0])
        self.check_route(state, entry.seat, state.pawns[pawn], entry.args[0])

    def perform(self, state: State, entry: Entry) -> None:
        pawn, city, card = pawn_of(entry), entry.args[0], self.card(state, entry)
        trip = tr(self.travelled, player=state.who(pawn), city=title(city))
        card = card if card in state.hands[entry.seat] else None
        say_move(state, entry, trip, card)
        if card:
            discard(state, entry.seat, card)
        enter(state, pawn, city)


class Drive(Move):
    name = "drive"
    label = later("Drive/Ferry")
    hint = later("Follow one link.")
    travelled = later("{player} drove to {city}")

    def destinations(self, state: State, seat: str, origin: str) -> Iterable[str]:
        return CITIES[origin].links

    def check_route(self, state: State, seat: str, origin: str, city: str) -> None:
        check_link(state, origin, city)


class Direct(Move):
    name = "direct"
    label = later("Direct Flight")
    hint = later("Discard a city's card to go there.")
    travelled = later("{player} flew direct to {city}")

    def destinations(self, state: State, seat: str, origin: str) -> Iterable[str]:
        return state.city_cards(seat)

    def check_route(self, state: State, seat: str, origin: str, city: str) -> None:
        if city not in state.hands[seat]:
            need_card(state, seat, city, tr("A Direct Flight to {city}", city=title(city)))

    def card(self, state: State, entry: Entry) -> str | None:
        return None if any(power.keeps_flight_card(entry.seat) for power in state.powers) else entry.args[0]


class Charter(Move):
    name = "charter"
    label = later("Charter Flight")
    hint = later("Spend your own city's card to go anywhere.")
    travelled = later("{player} took a charter to {city}")

    def destinations(self, state: State, seat: str, origin: str) -> Iterable[str]:
        return CITIES if origin in state.hands[seat] else ()

    def check_route(self, state: State, seat: str, origin: str, city: str) -> None:
        if origin not in state.hands[seat]:
            need_card(state, seat, origin, tr("A Charter Flight from {origin}", origin=title(origin)))

    def card(self, state: State, entry: Entry) -> str | None:
        return state.pawns[pawn_of(entry)]


class Shuttle(Move):
    name = "shuttle"
    label = later("Shuttle Flight")
    hint = later("Go from one research station to another.")
    travelled = later("{player} shuttled to {city}")

    def destinations(self, state: State, seat: str, origin: str) -> Iterable[str]:
        stations = state.stations_for(seat)
        return dict.fromkeys(stations) if origin in stations else ()

    def check_route(self, state: State, seat: str, origin: str, city: str) -> None:
        for end in (origin, city):
            if end not in state.stations_for(seat):
                forbid(
                    state,
                    tr(
                        "A Shuttle Flight needs a research station at both ends; {city_has_none}.",
                        city_has_none=no_station(state, end),
                    ),
                )
