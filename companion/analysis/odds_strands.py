"""One color's possible futures, followed alone, since colors meet only on the outbreak track."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from companion.rules.cities import CITIES, PURPLE
from companion.rules.infection import TakesInfectionCard
from companion.rules.power import Power
from companion.rules.state import MAX_CUBES, GameOver, Over, State, Step

Ways = Counter[int]
"""How many orders of cards move the outbreak marker by each number of spaces."""


@dataclass(frozen=True)
class Only(Power):
    """Keeps every other color off the map. It is no part of any game, so its id is unregistered."""

    color: str = ""

    def shields(self, state: State, city: str, color: str) -> bool:
        return color != self.color


Only.id = "odds"


def color_of(card: str) -> str:
    return CITIES[card].color if card in CITIES else ""


class Stock(NamedTuple):
    color: str
    cubes: frozenset[tuple[str, int]]
    supply: int
    status: str

    @classmethod
    def of(cls, state: State, color: str) -> "Stock":
        cubes = frozenset(state.infected(color).items())
        return cls(color, cubes, state.supply.get(color, 0), state.diseases.get(color, ""))


class Damage(NamedTuple):
    stock: Stock | None
    """None if the game is lost."""
    outbreaks: tuple[str, ...] = ()
    spaces: int = 1
    """How far each outbreak moves the marker."""


class Blow:
    """What the rules do to one color in one step, under the effects then in play."""

    def __init__(self, state: State, step: Step) -> None:
        self._state, self._step = state, step
        self._known: dict[tuple[Stock, str, tuple[str, ...]], Damage] = {}

    def damage(self, stock: Stock, card: str, discard: tuple[str, ...] = ()) -> Damage:
        key = stock, card, discard
        if key not in self._known:
            if not stock.color:
                return Damage(stock)
            self._known[key] = self._contained(stock, card) or self._play(*key)
        return self._known[key]

    def _contained(self, stock: Stock, card: str) -> Damage | None:
        """Without an outbreak, other cities do not matter to a card, so it is played only once."""
        there = next((n for n in range(1, MAX_CUBES + 1) if (card, n) in stock.cubes), 0)
        alone = Stock(stock.color, frozenset([(card, there)] if there else ()), MAX_CUBES, stock.status)
        if not card or stock == alone:
            return None
        after, outbreaks, _ = self.damage(alone, card)
        if not after or outbreaks or (used := MAX_CUBES - after.supply) > stock.supply:
            return None
        cubes = stock.cubes - alone.cubes | after.cubes if used else stock.cubes
        return Damage(Stock(stock.color, cubes, stock.supply - used, stock.status))

    def _play(self, stock: Stock, card: str, discard: tuple[str, ...]) -> Damage:
        state, color = self._state.copy(), stock.color
        state.cubes = {(city, color): cubes for city, cubes in stock.cubes}
        state.supply[color], state.diseases[color] = stock.supply, stock.status
        state.outbreaks, state.infection_discard, state.steps = 0, discard, [Over()]
        if color == PURPLE:
            state.effects += (Only(color=color),)
        with suppress(GameOver):
            if isinstance(self._step, TakesInfectionCard):
                self._step.resolve(state, card)
            else:
                state.push(self._step)
                self._step.run(state)
        outbreaks = tuple(each.source for each in state.happenings if each.kind == "outbreak")
        spaces = 1
        for power in state.powers if outbreaks else ():
            spaces = power.outbreak_count(state, color, spaces)
        return Damage(None if state.result else Stock.of(state, color), outbreaks, spaces)


class Course(NamedTuple):
    """One way that the turn may have gone for a color's cubes and cards."""

    stock: Stock
    piles: tuple[tuple[str, ...], ...]
    """Its cards in each shuffled group, by the group's number."""
    discard: tuple[str, ...]
    marker: int = 0
    broken: frozenset[str] = frozenset()
    drawn: frozenset[str] = frozenset()

    def taking(self, card: str, pile: int) -> "Course":
        cards = self.piles[pile]
        at = cards.index(card)
        piles = (*self.piles[:pile], cards[:at] + cards[at + 1 :], *self.piles[pile + 1 :])
        discard = tuple(sorted((*self.discard, card)))
        return Course(self.stock, piles, discard, self.marker, self.broken, self.drawn | {card})


