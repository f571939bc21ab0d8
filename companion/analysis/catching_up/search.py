"""A best-first search over the rules' own entries. Every step is judged and carried out by `apply`."""

from collections.abc import Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from companion.analysis.catching_up.remaining import Remaining, is_open, keeps_flight_cards
from companion.analysis.catching_up.result import (
    BOXED,
    GONE,
    STORED,
    Result,
    can_be_stated,
    is_hunted,
    moved_cards,
    outcome,
)
from companion.rules import Entry, Refusal, State, apply
from companion.rules.challenges.lab.actions import builder
from companion.rules.challenges.team.bonus import BonusAction
from companion.rules.events.borrowed_time import BorrowedTime
from companion.rules.model.cities import CITIES
from companion.rules.play.event import EVENTS, Event
from companion.rules.play.verb import VERBS, Action, Travel, Verb

MOST_GUESSED_CARDS = 2
_EFFORT_FOR_OTHER_WAYS = 4000
"""How long the search goes on once it has a way."""
_EFFORT_OF_A_STEP = 10
"""Carrying out an entry takes about this many times as long as weighing one."""
_TO_ANY_CITY = ("charter", "deploy", "event airlift", "bonus-move")


class Way(NamedTuple):
    entries: tuple[Entry, ...]
    after: State
    actions: int = 0
    moved: frozenset[str] = frozenset()
    """The cards that have changed place, even if they came back."""
    passed: frozenset[str] = frozenset()
    """The cities that pawns have entered, if the Bio-Terrorist is hidden."""
    guessed: int = 0
    """How many cards it uses that the result does not name, besides those for a cure."""
    needless: int = 0
    """How many cards it spends on a flight to a linked city."""


