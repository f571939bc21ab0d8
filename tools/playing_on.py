"""Groups who have played some turns of a seeded base game without the app, and catch up through We played on."""

import random
from itertools import chain, pairwise
from typing import NamedTuple

from companion.analysis.catching_up import outcome
from companion.demo.by_result import ResultPlayer
from companion.rules import Entry, State, apply
from companion.rules.model.cities import CITIES
from companion.rules.model.happenings import Outbreak
from companion.rules.play.game import Options
from tools import bot
from tools.invariants import BASE_ROLES

_DRAWS = ("draw", "bottom", "infect")
_DECK_EVENTS = ("event forecast", "event resilient-population", "event one-quiet-night")


class Gap(NamedTuple):
    """`entered` is what the app was told, `missed` what it was not, and `table` how the game stands after that."""

    entered: list[Entry]
    missed: list[Entry]
    table: State

    @property
    def cards(self):
        return sum(len(entry.args) for entry in self.missed if entry.verb in _DRAWS)

    @property
    def has_deck_event(self):
        return any(entry.verb in _DECK_EVENTS for entry in self.missed)

    def is_closed_in(self, state):
        def facts(state):
            return outcome(state), state.turn, state.steps, state.outbreaks, state.player_deck, state.infection_deck

        return facts(state) == facts(self.table)


def gaps(seed, turns):
    """Cut a game into runs of so many turns."""
    roles = random.Random(seed).sample(BASE_ROLES, 2 + seed % 3)
    entries, states = map(list, zip(*bot.play(Options(tuple(roles), boxes=("base",)), seed, 0), strict=True))
    starts = [n for n in range(1, len(states)) if states[n].turns > states[n - 1].turns and not states[n].result]
    for first, last in pairwise(starts[::turns]):
        yield Gap(entries[: first + 1], entries[first + 1 : last + 1], states[last])


class Remembering(ResultPlayer):
    def catch_up(self, gap):
        self.tap("menu", "played-on")
        self.go_on(gap.missed)
        self.tap("caught-up")


class Forgetting(ResultPlayer):
    """They know the missed turns' cards and outbreaks. All else they read off the table afterwards."""

    def catch_up(self, gap):
        self.tap("menu", "played-on")
        real = self.state
        for number, entry in enumerate(gap.missed):
            before, real = real, apply(real, entry)
            if entry.verb == "end":
                if not self.scanning:
                    self.tap("forgot")
            elif entry.verb in _DRAWS:
                self._name(entry, before, real)
            elif entry.verb == "intensify" and not self._is_implied(gap.missed[number:]):
                self.tap("do:intensify")
            while self.state.awaiting == "discard":
                seat = self.state.step.seat
                gone = [card for card in self.state.hands[seat] if card not in gap.table.hands[seat]]
                self.go_on([Entry("discard", (min(gone, key=real.hands[seat].__contains__),), seat)])
        self.tap("caught-up")
        self._recall(gap.table)

    def _is_implied(self, entries):
        """The app may ask for a discard that the table did not need."""
        return self._implied(entries) and apply(self.state, entries[0]).awaiting != "discard"

    def _name(self, entry, before, real):
        self._show_cards(entry)
        outbreaks = [CITIES[each.city].name for each in real.happenings if isinstance(each, Outbreak)]
        while self.user.sees("no"):
            self.tap("yes" if any(city in self.table.prompt().headline for city in outbreaks) else "no")
        if self.table.playing_on.is_stuck:
            self._take_cubes(self.state.cubes, before)
            self.tap("do:end")
            self._name(entry, before, real)

    def _take_cubes(self, cubes, table):
        for cube in cubes:
            if self._shown.cubes_at(*cube) > table.cubes_at(*cube):
                self._take(cube, self.state.cubes_at(*cube) - table.cubes_at(*cube))

    def _recall(self, table):
        while seat := self.table.playing_on.recalling:
            for color in table.diseases:
                if table.is_cured(color) and not self._shown.is_cured(color) and self._has_paid(seat, color, table):
                    self._choose_under("cure", color)
            for city in set(table.stations).difference(self._shown.stations):
                self._shortcut_to("add:build")
                self.tap_city(city)
            self._recall_cards(seat, table)
            here = table.pawns[seat]
            # They leave the cubes of another forgotten player's city to that player.
            left = {table.pawns[other] for other in self.table.playing_on.forgotten} - {here}
            cubes = [cube for cube in self.state.cubes if cube[0] not in left]
            self._take_cubes(sorted(cubes, key=lambda cube: cube[0] == here), table)
            for cube, number in table.cubes.items():
                for _ in range(number - self._shown.cubes_at(*cube) if cube[1] == CITIES[cube[0]].color else 0):
                    self._shortcut_to("add:cube")
                    self.tap_city(cube[0])
            if self._shown.pawns[seat] != here:
                self._stand_in(here)
            for other, city in table.pawns.items():
                if other not in self.table.playing_on.forgotten and self._shown.pawns[other] != city:
                    self._choose_under("pawn", other)
                    self.tap_city(city)
            self.tap("do:end")

    @property
    def _shown(self):
        return self._statement.way.after

    def _choose_under(self, key, word):
        self._shortcut_to(key)
        self.tap_if_offered(f"pick:{word}")

    def _has_paid(self, seat, color, table):
        def paid(seat):
            return sum(CITIES[card].color == color and not table.holder(card) for card in self.state.city_cards(seat))

        return seat == max(self.table.playing_on.forgotten, key=paid)

    def _recall_cards(self, seat, table):
        for card in filter(None, (*table.hands[seat], table.stored.get(seat))):
            if self._shown.holder(card) == seat:
                continue
            if self.state.holder(card) == seat:
                self.tap(f"pick:{card}")
            elif card in CITIES or card in self.state.player_discard:
                self._choose_under("add:take", card)
        for card in filter(None, (*chain(*self.state.hands.values()), *self.state.stored.values())):
            is_theirs = self.state.holder(card) == seat or card not in CITIES
            if is_theirs and self._shown.holder(card) not in (None, "", table.holder(card)):
                self._spend(card)
                self.tap_if_offered("cancel")
                if card in CITIES and table.holder(card):
                    self._choose_under("passed-on", table.holder(card))
