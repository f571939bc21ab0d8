"""Playing a record by each turn's result, as a group would that looks at the screen after every tap."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.analysis.catching_up import Result, Way, can_be_stated, find, outcome
from companion.analysis.catching_up.result import Cube, is_hunted
from companion.demo import Unreachable
from companion.demo.player import Player
from companion.demo.user import User
from companion.record import format_entry
from companion.rules import Entry, Kind, State, apply
from companion.rules.challenges.lab.actions import LabAction, builder
from companion.rules.model.cities import CITIES, distances
from companion.rules.model.happenings import CubesRemoved
from companion.rules.model.level import Level
from companion.rules.play.engine import is_legal
from companion.rules.play.event import Event
from companion.rules.play.verb import VERBS, Action, Travel
from companion.table.result.statement import Statement
from companion.table.result.stating import ChoosingStation, ChoosingWay, Stating


class Stretch(NamedTuple):
    """Entries that follow each other in one actions step and make one result, with the state before and after each."""

    entries: list[Entry]
    states: list[State]
    is_last: bool
    """Whether the actions end after it."""

    @classmethod
    def at_start_of(cls, state: State, entries: Sequence[Entry]) -> "Stretch":
        """It ends before an entry that no result can express, and where the Bio-Terrorist is spotted."""
        made, states = [], [state]
        for entry in entries:
            if not can_be_stated(VERBS[entry.verb]):
                break
            made.append(entry)
            states.append(apply(states[-1], entry))
            if states[-1].result or any(each.kind == Kind.SIGHTING for each in states[-1].happenings):
                break
        # The screen asks for a discard that comes after the last action.
        while made and made[-1].verb == "discard":
            del made[-1], states[-1]
        return cls(made, states, [entry.verb for entry in entries[len(made) :][:1]] == ["end"])

    @property
    def passed(self) -> set[str]:
        steps = pairwise(self.states) if is_hunted(self.states[0]) else ()
        return {city for one, other in steps for seat, city in other.pawns.items() if city != one.pawns[seat]}

    def is_made_by(self, way: Way) -> bool:
        end = self.states[-1]
        keeps_powers = self.is_last or way.after.marks <= end.marks
        return outcome(way.after) == outcome(end) and way.passed == self.passed and keeps_powers


class ResultPlayer(Player):
    """At any other level, it plays as `Player` does."""

    def __init__(self, user: User, *, scanning: bool = True, on_step: Callable[[], None] = lambda: None) -> None:
        super().__init__(user, scanning=scanning, on_step=on_step)
        self._stretch: Stretch | None = None
        self.restated: set[tuple[int, str]] = set()
        """The turns whose result it took back, to enter an action by itself."""

    def go_on(self, entries: Sequence[Entry]) -> None:
        done = 0
        while done < len(entries):
            if not self._states_results(self.state) or self.table.draft:
                made = self._until_a_result(entries[done:])
                super().go_on(entries[done : done + made])
            else:
                made = self._checked(entries[done:])
            done += made

    def _states_results(self, state: State) -> bool:
        table = self.user.client.table
        by_result = state.level is Level.RESULTS or bool(table and table.playing_on.is_on)
        return by_result and state.awaiting == "action" and state.turn in state.roles and state.actions_left > 0

    def _until_a_result(self, entries: Sequence[Entry]) -> int:
        state = self.state
        for number, entry in enumerate(entries, 1):
            if self._states_results(state := apply(state, entry)) and entry.verb != "overrule":
                return number
        return len(entries)

    def _checked(self, entries: Sequence[Entry]) -> int:
        expected = self.state
        try:
            made = self._make_result(entries)
            made += self._follow_handover(entries[made - 1 :])
            for entry in entries[:made]:
                expected = apply(expected, entry)
            if _comparable(self.state) != _comparable(expected):
                raise Unreachable(self.user.client.notice or "the screens made something else of it")
        except Unreachable as fault:
            raise Unreachable(f"the result from '{format_entry(entries[0])}' on could not be made: {fault}") from None
        return made

    def _make_result(self, entries: Sequence[Entry]) -> int:
        """State one result and enter it with what follows it. Return how many entries that stands for."""
        self._accept_sequence_cards()
        self._pass_the_screen(to_terrorist=False)
        self._stretch = stretch = Stretch.at_start_of(self.state, entries)
        if stretch.entries:
            self.tap_if_offered("map")
            if not self._state(stretch):
                return self._one_by_one(entries)
        rest, last = entries[len(stretch.entries) :], stretch.states[-1]
        is_sighting = any(each.kind == Kind.SIGHTING for each in last.happenings)
        if stretch.entries and (is_sighting or last.awaiting != "action"):
            self.tap("do:end")
            return len(stretch.entries)
        if rest and rest[0].verb == "end":
            return len(stretch.entries) + self._end(rest)
        hands_over = bool(last.teams) and not last.actions_left
        if rest and isinstance(VERBS[rest[0].verb], Event) and is_legal(self.state, rest[0]) and not hands_over:
            self.tap_if_offered("map")
            return len(stretch.entries) + self._make(rest)
        if not stretch.entries:
            return self._single(rest)
        if rest and _is_in_the_lab(last, rest[0]):
            self.tap("lab")
        elif self.user.sees("more-choices"):
            self.tap("more-choices", "actions")
            self.tap_if_offered("cancel")
        return len(stretch.entries)

    def _end(self, entries: Sequence[Entry]) -> int:
        mode = self.table.unopened_mode
        assert isinstance(mode, Stating)
        draw = next((entry for entry in entries[1:2] if entry.verb == "draw"), None)
        if draw and self.scanning and mode.ends_with_a_card and all(map(self.state.player_deck.holds, draw.args)):
            self._show_cards(draw)
            return 2
        self.tap_if_offered("map")
        self.tap(*(["do:end"] if self.user.sees("do:end") else ["more-choices", "do:end"]))
        return 1

    def _single(self, entries: Sequence[Entry]) -> int:
        if entries[0].verb == "overrule" or not isinstance(VERBS[entries[0].verb], Action):
            return self._make(entries)
        if _is_in_the_lab(self.state, entries[0]):
            self._in_the_lab(entries[0])
        else:
            self.tap("more-choices", "actions")
            self._choose(entries[0])
        return 1

    def _one_by_one(self, entries: Sequence[Entry]) -> int:
        self.restated.add((self.state.turns, self.state.turn))
        while self._statement or self.table.opened:
            self.tap("undo")
        entry, verb = entries[0], VERBS[entries[0].verb]
        if not isinstance(verb, Event):
            return self._single(entries)
        self._stretch = Stretch.at_start_of(self.state, [entry])
        if not self._state(self._stretch):
            raise Unreachable("the event cannot be stated")
        self.tap("more-choices", "actions")
        self.tap_if_offered("cancel")
        return 1

    def after_input(self) -> None:
        super().after_input()
        mode = self.user.client.table and self.user.client.table.opened
        if isinstance(mode, ChoosingWay) and self._stretch:
            self.tap(f"way:{list(map(self._stretch.is_made_by, mode.ways)).index(True)}")
        elif isinstance(mode, ChoosingStation) and self._stretch:
            closed = Result.between(self._stretch.states[0], self._stretch.states[-1]).closed
            self.tap(f"pick:{min(closed - self._statement.result.closed)}")

    # Stating

    @property
    def _statement(self) -> Statement:
        mode = self.table.unopened_mode
        assert isinstance(mode, Stating)
        return mode.statement

    def _state(self, stretch: Stretch) -> bool:
        """Say what changed, in the order in which it happened. Return whether the screen then has it right."""
        start, end = stretch.states[0], stretch.states[-1]
        if start.hides(start.turn):
            self.tap_if_offered("peek")
        for entry, (before, after) in zip(stretch.entries, pairwise(stretch.states), strict=True):
            self._state_entry(entry, before, after)
        for seat, city in end.pawns.items():
            if seat != start.turn and city != start.pawns[seat] and self._shortcut_to("pawn"):
                self.tap_if_offered(f"pick:{seat}")
                self.tap_city(city)
        if not self._is_right(stretch):
            self._stand_in(end.pawns[start.turn])
        for cube, number in Result.between(start, end).cubes.items():
            if not self._is_right(stretch) and self._shown_gone(cube) < number:
                self._take(cube, number)
                self._stand_in(end.pawns[start.turn])
        for card in start.hands[start.turn]:
            if not (self._is_right(stretch) or end.holder(card) or card in self._statement.result.cards):
                self._spend(card)
        found = self._statement.found
        if not self._is_right(stretch) and any(map(stretch.is_made_by, found.ways[1 : ChoosingWay.MOST])):
            self.tap("more-choices", "ways")
        return self._is_right(stretch)

    def _is_right(self, stretch: Stretch) -> bool:
        found = self._statement.found
        if self._statement.lacks_a_moved_station:
            closed = Result.between(stretch.states[0], stretch.states[-1]).closed
            found = find(self._statement.state, found.result.then(Result(closed=closed)))
        likeliest = found.ways[: min(found.likeliest, ChoosingWay.MOST)]
        return not found.objection and any(map(stretch.is_made_by, likeliest))

    def _state_entry(self, entry: Entry, before: State, after: State) -> None:
        verb, seat, change = VERBS[entry.verb], before.turn, Result.between(before, after)
        here = before.pawns[seat]
        if isinstance(verb, Event) or entry.verb.startswith("bonus"):
            self._spend(verb.id if isinstance(verb, Event) else entry.args[0])
            if change.stations:
                self.tap_city(entry.args[0])
        elif entry.verb == "cure":
            self._cure(entry)
        elif isinstance(verb, Travel | type(VERBS["suppress"])):
            self._state_cost(entry, before, after)
        elif entry.verb not in ("treat", "sample", "discard"):
            self._state_by_button(entry, change, here)
        for each in after.happenings:
            # What a power takes is left for the app to find.
            if isinstance(each, CubesRemoved) and (not each.reason or entry.verb == "sample"):
                cube = each.city, each.color
                self._take(cube, self._statement.state.cubes_at(*cube) - after.cubes_at(*cube))
        for place, _ in change.samples:
            self.tap_if_offered("steps")
            self.tap_if_offered(f"sample:{place}")

    def _state_cost(self, entry: Entry, before: State, after: State) -> None:
        verb, seat = VERBS[entry.verb], before.turn
        assert isinstance(verb, Action) and self._stretch
        away = distances(self._statement.city)[after.pawns[seat]]
        # By touch, nobody need name the card of a flight that could not have been a drive.
        is_evident = entry.verb == "direct" and away > before.actions_left + 1 and not self.scanning
        if (card := verb.card(before, entry)) and not is_evident:
            self._spend(card)
        if self._stretch.passed and after.pawns[seat] != before.pawns[seat] and self._turns_aside(after):
            self._stand_in(after.pawns[seat])

    def _turns_aside(self, state: State) -> bool:
        """Whether the pawn's next drive takes it no further from where it was last said to be."""
        assert self._stretch
        states, links = self._stretch.states, distances(self._statement.city)
        later = states[[each is state for each in states].index(True) :]
        cities = list(dict.fromkeys(each.pawns[state.turn] for each in later))
        return len(cities) > 1 and links[cities[1]] <= links[cities[0]]

    def _state_by_button(self, entry: Entry, change: Result, here: str) -> None:
        statement, key = self._statement, f"add:{entry.verb}"
        if entry.verb == "build" and here in statement.way.after.stations:
            return
        if statement.way.after.pawns[statement.seat] != here:
            self._stand_in(here)
        if self.scanning and entry.verb in ("give", "take", "consult", "liaise") and entry.args[0] == here:
            self._spend(here)
            if self._statement.way.after.holder(here) == change.cards[here]:
                return
        if self._shortcut_to(key) and self.table.opened:
            card, place = next(iter(change.cards.items()))
            self.tap(next(filter(self.user.sees, [f"pick:{card} {place}"]), "cancel"))

    def _cure(self, entry: Entry) -> None:
        color, cards = entry.args[0], entry.args[1:]
        if self.scanning:
            self._show(*(f"player-{card}" for card in cards))
        if not self._statement.way.after.is_cured(color) and not self._shortcut_to(f"cure:{color}"):
            for card in () if self.scanning else cards:
                self._spend(card)

    def _spend(self, card: str) -> None:
        if self.scanning and self.state.holder(card):
            self._show(f"player-{card}")
        elif self.user.sees(f"pick:{card}"):
            self.tap(f"pick:{card}")
        elif card not in CITIES and (holder := self.state.holder(card)):
            self.tap("events")
            self.tap_if_offered(f"pick:{holder}")
            self.tap(f"verb:event {card}")

    def _shortcut_to(self, key: str) -> bool:
        """Tap a shortcut, in the tray or under More. Return False if the screen does not offer it."""
        if not any(choice.key == key for choice in self.table.prompt().extras):
            return False
        self.tap(*([key] if self.user.sees(key) else ["more-choices", key]))
        return True

    def _shown_gone(self, cube: Cube) -> int:
        return self._statement.state.cubes_at(*cube) - self._statement.way.after.cubes_at(*cube)

    def _take(self, cube: Cube, number: int) -> None:
        """Tap a city until so many cubes of this color are shown as gone from it."""
        statement = self._statement
        for _ in range(number + 1):
            if statement.gone(cube) >= number:
                return
            if statement.cube == cube and number > statement.gone(cube) + 1 and self._shortcut_to("cubes:all"):
                continue
            self.tap_city(cube[0])
            if statement.cube not in (None, cube):
                self._shortcut_to(f"instead:{cube[1]}")

    def _stand_in(self, city: str) -> None:
        statement = self._statement
        if statement.result.pawns.get(statement.seat) != city:
            gone = dict(statement.found.result.cubes)
            self.tap_city(city)
            if statement.found.result.cubes != gone:
                self._shortcut_to("cubes:0")


def _is_in_the_lab(state: State, entry: Entry) -> bool:
    """Whether the lab's own screen makes this entry. It belongs to whoever has a free lab action."""
    return isinstance(VERBS[entry.verb], LabAction) and entry.seat == (builder(state) or state.turn)


def _comparable(state: State) -> object:
    return outcome(state), state.turn, state.steps, state.player_deck, state.infection_deck
