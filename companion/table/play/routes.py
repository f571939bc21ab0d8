"""The sensible ways to take a pawn to a city that was tapped."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.rules import Entry, Refusal, State, apply
from companion.rules.actions.move import pawn_option
from companion.rules.model.cities import distances
from companion.rules.play.engine import is_legal, judge, legal_uses
from companion.rules.play.verb import VERBS, Travel, own_pawn
from companion.rules.roles.pilot import Pilot
from companion.table.per_state import per_state
from companion.text import color_name, count, say, title, titles, tr, trn, who

MOST_FREE_WAYS = 4
MOST_MIXED_WAYS = 3
ACTIONS_WORTH_A_CARD = 2


class Way(NamedTuple):
    entries: tuple[Entry, ...]
    stops: tuple[str, ...]
    after: State


def _verbs() -> Iterator[Travel]:
    # Drives come first, since the first of two moves with the same outcome is taken.
    travels = (verb for verb in VERBS.values() if isinstance(verb, Travel))
    return iter(sorted(travels, key=lambda verb: verb.name != "drive"))


def _moves(state: State, pawn: str, *, paid_to: str = "") -> Iterator[tuple[Entry, str]]:
    """Yield a pawn's free moves with their destinations, or with `paid_to`, those that cost a card to go there."""
    for verb in _verbs():

        def wanted(entry: Entry, verb: Travel = verb) -> bool:
            (moved, city), paid = verb.trip(state, entry), bool(verb.card(state, entry))
            return moved == pawn and paid == bool(paid_to) and paid_to in ("", city)

        yield from ((entry, verb.trip(state, entry)[1]) for entry in legal_uses(state, verb, wanted))


@per_state
def free_destinations(state: State, pawn: str) -> frozenset[str]:
    """The cities that a pawn can reach in one move without spending a card."""
    return frozenset(city for _, city in _moves(state, pawn))


@per_state
def movable(state: State) -> list[str]:
    """The pawns that the current player could move now."""
    return [pawn for pawn in state.pawns if pawn == own_pawn(state.turn) or any(_moves(state, pawn))]


@per_state
def free_ways(state: State, pawn: str, city: str) -> list[Way]:
    """The shortest ways that cost no card, one for each different outcome."""
    others = {seat: place for seat, place in state.pawns.items() if seat != pawn}
    frontier, visited = [Way((), (), state)], {state.pawns[pawn]}
    while frontier:
        reached: dict[object, Way] = {}
        for way in frontier:
            for entry, stop in _moves(way.after, pawn):
                if stop in visited:
                    continue
                after = apply(way.after, entry)
                # Passengers are offered only for a single hop, or the ways would multiply.
                if others.items() <= after.pawns.items() or (stop == city and not way.entries):
                    outcome = (*after.pawns.values(), after.actions_left, frozenset(after.cubes.items()))
                    # While the Bio-Terrorist is hidden, the cities on the way decide whether he is spotted.
                    path = way.stops if state.terrorist and state.terrorist_status == "hidden" else ()
                    reached.setdefault((outcome, path), Way((*way.entries, entry), (*way.stops, stop), after))
        frontier = list(reached.values())
        if arrived := [way for way in frontier if way.stops[-1] == city]:
            arrived.sort(key=lambda way: sum(way.after.cubes.values()))
            return arrived if len(arrived[0].entries) == 1 else arrived[:MOST_FREE_WAYS]
        visited.update(way.stops[-1] for way in frontier)
    return []


def ways(state: State, pawn: str, city: str) -> list[Way]:
    free = free_ways(state, pawn, city)
    if free and len(free[0].entries) == 1:
        return free
    flights = _flights(state, pawn, city)
    if flights:
        return free + flights
    # A card is worth offering for a way that is much shorter, or the only one.
    most = len(free[0].entries) - ACTIONS_WORTH_A_CARD if free else state.actions_left
    mixed = sorted(_mixed_ways(state, pawn, city, most), key=lambda way: len(way.entries))
    return free + mixed[:MOST_MIXED_WAYS]


