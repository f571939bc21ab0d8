"""Entering a result that the rules do not allow, because the table is the truth."""

from collections.abc import Iterable, Iterator
from functools import reduce

from companion.analysis.catching_up.result import GONE, SPENT, STORED, Result
from companion.analysis.catching_up.search import Way
from companion.rules import Entry, Refusal, State, apply
from companion.rules.model.cities import CITIES
from companion.rules.model.state import MAX_STATIONS
from companion.rules.play.engine import is_legal
from companion.rules.play.event import EVENTS

_OVERRULE = Entry("overrule")


def overruled(way: Way, entries: Iterable[Entry]) -> Way:
    """Return a way followed by these entries, with `overrule` before each that needs it."""
    for entry in entries:
        for made in (entry,) if is_legal(way.after, entry) else (_OVERRULE, entry):
            way = way._replace(entries=(*way.entries, made), after=apply(way.after, made))
    return way


def corrections(state: State, result: Result, seat: str) -> Way:
    """Return corrections that make a seat's result true, whatever the rules say. What cannot exist is left out."""
    way = reduce(_first_possible, _set_pieces(state, result), Way((), state))
    # The cures are real ones where they can be, so that they can win the game.
    for color in sorted(result.cures):
        cards = [card for card in way.after.city_cards(seat) if result.cards.get(card) in (GONE, SPENT)]
        cure = Entry("cure", (color, *(card for card in cards if CITIES[card].color == color)), seat)
        way = _first_possible(way, cure, Entry("set disease", (color, "cured")))
    for card, place in result.cards.items():
        if not way.after.result:
            way = _move_card(way, seat, card, place)
    if result.captured and not way.after.result:
        way = _first_possible(way, Entry("capture", (), seat))
    for color, status in way.after.diseases.items():
        if status == "cured" and not way.after.infected(color) and not way.after.result:
            way = _first_possible(way, Entry("set disease", (color, "eradicated")))
    return way


def _set_pieces(state: State, result: Result) -> Iterator[Entry]:
    for seat, city in result.pawns.items():
        if city != state.pawns[seat]:
            yield Entry("set pawn", (seat, city))
    for cube in {**result.cubes, **result.samples}:
        left = max(state.cubes_at(*cube) - result.cubes.get(cube, 0), 0)
        yield Entry("set cubes", (*cube, str(left + result.samples.get(cube, 0))))
    if built := sorted(result.stations.difference(state.stations)):
        kept = [city for city in state.stations if city not in result.closed]
        yield Entry("set stations", (*kept, *built)[-MAX_STATIONS:])


def _move_card(way: Way, seat: str, card: str, place: str) -> Way:
    state, holder = way.after, way.after.holder(card)
    if place == STORED:
        return _first_possible(way, Entry("set stored", (seat, card)))
    if place in state.hands:
        return way if holder == place else _first_possible(way, Entry("set hand", (place, *state.hands[place], card)))
    if not holder:
        return way
    played = [EVENTS[card].entry(holder)] if card in EVENTS and not EVENTS[card].slots else []
    return _first_possible(way, *played, Entry("set player-discard", (*state.player_discard, card)))


def _first_possible(way: Way, *entries: Entry) -> Way:
    for entry in entries:
        try:
            return overruled(way, [entry])
        except Refusal:
            continue
    return way
