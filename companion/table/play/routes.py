"""The sensible ways to take a pawn to a city that was tapped."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.rules import Entry, Refusal, State, apply
from companion.rules.actions.move import pawn_option
from companion.rules.model.cities import distances
from companion.rules.play.engine import is_legal, judge, legal_uses
from companion.rules.play.verb import VERBS, Travel, own_pawn
from companion.rules.roles.pilot import Pilot
from companion.text import color_name, count, say, title, titles, tr, trn, who

MOST_FREE_WAYS = 4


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


def free_destinations(state: State, pawn: str) -> frozenset[str]:
    """The cities that a pawn can reach in one move without spending a card."""
    return frozenset(city for _, city in _moves(state, pawn))


def movable(state: State) -> list[str]:
    """The pawns that the current player could move now."""
    return [pawn for pawn in state.pawns if pawn == own_pawn(state.turn) or any(_moves(state, pawn))]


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
    return free + [Way((entry,), (city,), apply(state, entry)) for entry, _ in _moves(state, pawn, paid_to=city)]


def describe(state: State, way: Way) -> tuple[str, str]:
    """A way's name, and what it costs."""
    entry = way.entries[0]
    verb = VERBS[entry.verb]
    assert isinstance(verb, Travel)
    spent = state.actions_left - way.after.actions_left
    costs = [count(spent, "action") if spent else tr("No action")]
    if card := verb.card(state, entry):
        costs.append(tr("the {card} card", card=title(card)))
    if passenger := entry.option("passenger"):
        costs.append(tr("with {player}", player=who(state, passenger)))
    for color, before in state.supply.items():
        if removed := way.after.supply[color] - before:
            costs.append(trn("removes {n} {color}", "removes {n} {color}", removed, color=color_name(color)))
    on_the_way = way.stops[:-1]
    name = tr("Via {cities}", cities=titles(on_the_way)) if on_the_way else say(verb.caption)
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