class Search:
    """With `loose`, a way may use cards and pawns that the result omits. `effort` is the most that it may take."""

    def __init__(self, start: State, result: Result, effort: int, *, loose: bool = False) -> None:
        self.start, self.result, self.effort, self.loose = start, result, effort, loose
        self.hunted = is_hunted(start)
        self.verbs = [verb for verb in VERBS.values() if can_be_stated(verb) and self._may_be_used(verb)]
        self.ways: dict[Hashable, Way] = {}
        self.closest: Remaining | None = None
        """What was left to do at the point that came nearest to the result."""
        self._most_actions: int | None = None
        self._queue: list[tuple[int, int, int, Way, Entry]] = []
        self._order = count()
        self._cheapest: dict[Hashable, int] = {}

    def _may_be_used(self, verb: Verb) -> bool:
        if isinstance(verb, Event):
            return verb.id in self.result.cards
        return not isinstance(verb, Action) or verb.open_to(self.start, self.start.turn)

    def run(self) -> list[Way]:
        """Return the best way to each outcome that was found."""
        self._visit(Way((), self.start))
        while self._queue and self.effort > 0:
            _, _, fewest, way, entry = heappop(self._queue)
            if self._most_actions is None or fewest <= self._most_actions:
                self.effort -= _EFFORT_OF_A_STEP
                if longer := self._extended(way, entry):
                    self._visit(longer)
        return list(self.ways.values())

    def _extended(self, way: Way, entry: Entry) -> Way | None:
        state, verb = way.after, VERBS[entry.verb]
        try:
            after = apply(state, entry)
        except Refusal:
            return None
        moved = moved_cards(state, after)
        guessed = way.guessed
        if entry.verb != "cure":
            guessed += len(moved.difference(self.result.cards, way.moved))
        if guessed > MOST_GUESSED_CARDS:
            return None
        passed, needless = way.passed, way.needless
        if self.hunted:
            passed = passed.union(city for pawn, city in after.pawns.items() if city != state.pawns[pawn])
        if moved and isinstance(verb, Travel):
            pawn, city = verb.trip(state, entry)
            needless += city in CITIES[state.pawns[pawn]].links
        actions = way.actions + _cost(state, entry)
        return Way((*way.entries, entry), after, actions, way.moved | moved, passed, guessed, needless)

    def _visit(self, way: Way) -> None:
        state = way.after
        key = _position(way)
        if self._cheapest.get(key, way.actions + way.needless + 1) <= way.actions + way.needless:
            return
        self._cheapest[key] = way.actions + way.needless
        left = Remaining(self.start, self.result, state, way.moved, way.passed, loose=self.loose)
        if not self.closest or left.tasks < self.closest.tasks:
            self.closest = left
        if left.is_nothing:
            self._keep(way)
            if not way.guessed:
                return
        if not state.result:
            self._queue_steps(way, left)

    def _keep(self, way: Way) -> None:
        if way.moved <= self.result.cards.keys() or not self.result.cards:
            self.effort = min(self.effort, _EFFORT_FOR_OTHER_WAYS)
        key = outcome(way.after), way.passed
        if key not in self.ways or _thrift(way) < _thrift(self.ways[key]):
            self.ways[key] = way
        if self._leaves_nothing_open(way) and (self._most_actions is None or way.actions < self._most_actions):
            self._most_actions = way.actions

    def _leaves_nothing_open(self, way: Way) -> bool:
        """Return whether a longer way could only lead to the same outcome, or to a less likely one."""
        reached, result = Result.between(self.start, way.after), self.result
        if reached.cubes != result.cubes or reached.samples != result.samples or way.moved != result.cards.keys():
            return False
        return not any(place == GONE and card in CITIES for card, place in result.cards.items())

    def _queue_steps(self, way: Way, left: Remaining) -> None:
        state = way.after
        room = state.actions_left + self._actions_to_come(left)
        from_here = left.fewest_actions(state.pawns)
        if from_here > room:
            return
        narrowed = self._narrowed(left)
        displaced = sum(
            state.holder(card) != self.start.holder(card) for card in way.moved.difference(self.result.cards)
        )
        # Nothing is lost by playing Borrowed Time before all else.
        urgent = BorrowedTime.id in left.cards and state.holder(BorrowedTime.id) and state.awaiting == "action"
        for verb in [EVENTS[BorrowedTime.id]] if urgent else self.verbs:
            for entry in self._entries(verb, left, narrowed):
                self.effort -= 1
                cost, pawns = _cost(state, entry), state.pawns
                needed = max(cost, from_here)
                if trip := _trip(state, entry):
                    pawn, city = trip
                    if not self._may_travel(entry, left, pawn, city):
                        continue
                    pawns = {**pawns, pawn: city, entry.option("passenger", pawn): city}
                    needed = cost + left.fewest_actions(pawns)
                if needed <= room:
                    # Favoring the entries that get something done leads to a first way sooner.
                    tasks = left.tasks + displaced - self._tasks_done(entry, left)
                    fewest = way.actions + needed
                    promise = fewest + 2 * tasks + left.disorder(pawns)
                    heappush(self._queue, (promise, -next(self._order), fewest, way, entry))

    def _tasks_done(self, entry: Entry, left: Remaining) -> int:
        """Guess how many of the tasks an entry does. It is negative if the entry probably does harm."""
        verb = VERBS[entry.verb]
        if entry.verb == "cure":
            return sum(1 if card in self.result.cards else -1 for card in entry.args[1:]) if self.result.cards else 1
        if not isinstance(verb, Travel):
            return 1 if entry.verb not in _TO_ANY_CITY or entry.args[-1] in left.goals else -1
        if not (card := verb.card(left.state, entry)):
            return 0
        return 1 if card in left.cards and CITIES[card].color not in left.cures else -1

    def _actions_to_come(self, left: Remaining) -> int:
        """Return the most actions that the cards still to be played could add."""
        state, more = left.state, 0
        for card in left.cards:
            if card == BorrowedTime.id:
                more += 4 if is_open(state, "store") else 2
            elif state.card_values.get((card, "effect")) == "extra-actions":
                more += int(state.card_values.get((card, "amount"), 1))
        return more

    def _may_travel(self, entry: Entry, left: Remaining, pawn: str, city: str) -> bool:
        if pawn not in left.movers or entry.option("passenger", pawn) not in left.movers:
            return False
        # Nothing says where such a flight would go while the pawn's city is left open.
        if pawn in left.ends or entry.verb not in _TO_ANY_CITY:
            return True
        return city in left.stops or (bool(left.cures) and city in left.state.stations_for(pawn))

    def _entries(self, verb: Verb, left: Remaining, narrowed: State) -> Iterator[Entry]:
        """Yield the entries of a verb that could serve the result. Some may be illegal."""
        state = left.state
        for seat in verb.seats(state):
            for candidate in self._candidates(verb, seat, left, narrowed):
                for entry in (candidate, *verb.variants(state, candidate)):
                    if self._has_fitting_options(entry, left):
                        yield entry

    def _has_fitting_options(self, entry: Entry, left: Remaining) -> bool:
        if dish := entry.option("dish"):
            return (dish, entry.args[0]) in left.samples
        moved_station, closed = entry.option("from"), self.result.closed
        is_settled = len(closed) >= max(len(self.result.stations), 1)
        return not is_settled or moved_station in closed or moved_station not in self.start.stations

    def _candidates(self, verb: Verb, seat: str, left: Remaining, narrowed: State) -> Iterable[Entry]:
        state, result = left.state, self.result
        if verb.name == "cure":
            cures = verb.candidates(state, seat) if left.cures or left.cards else ()
            return [each for each in cures if each.args[0] in left.cures or set(each.args[1:]) <= result.cards.keys()]
        if verb.name == "build":
            city = state.pawns[seat]
            return verb.candidates(state, seat) if city in left.stations or result.cards.get(city) == GONE else ()
        if verb.name == "event government-grant":
            return [each for each in verb.candidates(state, seat) if each.args[0] in left.stations]
        if verb.name == "store":
            return [each for each in verb.candidates(state, seat) if result.cards.get(each.args[0]) in (STORED, BOXED)]
        if verb.name == "discard" and state.awaiting == "discard" and not state.hides(seat):
            # The hand limit takes a card whether or not one was named.
            return verb.candidates(state, seat)
        if verb.name == "capture":
            return verb.candidates(state, seat) if left.capture else ()
        if verb.name == "sample" and not (left.samples or left.cures or left.cards):
            return ()
        if verb.name == "direct" and keeps_flight_cards(state):
            return verb.candidates(state, seat)
        if isinstance(verb, BonusAction):
            return [each for each in verb.candidates(narrowed, seat) if each.args[0] in result.cards]
        return verb.candidates(narrowed, seat)

    def _narrowed(self, left: Remaining) -> State:
        """Return the state with only the cubes and cards that may be touched, so that a verb lists no others."""
        state, cards = left.state.copy(), self.result.cards
        state.cubes = left.cubes
        state.hands = {
            seat: hand if self._may_guess_from(seat) else tuple(filter(cards.get, hand))
            for seat, hand in state.hands.items()
        }
        if not self.loose:
            state.player_discard = tuple(filter(cards.get, state.player_discard))
        return state

    def _may_guess_from(self, seat: str) -> bool:
        """A guess is shown to the table, so it never comes from another player's hidden hand."""
        return self.loose and (seat == self.start.turn or not self.start.hides(seat))


def _cost(state: State, entry: Entry) -> int:
    verb = VERBS[entry.verb]
    return verb.cost(state, entry) if isinstance(verb, Action) else 0


def _trip(state: State, entry: Entry) -> tuple[str, str] | None:
    """Return the pawn that an entry moves, and where to."""
    verb = VERBS[entry.verb]
    if isinstance(verb, Travel):
        return verb.trip(state, entry)
    return (entry.args[-2], entry.args[-1]) if entry.verb in _TO_ANY_CITY else None


def _position(way: Way) -> Hashable:
    state, last = way.after, way.entries[-1].verb if way.entries else ""
    return (
        *state.pawns.values(),
        *state.hands.values(),
        *state.cubes.items(),
        *state.stored.values(),
        *state.diseases.values(),
        state.stations,
        state.marks,
        state.effects,
        state.terrorist,
        len(state.player_removed),
        way.moved,
        way.passed,
        last == "cure",
        builder(state) if state.lab else "",
    )


def _thrift(way: Way) -> tuple[int, ...]:
    """Of two ways to one outcome, the better leaves more for the rest of the turn."""
    state = way.after
    return way.guessed, -state.actions_left, way.needless, not (state.lab and builder(state)), len(way.entries)