@dataclass(eq=False)
class Strand:
    """The courses that have not lost the game alone, each with its number of card orders."""

    courses: Counter[Course]

    def ways(self, sparing: str = "") -> Ways:
        found = Ways()
        for course, orders in self.courses.items():
            if sparing not in course.broken:
                found[course.marker] += orders
        return found

    @cached_property
    def all_ways(self) -> Ways:
        return self.ways()

    @cached_property
    def broken(self) -> frozenset[str]:
        return frozenset(city for course in self.courses for city in course.broken)

    @cached_property
    def piles(self) -> list[list[str]]:
        """The cards that may be in each group."""
        versions = zip(*{course.piles for course in self.courses}, strict=True)
        return [sorted({card for cards in pile for card in cards}) for pile in versions]

    @cached_property
    def stock(self) -> Stock:
        """For a strand whose cubes are certain."""
        return next(iter(self.courses)).stock


@dataclass(eq=False)
class Turning:
    """Where a step leads, and by city the ways to a first draw or outbreak, counted just before."""

    strand: Strand
    draws: dict[str, Ways] = field(default_factory=dict)
    outbreaks: dict[str, Ways] = field(default_factory=dict)


class Strands:
    """Makes strands and their steps, each only once."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._strands: dict[frozenset[tuple[Course, int]], Strand] = {}
        self._turnings: dict[tuple[object, ...], Turning] = {}
        self._shuffled: dict[Strand, Strand] = {}

    def _strand(self, courses: Counter[Course]) -> Strand:
        return self._strands.setdefault(frozenset(courses.items()), Strand(courses))

    def start(self, state: State, color: str) -> Strand:
        def own(cards: Iterable[str]) -> tuple[str, ...]:
            return tuple(sorted(card for card in cards if color_of(card) == color))

        piles = tuple(own(group.cards) for group in state.infection_deck.groups)
        return self._strand(Counter([Course(Stock.of(state, color), piles, own(state.infection_discard))]))

    def shuffle(self, strand: Strand) -> Strand:
        if strand not in self._shuffled:
            courses = Counter[Course]()
            for course, orders in strand.courses.items():
                piles = (*course.piles, course.discard)
                courses[course._replace(piles=piles, discard=())] += orders
            self._shuffled[strand] = self._strand(courses)
        return self._shuffled[strand]

    def draw(self, strand: Strand, blow: Blow, pile: int, cards: frozenset[str]) -> Turning:
        """One of these cards comes from a group."""
        key = strand, blow, pile, cards
        if key not in self._turnings:
            turning, courses = Turning(strand), Counter[Course]()
            for course, orders in strand.courses.items():
                for card in filter(cards.__contains__, course.piles[pile]):
                    if card in CITIES and card not in course.drawn:
                        _add(turning.draws, card, course.marker, orders)
                    self._suffer(turning, courses, course.taking(card, pile), orders, blow.damage(course.stock, card))
            turning.strand = self._strand(courses)
            self._turnings[key] = turning
        return self._turnings[key]

    def strike(self, strand: Strand, cause: Blow | Damage) -> Turning:
        """Something happens that takes no card of this color."""
        key = strand, cause
        if key not in self._turnings:
            turning, courses = Turning(strand), Counter[Course]()
            for course, orders in strand.courses.items():
                stock, discard = course.stock, course.discard
                damage = cause.damage(stock, "", discard) if isinstance(cause, Blow) else cause
                self._suffer(turning, courses, course, orders, damage)
            turning.strand = self._strand(courses)
            self._turnings[key] = turning
        return self._turnings[key]

    def _suffer(self, turning: Turning, courses: Counter[Course], course: Course, orders: int, damage: Damage) -> None:
        marker, broken = course.marker, course.broken
        for city in damage.outbreaks:
            if city not in broken:
                _add(turning.outbreaks, city, marker, orders)
                broken |= {city}
            marker += damage.spaces
        if damage.stock and marker < self._room:
            after = Course(damage.stock, course.piles, course.discard, marker, broken, course.drawn)
            courses[after] += orders


def _add(ways: dict[str, Ways], city: str, marker: int, orders: int) -> None:
    if city not in ways:
        ways[city] = Ways()
    ways[city][marker] += orders