def _flights(state: State, pawn: str, city: str) -> list[Way]:
    return [Way((entry,), (city,), apply(state, entry)) for entry, _ in _moves(state, pawn, paid_to=city)]


def _mixed_ways(state: State, pawn: str, city: str, most: int) -> Iterator[Way]:
    """Yield ways of at most so many moves, with one flight: to a card's city and on, or to a card's city and off."""
    here = state.pawns[pawn]
    for stop in state.city_cards(state.turn):
        if stop in (here, city):
            continue
        legs: list[tuple[Way, Way]] = []
        if 1 + distances(stop)[city] <= most:
            for flight in _flights(state, pawn, stop):
                if cards_for(state, flight) in ([stop], []):
                    legs += ((flight, rest) for rest in free_ways(flight.after, pawn, city)[:1])
        if distances(here)[stop] + 1 <= most:
            for start in free_ways(state, pawn, stop)[:1]:
                legs += ((start, flight) for flight in _flights(start.after, pawn, city)[:1])
        joined = (Way(one.entries + other.entries, one.stops + other.stops, other.after) for one, other in legs)
        yield from sorted((way for way in joined if len(way.entries) <= most), key=lambda way: len(way.entries))[:1]


def cards_for(state: State, way: Way) -> list[str]:
    """The cards that a way costs."""
    held = way.after.city_cards(state.turn)
    return [card for card in state.city_cards(state.turn) if card not in held]


def describe(state: State, way: Way) -> tuple[str, str]:
    """A way's name, and what it costs."""
    entry = way.entries[0]
    verb = VERBS[entry.verb]
    assert isinstance(verb, Travel)
    spent = state.actions_left - way.after.actions_left
    costs = [count(spent, "action") if spent else tr("No action")]
    for card in cards_for(state, way):
        costs.append(tr("the {card} card", card=title(card)))
    if passenger := entry.option("passenger"):
        costs.append(tr("with {player}", player=who(state, passenger)))
    for color, before in state.supply.items():
        if removed := way.after.supply[color] - before:
            costs.append(trn("removes {n} {color}", "removes {n} {color}", removed, color=color_name(color)))
    on_the_way = way.stops[:-1]
    if not on_the_way:
        name = say(verb.caption)
    elif verb.card(state, entry):
        name = tr("Fly to {city}, and go on", city=title(way.stops[0]))
    elif cards_for(state, way):
        name = tr("Go to {city}, and fly", city=title(on_the_way[-1]))
    else:
        name = tr("Via {cities}", cities=titles(on_the_way))
    return name, ", ".join(costs)


def drive(state: State, pawn: str, city: str) -> Entry:
    return Entry("drive", (city,), state.turn, pawn_option(state.turn, pawn))


def may_overrule(state: State, pawn: str, city: str) -> bool:
    return is_legal(apply(state, Entry("overrule")), drive(state, pawn, city))


def why_not(state: State, pawn: str, city: str) -> str:
    """Explain why the pawn cannot reach the city."""
    reasons = []
    if isinstance(state.roles.get(state.turn), Pilot):
        try:
            judge(state, drive(state, pawn, city)._replace(verb="fly"))
        except Refusal as refusal:
            return say(refusal)
    for verb in ("drive", "direct"):
        try:
            judge(state, drive(state, pawn, city)._replace(verb=verb))
        except Refusal as refusal:
            reasons.append(say(refusal))
    if len(set(reasons)) == 1:
        return reasons[0]
    away = distances(state.pawns[pawn])[city]
    if away > state.actions_left:
        far = trn(
            "{city} is {n} link away, with {actions} left.",
            "{city} is {n} links away, with {actions} left.",
            away,
            city=title(city),
            actions=count(state.actions_left, "action"),
        )
        return f"{far} {reasons[-1]}"
    return tr(
        "A rule holds the pawn on its way to {city}: drive one link at a time. {reason}",
        city=title(city),
        reason=reasons[-1],
    )
