"""What a search has still to do, and the fewest actions that this could take.

The count may be too low, which only costs time. If it were too high, the search would miss a legal way.
"""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from itertools import pairwise, permutations
from math import ceil

from companion.analysis.catching_up.result import (
    BOXED,
    GONE,
    SPENT,
    STORED,
    Cube,
    Result,
    is_captured,
    place_of,
    played_from_store,
)
from companion.rules import Entry, State
from companion.rules.events.government_grant import GovernmentGrant
from companion.rules.events.improved_sanitation import ImprovedSanitation
from companion.rules.events.mobile_hospital import MobileHospital
from companion.rules.events.rapid_vaccine_deployment import RapidVaccineDeployment
from companion.rules.events.remote_treatment import RemoteTreatment
from companion.rules.events.special_orders import SpecialOrders
from companion.rules.model.cities import CITIES, START, distances
from companion.rules.model.state import Power
from companion.rules.play.event import EVENTS
from companion.rules.play.verb import VERBS, Action
from companion.rules.roles.medic import Medic
from companion.rules.roles.pilot import RANGE

_FAR = 99
_MOST_STOPS = 4
"""The orders of more stops than this are too many to try."""


def is_open(state: State, name: str) -> bool:
    """Return whether the current player has this action, and has not used it up."""
    verb = VERBS[name]
    return isinstance(verb, Action) and verb.open_to(state, state.turn) and name not in state.marks


def keeps_flight_cards(state: State) -> bool:
    direct = VERBS["direct"]
    assert isinstance(direct, Action)
    return not direct.card(state, Entry("direct", (START,), state.turn))


@lru_cache(maxsize=512)
def _moves_from(origin: str, stations: frozenset[str]) -> dict[str, int]:
    """Return the fewest drives and shuttle flights to each city."""
    links = distances(origin)
    boarding = min((links[station] for station in stations), default=_FAR) + 1
    return {city: min(links[city], boarding + _nearest(stations)[city]) for city in CITIES}


@lru_cache(maxsize=64)
def _nearest(cities: frozenset[str]) -> dict[str, int]:
    return {city: min((distances(other)[city] for other in cities), default=_FAR) for city in CITIES}


@cache
def _pilot_moves_from(origin: str) -> dict[str, int]:
    return {city: ceil(links / RANGE) for city, links in distances(origin).items()}


class Routes:
    """The fewest moves between two cities, if no card were ever used up."""

    def __init__(self, stations: frozenset[str], cards: frozenset[str], *, deploys: bool, keeps: bool) -> None:
        self.stations, self.deploys = stations, deploys and bool(cards)
        rows = [_moves_from(card, stations) for card in cards]
        self.to_card = {city: min([row[city] for row in rows], default=_FAR) for city in CITIES}
        apart = [_moves_from(one, stations)[other] for one in cards for other in cards if keeps or one != other]
        if self.deploys:
            apart += (_nearest(stations)[card] for card in cards)
        self.by_two_flights = 2 + min(apart, default=_FAR)

    def moves(self, origin: str, city: str) -> int:
        flown = 1 + min(self.to_card[origin], self.to_card[city])
        if self.deploys:
            flown = min(flown, 1 + _nearest(self.stations)[origin])
        return min(_moves_from(city, self.stations)[origin], flown, self.by_two_flights)


_routes = lru_cache(maxsize=64)(Routes)


