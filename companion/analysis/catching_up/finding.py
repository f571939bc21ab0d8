"""From a result to the likeliest ways there, or to the reason why there is none."""

from collections import Counter
from itertools import chain, product
from typing import NamedTuple

from msgspec.structs import replace

from companion.analysis.catching_up.accepting import corrections, overruled
from companion.analysis.catching_up.remaining import Remaining
from companion.analysis.catching_up.result import GONE, SPENT, Result, is_hunted, outcome
from companion.analysis.catching_up.search import Search, Way
from companion.rules import Entry, State
from companion.rules.actions.cure import cards_for_cure, price_of
from companion.rules.model.cities import CITIES
from companion.rules.model.message import Message, Phrase
from companion.rules.model.terms import ColorName, Count, Title

EFFORT = 20_000
"""The most that one search may take. A unit is the weighing of one entry, so the limit is the same on every machine."""
_EFFORT_IN_ALL = 35_000
"""The most that the searches for a legal way may take together, since the screen waits for them."""
_SPARE_ACTIONS = 8
"""A result that takes more actions than this beyond those left is entered as corrections."""


class Found(NamedTuple):
    result: Result
    """The reading that the ways lead to."""
    ways: list[Way]
    """One for each outcome, the likeliest first. There is always at least one."""
    likeliest: int = 1
    """How many of the ways are equally likely. If there are several, the players must choose."""
    objection: Phrase | None = None
    """Why no legal way leads there. The ways then overrule the rules, or correct the game."""


def find(state: State, *readings: Result, guessing: bool = True) -> Found:
    """Find the ways to the first of these results that has a legal one. `state` may be a viewer's view.

    With `guessing`, a way may spend cards that the result omits, if no reading can do without them.
    """
    readings = tuple(replace(result, passed=_surely_passed(state, result)) for result in readings)
    readings = tuple(chain.from_iterable(_with_evident_cures(state, result) for result in readings))
    effort_left = _EFFORT_IN_ALL
    for loose, result in product((False, True) if guessing else (False,), readings):
        search = Search(state, result, effort := min(EFFORT // 2 if loose else EFFORT, effort_left), loose=loose)
        if ways := search.run():
            if guessing and not loose and all(_unstated_changes(state, result, way) for way in ways):
                ways += Search(state, result, EFFORT // 4, loose=True).run()
            return _ranked(state, result, ways)
        effort_left -= effort - search.effort
    return _against_the_rules(state, readings[0])


def _surely_passed(state: State, result: Result) -> frozenset[str]:
    """A city that was named for its cubes may have lost them from afar, and the pawn may never have left its own."""
    if not is_hunted(state):
        return frozenset()
    return result.passed.difference((city for city, _ in result.cubes), result.pawns.values())


def _with_evident_cures(state: State, result: Result) -> list[Result]:
    """Enough spent cards of one color were most likely a cure. Trying that first saves trying them all as flights."""
    spent = [card for card, place in result.cards.items() if card in CITIES and place in (GONE, SPENT)]
    colors = Counter(CITIES[card].color for card in spent)
    cures = {
        color
        for color, number in colors.items()
        if not state.is_cured(color) and number >= cards_for_cure(state, state.turn, color)
    }
    return [result] if cures <= result.cures else [replace(result, cures=result.cures | cures), result]


def _unstated_changes(state: State, result: Result, way: Way) -> bool:
    reached = Result.between(state, way.after)
    return not (reached.cubes.keys() <= result.cubes.keys() and reached.samples.keys() <= result.samples.keys())


class _Doubt(NamedTuple):
    """A way is the likelier the less it adds to what was said, and then the fewer actions it takes."""

    unnamed_cards: int
    changes_more: bool
    cubes: int
    actions: int

    @classmethod
    def of(cls, state: State, result: Result, way: Way) -> "_Doubt":
        cubes = sum(state.cubes_at(*cube) - way.after.cubes_at(*cube) for cube in result.cubes)
        unnamed = len(way.moved.difference(result.cards))
        return cls(unnamed, _unstated_changes(state, result, way), cubes, way.actions + way.needless)

    def rivals(self, least: "_Doubt") -> bool:
        """A shorter way on which a power takes more cubes is as likely as a detour around them."""
        is_shortcut = self.changes_more and self.unnamed_cards == least.unnamed_cards and self.actions < least.actions
        return self == least or is_shortcut


def _ranked(state: State, result: Result, ways: list[Way]) -> Found:
    best: dict[object, tuple[_Doubt, Way]] = {}
    for doubt, way in sorted(((_Doubt.of(state, result, way), way) for way in ways), key=lambda pair: pair[0]):
        best.setdefault((outcome(way.after), way.passed), (doubt, way))
    least = min(doubt for doubt, _ in best.values())
    likeliest = [way for doubt, way in best.values() if doubt.rivals(least)]
    others = [way for doubt, way in best.values() if not doubt.rivals(least)]
    return Found(result, likeliest + others, len(likeliest))


def _against_the_rules(state: State, result: Result) -> Found:
    generous = state.copy()
    generous.actions_left += _SPARE_ACTIONS
    search = Search(generous, result, EFFORT // 2)
    if not (ways := search.run()):
        assert search.closest
        return Found(result, [corrections(state, result, state.turn)], objection=_unexplained(search.closest))
    found = _ranked(state, result, ways)
    ways = [overruled(way._replace(entries=(), after=state), way.entries) for way in found.ways[: found.likeliest]]
    best = found.ways[0]
    allowed = best.after.actions_left + best.actions - _SPARE_ACTIONS
    if best.actions <= allowed and not any(entry.verb == "overrule" for entry in ways[0].entries):
        return found._replace(ways=ways)
    objection = Message(
        "That takes {actions}, and {player} has {n}.",
        actions=Count(best.actions, "action"),
        player=state.player(state.turn),
        n=allowed,
    )
    return found._replace(ways=ways, objection=objection)


def _unexplained(left: Remaining) -> Phrase:
    """Name the first part of a result that no action could bring about."""
    state = left.state
    player = state.player(state.turn)
    for color in left.cures:
        price = price_of(state, Entry("cure", (color,), state.turn)).describe()
        return Message("Curing {color} takes {price}, at a station.", color=ColorName(color), price=price)
    for city in sorted(left.stations):
        return Message("{player} has no way to build in {city}.", player=player, city=Title(city))
    for card in left.cards:
        if card in CITIES:
            return Message("No action of {player}'s moves the {card} card there.", player=player, card=Title(card))
        return Message("Say what {card} changed.", card=Title(card))
    for seat, city in left.result.pawns.items():
        if seat != state.turn and city != state.pawns[seat]:
            return Message(
                "{player} has no way to move {other_player}.", player=player, other_player=state.player(seat)
            )
    return Message("The app finds no way to do all that in one turn.")
