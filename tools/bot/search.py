"""A beam search for the best actions of one turn, on a model that is much quicker than the rules."""

from heapq import nlargest
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from companion.rules import Entry
from companion.rules.model.cities import CITIES, PURPLE, distances
from companion.rules.model.lab import SAMPLES
from companion.rules.model.state import MAX_STATIONS
from companion.rules.play.verb import VERBS
from tools.bot.lab import COLORS, ways_to_process
from tools.bot.values import COLOR_OF, Position, changed, passed, without

WIDTH = 5


class Plan(NamedTuple):
    worth: float
    entries: tuple[Entry, ...]
    position: Position
    actions_left: int
    gains: float
    """The gains from cubes and stations, which the position's worth leaves out."""


class Search:
    def __init__(self, values):
        self.values, self.state, self.seat, self.me = values, values.state, values.seat, values.me
        self.role, self.pawn_role = values.roles[self.me], self.state.roles[values.pawn].id
        self.has_pawn = self.seat == values.pawn
        self.others = [
            (at, seat, self.state.pawns[seat])
            for at, seat in enumerate(values.seats)
            if seat != self.seat and seat in self.state.pawns and self.has_pawn
        ]
        self.far_goals = list(dict.fromkeys(city for _, city, _ in values.goals[:6]))
        self.supply = tuple(self.state.supply.get(color, 0) for color in COLORS)

    def best(self, listed):
        """The best plan whose first entry is listed. The model may be wrong about the later ones."""
        values, listed = self.values, set(listed)
        best = Plan(values.of(values.start), (), values.start, self.state.actions_left, 0)
        beam = [best]
        while beam:
            found = {}
            for plan in beam:
                for entry, position, gain in self.steps(plan):
                    left = plan.actions_left - self.cost(plan, entry)
                    if left >= 0 and (plan.entries or entry in listed):
                        gains = plan.gains + gain
                        rival = found.get((position, left))
                        if not rival or rival.gains < gains:
                            worth = gains + values.of(position)
                            found[position, left] = Plan(worth, (*plan.entries, entry), position, left, gains)
            best = max((best, *found.values()), key=attrgetter("worth"))
            beam = nlargest(
                WIDTH, found.values(), key=lambda plan: plan.worth + values.weights.unspent_action * plan.actions_left
            )
            beam = [plan for plan in beam if plan.entries[-1].verb != "sequence"]
        return best

    def cost(self, plan, entry):
        if entry.verb in ("process", "characterize", "test", "sequence"):
            if not plan.entries:
                return VERBS[entry.verb].cost(self.state, entry)
            if plan.entries[-1].verb == "build":
                return 0
            return 1 if any(done.verb == entry.verb for done in plan.entries) else self._role_cost(entry)
        if entry.verb in ("give", "take", "consult", "treat"):
            return VERBS[entry.verb].cost(self.state, entry)
        return 1

    def _role_cost(self, entry):
        just_built = self.state.previous and self.state.previous.verb in ("build", "event government-grant")
        return 1 if just_built else VERBS[entry.verb].cost(self.state, entry)

    def may(self, plan, role, verb):
        """Whether the player has this role, and has not yet used its action of once a turn."""
        return self.role == role and verb not in self.state.marks and all(done.verb != verb for done in plan.entries)

    def entry(self, verb, *args, **options):
        return Entry(verb, args, self.seat, tuple(sorted(options.items())) if options else ())

    def spending(self, position, *cards):
        return position._replace(hands=changed(position.hands, self.me, without(position.hands[self.me], cards)))

    def steps(self, plan):
        """Yield each entry worth trying, the position after it, and its gain in cubes and stations."""
        position = plan.position
        if plan.actions_left:
            for entry, city, paid in self.moves(plan):
                yield entry, *self.arriving(Position(city, *paid[1:]))
        if self.has_pawn:
            yield from self.shares(plan)
            if plan.actions_left:
                yield from self.treatments(plan)
                yield from self.builds(position)
        if position.city in position.stations or not self.has_pawn:
            yield from self.cures(position)
            if position.lab:
                yield from self.lab_actions(position)

    def moves(self, plan):
        position, entry = plan.position, self.entry
        here, hand = position.city, position.hands[self.me]
        if self.role == "pilot":
            yield from ((entry("fly", city), city, position) for city, n in distances(here).items() if 0 < n <= 3)
            return
        yield from ((entry("drive", city), city, position) for city in CITIES[here].links)
        if here in position.stations:
            yield from ((entry("shuttle", city), city, position) for city in position.stations if city != here)
        far = [city for city in (*self.far_goals, *position.stations[:2]) if distances(here)[city] > 1]
        for card in hand:
            if card == here:
                paid = self.spending(position, card)
                yield from ((entry("charter", city), city, paid) for city in far)
            elif distances(here)[card] > 1:
                paid = position if self.role == "troubleshooter" else self.spending(position, card)
                yield entry("direct", card), card, paid
        if self.role == "dispatcher":
            for _, seat, city in self.others:
                if city != here:
                    yield entry("dispatch", self.seat, to=seat), city, position
        if hand and here in position.stations and self.may(plan, "operations-expert", "deploy"):
            card = self.values.best_discard(self.me, hand, position.uncured)
            yield from ((entry("deploy", city, card=card), city, self.spending(position, card)) for city in far)

    def arriving(self, position):
        gain = 0
        if self.pawn_role not in ("medic", "containment-specialist"):
            return position, gain
        for color in self.state.colors_at(position.city):
            if self.pawn_role == "medic":
                number = 0 if color in position.uncured else 3
            else:
                number = 1 if self.values.cubes_left(position, position.city, color) >= 2 else 0
            position, more = self.removing(position, position.city, color, number)
            gain += more
        return position, gain

    def removing(self, position, city, color, number):
        there = self.values.cubes_left(position, city, color)
        taken = range(there, max(0, there - number), -1)
        removed = tuple(sorted((*position.removed, *((city, color) for _ in taken))))
        return position._replace(removed=removed), sum(self.values.cube(city, color, n) for n in taken)

    def treatments(self, plan):
        position, here = plan.position, plan.position.city
        for city in (here, *CITIES[here].links) if self.role == "field-director" else (here,):
            for color in self.state.colors_at(city):
                if not self.values.cubes_left(position, city, color):
                    continue
                number = 3 if self.role == "medic" or color not in position.uncured else 1
                after, gain = self.removing(position, city, color, number)
                entry = self.entry("treat", color) if city == here else self.entry("treat", color, city=city)
                yield entry, after, gain
                for dish in SAMPLES if position.lab and self.state.supply[color] > 4 else ():
                    yield entry.with_option("dish", dish), after._replace(lab=after.lab.with_sample(dish, color)), gain
                samples = self.state.cubes_at(self.seat, color)
                if color in position.uncured and samples < 3 and self.may(plan, "field-operative", "sample"):
                    yield self.entry("sample", color), after, gain + 2 + 2 * samples

    def builds(self, position):
        here, free = position.city, self.role == "operations-expert"
        if here in position.stations or len(self.state.stations) >= MAX_STATIONS or self.role == "pilot":
            return
        if free or here in position.hands[self.me]:
            paid = position if free else self.spending(position, here)
            gain = self.values.station(position.stations, here) - 0.5
            yield self.entry("build"), paid._replace(stations=(*position.stations, here)), gain

    def shares(self, plan):
        position, me = plan.position, self.me
        here, hands = position.city, position.hands
        for at, seat, city in self.others:
            entries = []
            if city == here:
                for card in hands[me]:
                    if card == here or self.role == "researcher":
                        entries.append((self.entry("give", card, to=seat), me, at))
                for card in hands[at]:
                    if self.may(plan, "epidemiologist", "consult"):
                        entries.append((self.entry("consult", card, **{"from": seat}), at, me))
                    elif card == here or self.values.roles[at] == "researcher":
                        entries.append((self.entry("take", card, **{"from": seat}), at, me))
            if COLOR_OF[city] == COLOR_OF[here] and self.may(plan, "local-liaison", "liaise"):
                cards = [card for card in hands[me] if COLOR_OF[card] == COLOR_OF[here]]
                entries += [(self.entry("liaise", card, to=seat), me, at) for card in cards[:1]]
            for entry, giver, taker in entries:
                yield entry, position._replace(hands=passed(hands, giver, taker, entry.args[0])), -0.1
        if self.may(plan, "archivist", "retrieve") and here in self.state.player_discard and here not in hands[me]:
            yield self.entry("retrieve"), position._replace(hands=changed(hands, me, (*hands[me], here))), 0

    def cures(self, position):
        hand, lab = position.hands[self.me], position.lab
        for color, lack in self.values.lacks(self.me, hand, position.uncured).items():
            if not lack and (not lab or any(line.is_ready(color) for line in lab.lines)):
                cards = [card for card in hand if color in (PURPLE, COLOR_OF[card])]
                price = self.values.price(self.me, color)
                if color == PURPLE:
                    lacks = self.values.lacks(self.me, hand, position.uncured)
                    cards.sort(key=lambda card: -lacks.get(COLOR_OF[card], 9))
                    marked = [card for card in cards if card in self.values.purple_cities][: price.marked]
                    cards = [*marked, *without(cards, marked)]
                cards = sorted(cards[: price.cards], key=hand.index)
                yield self.entry("cure", color, *cards), self.curing(position, color, cards), 0

    def curing(self, position, color, cards):
        lab = position.lab
        if lab:
            lab = lab._replace(lines=tuple(line for line in lab.lines if line.color != color))
        return self.spending(position, *cards)._replace(uncured=without(position.uncured, (color,)), lab=lab)

    def lab_actions(self, position):
        lab, values = position.lab, self.values
        for source, target, keep, after in ways_to_process(lab, self.supply):
            entry = self.entry("process", source, target)
            yield entry.with_option("keep", keep) if keep else entry, position._replace(lab=after), 0
        free_vials = set(position.uncured) - {line.color for line in lab.lines}
        untested = [line for line in lab.lines if not line.tested]
        for line, card in product(untested, position.hands[self.me]):
            for color in (COLOR_OF[card], PURPLE) if card in values.purple_cities else (COLOR_OF[card],):
                if line.color == color:
                    yield from self.tests(self.spending(position, card), line, card)
                elif not line.color and color in line.vials and color in free_vials:
                    entry = self.entry("characterize", line.name, card)
                    if color == PURPLE:
                        entry = entry.with_option("as", PURPLE)
                    after = lab.with_line(line._replace(color=color, spots=line.spots_for(color), gray=0))
                    yield entry, self.spending(position, card)._replace(lab=after), 0
        # The dummy cube keeps the search from taking this for a position that it has already seen.
        yield (
            self.entry("sequence"),
            position._replace(removed=(*position.removed, ("", ""))),
            self.sequencing(position),
        )

    def tests(self, position, line, card):
        if not any(self.state.colors_at(line.name)) and line in self.values.start.lab.lines:
            return
        position = position._replace(lab=position.lab.with_line(line._replace(tested=True)))
        cubes = {city: self.values.cubes_left(position, city, line.color) for city in self.state.infected(line.color)}
        cities = [city for city, number in cubes.items() if number]
        if cities:
            city = max(cities, key=lambda city: self.values.cube(city, line.color, cubes[city]))
            yield self.entry("test", line.name, card, city), *self.removing(position, city, line.color, 1)
        else:
            yield self.entry("test", line.name, card), position, 0

    def sequencing(self, position):
        """What a new Sequence card is expected to gain."""
        lab, uncured = position.lab, position.uncured
        estimates = [self.values.line_actions(line, lab.dishes, uncured) for line in lab.lines]
        useful = {color for _, color in estimates if color and (color != PURPLE or len(uncured) == 1)}
        wanted = min(2, len(self.state.stations), max(1, len(set(uncured) - {PURPLE})))
        if len(useful) < wanted:
            saved = 3 if useful else 7
        else:
            saved = max(actions - 9.5 for actions, _ in estimates) / len(estimates)
        return self.values.weights.sequencing * saved - 0.1