class Remaining:
    """The part of a result that a state has not reached. With `loose`, cards and pawns that it omits may be used."""

    def __init__(
        self, start: State, result: Result, state: State, moved: frozenset[str], passed: frozenset[str], *, loose: bool
    ) -> None:
        self.state, self.result, self.loose = state, result, loose
        self.cubes: dict[Cube, int] = {}
        for cube, number in result.cubes.items():
            if (more := state.cubes.get(cube, 0) - max(start.cubes.get(cube, 0) - number, 0)) > 0:
                self.cubes[cube] = more
        self.samples = [
            cube
            for cube, number in result.samples.items()
            if state.cubes.get(cube, 0) < start.cubes.get(cube, 0) + number and not _went_into_cure(start, state, cube)
        ]
        self.cards = [
            card for card, place in result.cards.items() if card not in moved or not _is_at(start, state, card, place)
        ]
        self.stations = result.stations.difference(state.stations)
        self.cures = [color for color in sorted(result.cures) if not state.is_cured(color)]
        self.capture = result.captured and not is_captured(state)
        self.passes = result.passed - passed
        self.ends = {seat: city for seat, city in start.pawns.items() if seat != state.turn} | dict(result.pawns)
        parts = self.cubes, self.samples, self.cards, self.stations, self.cures, self.passes
        to_fetch = [card for card in self.cards if card in CITIES and state.holder(card) != state.turn]
        self.givers = set(state.pawns).intersection(map(state.holder, to_fetch))
        """The players whose cards have yet to be taken."""
        self.tasks = sum(map(len, (*parts, to_fetch))) + self.capture
        """How many things are left to do, besides moving the pawns to where they end."""
        self.is_nothing = not self.tasks and self.ends.items() <= state.pawns.items()
        self.movers = [seat for seat in state.pawns if loose or seat == state.turn or seat in result.pawns]
        self._plan()

    def _plan(self) -> None:
        state, seat = self.state, self.state.turn
        events = [card for card in self.cards if card not in CITIES]
        self.free_flights = sum(card not in EVENTS or EVENTS[card].moves_pawn for card in events)
        if is_open(state, "store"):
            # The Contingency Planner can play an event twice.
            self.free_flights *= 2
        self.flies, self.dispatches, self.guides = (is_open(state, name) for name in ("fly", "dispatch", "guide"))
        has_orders = SpecialOrders.id in state.power_ids or SpecialOrders.id in events
        self.only_carries = self.flies and not self.free_flights and not has_orders
        """Another pawn can move only as the Pilot's passenger."""
        self.stops: set[str] = set()
        self.work = len(self.cures) + self.capture
        if GovernmentGrant.id not in events:
            self.work += len(self.stations)
            self.stops |= self.stations
        self._plan_cubes(events)
        self.work += sum(self.result.cards[card] == BOXED and place_of(state, card) != STORED for card in events)
        if not is_open(state, "consult"):
            self.work += sum(self.result.cards[card] not in (GONE, SPENT, BOXED) for card in self.cards)
        if self.movers == [seat]:
            self.stops |= self.passes
        cards, keeps = set(self.result.cards), keeps_flight_cards(state)
        cards.difference_update(state.player_discard if not is_open(state, "retrieve") else ())
        if self.loose or keeps:
            cards.update(state.hands[seat])
        if self.loose and is_open(state, "retrieve"):
            cards.update(state.player_discard)
        stations = self.stations.union(state.stations_for(seat))
        self.routes = _routes(
            stations, frozenset(cards.intersection(CITIES)), deploys=is_open(state, "deploy"), keeps=keeps
        )

    def _plan_cubes(self, events: list[str]) -> None:
        state, seat = self.state, self.state.turn
        if any(card not in EVENTS or card in (RemoteTreatment.id, RapidVaccineDeployment.id) for card in events):
            return
        entering = [power.seat for power in state.powers_with[Power.on_enter]]
        if any(pawn != seat and pawn in self.movers for pawn in entering):
            if self.only_carries:
                self.stops.update(city for city, _ in self.cubes if city not in state.pawns.values())
            return
        by_driving = MobileHospital.id in state.power_ids or MobileHospital.id in events
        may_cure = bool(self.cures) or len(self.cards) > 1
        several = any(power.cubes_treated(state, seat, 1) > 1 for power in state.powers_with[Power.cubes_treated])
        several |= ImprovedSanitation.id in events
        from_afar = any(power.seat == seat for power in state.powers_with[Power.treats_in])
        from_afar |= is_open(state, "suppress") and (self.loose or bool(self.cards))
        for (city, color), number in self.cubes.items():
            if may_cure and any(state.pawns[pawn] == city for pawn in entering):
                continue
            if not from_afar:
                self.stops.add(city)
            is_cured = may_cure or state.is_cured(color)
            if by_driving or (seat in entering and (is_cured or state.roles[seat].id != Medic.id)):
                continue
            self.work += 1 if several or is_cured else number

    @cached_property
    def goals(self) -> set[str]:
        """The cities where a free flight is likely to go. This only orders the search."""
        state = self.state
        goals = {*self.stops, *self.ends.values(), *(city for city, _ in self.cubes), *self.stations}
        return goals.union(state.pawns.values(), state.stations if self.cures else ())

    def disorder(self, pawns: Mapping[str, str]) -> int:
        """Rate what `fewest_actions` cannot count on, but is likely to take actions. This only orders the search."""
        seat = self.state.turn
        misplaced = sum(pawns[pawn] != end for pawn, end in self.ends.items() if pawn != seat)
        unplanned = (self._moves(pawns, seat, pawns[seat], city) for city, _ in self.cubes if city not in self.stops)
        fetching = sum(min(self._moves(pawns, seat, pawns[seat], pawns[giver]), 2) for giver in self.givers)
        return 2 * misplaced + min(min(unplanned, default=0), 2) + fetching

    def fewest_actions(self, pawns: Mapping[str, str]) -> int:
        """Return a lower limit for the actions that are still needed, with the pawns in these cities."""
        seat, others = self.state.turn, []
        for pawn, end in self.ends.items():
            if pawn != seat and pawns[pawn] != end:
                others.append(self._moves(pawns, pawn, pawns[pawn], end))
        carried, visits = 0, set(self.stops)
        if self.flies:
            if self.only_carries:
                astray = [pawn for pawn, end in self.ends.items() if pawn != seat and pawns[pawn] != end]
                visits.update(city for pawn in astray for city in (pawns[pawn], self.ends[pawn]))
            # Passengers fly for nothing, so the longest trip counts and not their sum.
            carried, others = max(sorted(others, reverse=True)[self.free_flights :], default=0), []
        here, last = pawns[seat], [self.ends[seat]] if seat in self.ends else []
        stops = sorted(visits - {here, *last})[:_MOST_STOPS]
        orders: Iterable[tuple[str, ...]] = permutations(stops)
        if self.cures and not stops:
            orders = [(station,) for station in self.routes.stations]
        fewest = _FAR
        for order in orders:
            legs = [self._moves(pawns, seat, *leg) for leg in pairwise((here, *order, *last))] + others
            if self.free_flights:
                legs = sorted(legs)[: -self.free_flights]
            fewest = min(fewest, sum(legs))
        if self.guides and others:
            fewest = max(fewest - 1, 0)
        return self.work + max(fewest, carried)

    def _moves(self, pawns: Mapping[str, str], pawn: str, origin: str, city: str) -> int:
        if self.flies:
            return _pilot_moves_from(city)[origin]
        moves = self.routes.moves(origin, city)
        if self.dispatches and moves > 1:
            for host, there in pawns.items():
                if host != pawn:
                    moves = min(moves, 1 if host in self.movers else 1 + self.routes.moves(there, city))
        return moves


def _is_at(start: State, state: State, card: str, place: str) -> bool:
    if place == BOXED:
        return card in played_from_store(state)
    now = place_of(state, card)
    if place == GONE:
        return now != place_of(start, card) and now != STORED
    return now == ("" if place == SPENT else place)


def _went_into_cure(start: State, state: State, sample: Cube) -> bool:
    place, color = sample
    return place in state.roles and state.is_cured(color) and not start.is_cured(color)
