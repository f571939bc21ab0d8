"""What cubes, cards, stations, the lab and a pawn's place are worth."""

from collections import Counter
from functools import cache, cached_property, lru_cache
from heapq import nlargest
from typing import NamedTuple

from companion.rules import Entry
from companion.rules.actions.cure import price_of
from companion.rules.model.cities import CITIES, COLORS, PURPLE, distances
from companion.rules.model.lab import SAMPLES
from companion.rules.play.verb import own_pawn
from tools.bot.lab import NO_CUBES, Lab, actions_to_fill, added, read_lab
from tools.bot.weights import IN_THE_LAB, ORDINARY

PROGRESS = (24, 15, 9, 5, 2, 0)
"""The worth of the best hand for a color, by the number of cards that it lacks."""
WORST_LINE = 16
"""The actions that a research line takes at worst."""
PER_LINK = 0.75
"""The share of a gain that is left after each link on the way to it."""

COLOR_OF = {name: city.color for name, city in CITIES.items()}


class Position(NamedTuple):
    """What the current player's actions can change."""

    city: str
    hands: tuple[tuple[str, ...], ...]
    """City cards only, by seat."""
    stations: tuple[str, ...]
    uncured: tuple[str, ...]
    lab: Lab | None
    removed: tuple[tuple[str, str], ...] = ()
    """The city and color of each cube that has left the map."""


@lru_cache(maxsize=4096)
def to_station(stations):
    return {city: min((distances(station)[city] for station in stations), default=9) for city in CITIES}


@lru_cache(maxsize=4096)
def trips_from(origin, stations):
    """The actions that it takes to each city without a card."""
    links, shuttle = distances(origin), to_station(stations)
    return {city: min(links[city], shuttle[origin] + 1 + shuttle[city]) for city in CITIES}


def without(hand, cards):
    return tuple([card for card in hand if card not in cards])


def changed(hands, at, hand):
    return (*hands[:at], hand, *hands[at + 1 :])


def passed(hands, giver, taker, card):
    return changed(changed(hands, giver, without(hands[giver], (card,))), taker, (*hands[taker], card))


class Values:
    """The judgment of one state, from the current player's side."""

    def __init__(self, state):
        self.state, self.seats = state, list(state.hands)
        self.seat = state.turn if state.turn in state.hands else self.seats[0]
        self.me, self.pawn = self.seats.index(self.seat), own_pawn(self.seat)
        self.roles = [state.roles[seat].id if seat in state.roles else "" for seat in self.seats]
        self.start = Position(
            state.pawns[self.pawn],
            tuple(tuple(state.city_cards(seat)) for seat in self.seats),
            tuple(state.stations_for(self.pawn)),
            tuple(color for color in state.diseases if not state.is_cured(color)),
            read_lab(state) if any(challenge.id == "lab" for challenge in state.challenges) else None,
        )
        self.weights = IN_THE_LAB if self.start.lab else ORDINARY
        self.purple_cities = set(state.infected(PURPLE))
        for name in ("price", "lacks", "cards", "cube", "lab", "goals_from", "places", "best_discard"):
            setattr(self, name, cache(getattr(self, name)))

    def of(self, position):
        """The worth of a position, apart from the cubes on the map and the stations."""
        worth = self.cards(position.hands, position.uncured) + self.outlook(position)
        return worth + self.lab(position.lab, position.uncured) if position.lab else worth

    def price(self, at, color):
        entry = Entry("cure", (color,), self.seats[at])
        if self.state.cubes_at(entry.seat, color) >= 3:
            entry = entry.with_option("samples", "3")
        return price_of(self.state, entry)

    def lacks(self, at, hand, uncured):
        """How many cards a hand lacks for each cure."""
        colors = [COLOR_OF[card] for card in hand]
        spare = [color for color in colors if color not in uncured]
        lacks = {}
        for color in uncured:
            price = self.price(at, color)
            if color == PURPLE:
                marked = self.purple_cities.intersection(hand)
                held = sum(
                    card in marked or COLOR_OF[card] in spare or colors.count(COLOR_OF[card]) <= 2 for card in hand
                )
                lack = max(price.cards - held, 2 * (price.marked - len(marked)))
            else:
                lack = price.cards - colors.count(color)
                if price.pairs:
                    lack -= sum(n // 2 for n in Counter(spare).values())
            lacks[color] = min(max(lack, 0), len(PROGRESS) - 1)
        return lacks

    @cached_property
    def importance(self):
        """How much each cure matters. Purple needs none if it can be cleared from the map."""
        purple = min(1, 0.2 + self.weights.purple_cure * self.on_the_map[PURPLE])
        return {color: purple if color == PURPLE else 1 for color in self.start.uncured}

    @cached_property
    def on_the_map(self):
        return Counter({color: sum(self.state.infected(color).values()) for color in self.state.diseases})

    @cached_property
    def card_worth(self):
        """A card is worth more when few of its color are left."""
        left = Counter(COLOR_OF.get(card) for card in self.state.player_deck.cards)
        left.update(COLOR_OF[card] for hand in self.start.hands for card in hand)
        return {color: self.weights.card + self.weights.scarce_card * max(0, 9 - left[color]) for color in COLORS}

    @cached_property
    def urgency(self):
        """Sets of cards count for more as the deck runs out, and among many players, who draw fewer by luck."""
        weights, drawn = self.weights, max(0, 1 - self.state.player_deck.size / 50)
        return weights.progress * (1 + weights.late_progress * drawn) * (1 + weights.per_player * (len(self.seats) - 2))

    @cached_property
    def limits(self):
        return [self.state.hand_limit(seat) for seat in self.seats]

    def cards(self, hands, uncured):
        for at, hand in enumerate(hands):
            if len(hand) > self.limits[at]:
                return self.cards(changed(hands, at, without(hand, (self.best_discard(at, hand, uncured),))), uncured)
        lacks = [self.lacks(at, hand, uncured) for at, hand in enumerate(hands)]
        worth, share = 0, self.urgency
        for color, weight in self.importance.items():
            if color in uncured:
                best, second, *_ = sorted([lack[color] for lack in lacks])
                worth += weight * (share * (PROGRESS[best] + 0.15 * PROGRESS[second]))
            else:
                worth += weight * (self.weights.cure + share * PROGRESS[0]) + 5 * self.card_worth.get(color, 0)
        if not uncured or (uncured == (PURPLE,) and not self.purple_cities):
            worth += 1000
        by_color = {color: self.card_worth[color] if color in uncured else self.weights.spare_card for color in COLORS}
        return worth + sum([by_color[COLOR_OF[card]] for hand in hands for card in hand])

    def best_discard(self, at, hand, uncured):
        lacks = self.lacks(at, hand, uncured)
        needed = self.purple_cities if PURPLE in uncured else ()
        return max(hand, key=lambda card: lacks.get(COLOR_OF[card], 9) - (1.5 if card in needed else 0))

    @cached_property
    def chances(self):
        """Roughly how likely each city is to be infected within a round."""
        state, deck, turns = self.state, self.state.player_deck, self.weights.turns_ahead
        draws = state.infection_rate * turns
        left, pending = deck.top_pile() or (12, True)
        epidemic = (
            min(1, 2 * turns / max(1, left) if pending else max(0, 2 * turns - left) / 12) if deck.epidemics else 0
        )
        again = epidemic * min(1, 0.7 * draws / (len(state.infection_discard) + 3))
        later = self.weights.later_infection if deck.epidemics else 0
        chances = dict.fromkeys(state.infection_discard, again + later)
        for group in state.infection_deck.groups:
            chance = max(0, min(1, draws / len(group.cards))) * (1 - epidemic / 3)
            if group is not state.infection_deck.groups[-1]:
                chance = max(chance, later)
            chances.update(dict.fromkeys(group.cards, chance))
            draws -= group.size
        return chances

    def cube(self, city, color, number):
        """The gain in taking one cube from a city that has this number."""
        state, weights, chance = self.state, self.weights, self.chances.get(city, 0)
        danger = (0.7, 0.8, 0.9, 1.1, 1.4, 1.9, 2.7, 4)[min(state.outbreaks, 7)]
        gain = (
            weights.cube + weights.low_supply * max(0, min(11, 6 + self.on_the_map[color]) - state.supply[color]) ** 2
        )
        if number == 3:
            chained = sum(state.cubes_at(other, color) == 3 for other in CITIES[city].links)
            spread = 0.6 + 0.1 * len(CITIES[city].links) + 0.5 * chained
            gain += danger * (weights.third_cube + weights.outbreak * chance) * spread
        else:
            gain += danger * weights.second_cube * (0.1 + chance if number == 2 else 0.15 * chance)
        if color not in self.start.uncured:
            gain += weights.eradication / max(1, self.on_the_map[color])
        if state.player_deck.size < 8 and state.outbreaks < 6 and state.supply[color] > 4:
            gain *= 0.4
        if color == PURPLE and PURPLE in self.start.uncured:
            others = len(self.start.uncured) - 1
            gain += weights.purple_cube * (16, 4, 2, 1, 1)[others]
        return gain

    def cubes_left(self, position, city, color):
        return self.state.cubes.get((city, color), 0) - position.removed.count((city, color))

    def station(self, stations, city):
        saved = sum(to_station(stations).values()) - sum(to_station((*stations, city)).values())
        return self.weights.station * saved * min(1, self.state.player_deck.size / 35)

    def line_actions(self, line, dishes, uncured):
        """The actions that a line still takes, and the color that it is best used for."""
        options = []
        for color in [line.color] if line.color else line.vials:
            if color in uncured:
                steps = actions_to_fill(line.spots_for(color), dishes)
                if not line.color:
                    steps += 1
                if not line.tested:
                    steps += 1
                cards = self.weights.cards_short * self.cards_short[color] + 6 * (1 - self.importance[color])
                steps += self.weights.big_sequence * max(0, sum(line.spots) + line.gray - 6)
                options.append((steps + cards, color))
        return min(options, default=(WORST_LINE, ""))

    @cached_property
    def cards_short(self):
        hands, uncured = self.start.hands, self.start.uncured
        return {c: min(self.lacks(at, hand, uncured)[c] for at, hand in enumerate(hands)) for c in uncured}

    def lab(self, lab, uncured):
        worth, weight, later = 0, 1, set(uncured) - {PURPLE}
        for actions, color in sorted(self.line_actions(line, lab.dishes, uncured) for line in lab.lines):
            if color in later or color == PURPLE:
                worth += weight * max(0, WORST_LINE - actions)
                weight = self.weights.second_line
                later.discard(color)
        for color in sorted(later):
            worth += self.weights.later_line * (7 - actions_to_fill(added(NO_CUBES, color, 5), lab.dishes))
        worth += WORST_LINE * (len(self.start.uncured) - len(uncured))
        mixed = sum(n - 1 for dish in SAMPLES for n in sorted(lab.cubes_in(dish))[:-1] if n)
        waste = self.weights.mixed_samples * mixed + 0.1 * sum(map(sum, lab.dishes))
        # Characterizing and testing each cost a card. This bonus keeps that cost from putting the bot off them.
        cards_played = sum(
            (self.weights.characterized if line.color else 0) + (self.weights.tested if line.tested else 0)
            for line in lab.lines
        )
        return self.weights.lab_action * worth + cards_played - waste

    @cached_property
    def goals(self):
        """What there is to gain in other cities: the gain, the city, and the color of a cube or a card to pass."""
        start, role, goals = self.start, self.roles[self.seats.index(self.pawn)], []
        sample_gains = dict.fromkeys(self.state.diseases, 0)
        for color in sample_gains if start.lab else ():
            best = max(self.lab(start.lab.with_sample(dish, color), start.uncured) for dish in SAMPLES)
            sample_gains[color] = self.weights.sample_trip * max(0, best - self.lab(start.lab, start.uncured))
        for (city, color), number in self.state.cubes.items():
            if city in CITIES:
                gains = [self.cube(city, color, n) for n in range(number, 0, -1)]
                at_once = role == "medic" or color not in start.uncured
                gain = gains[0] + sum(gains[1:]) * (1 if at_once else 0.4) + sample_gains[color]
                goals.append(
                    (self.weights.next_turn * gain / (1 + self.weights.crowding * self.covered(city)), city, color)
                )
        return nlargest(14, (*goals, *self._meetings()))

    def covered(self, city):
        """How near the nearest other pawn is, from 0 to 1."""
        others = [there for seat, there in self.state.pawns.items() if seat != self.pawn]
        return max((PER_LINK ** trips_from(there, self.start.stations)[city] for there in others), default=0)

    def _meetings(self):
        state, start, me = self.state, self.start, self.me
        now = self.cards(start.hands, start.uncured)
        for other, seat in enumerate(self.seats):
            if other == me or seat not in state.pawns or self.seat not in state.pawns:
                continue
            there = state.pawns[seat]
            for giver, taker in ((me, other), (other, me)):
                anywhere = self.roles[giver] == "researcher" or self.roles[taker] == "epidemiologist"
                for card in start.hands[giver]:
                    if COLOR_OF[card] not in start.uncured:
                        continue
                    gain = self.cards(passed(start.hands, giver, taker, card), start.uncured) - now
                    if gain > 1:
                        trip = trips_from(there, start.stations)[card]
                        yield (
                            self.weights.meeting * gain * (1, 1, 0.9, 0.75, self.weights.far_meeting)[min(trip, 4)],
                            card,
                            card,
                        )
                        if anywhere:
                            yield self.weights.meeting * gain, there, card

    def goals_from(self, origin):
        trips, goals = trips_from(origin, self.start.stations), []
        for gain, city, what in self.goals:
            # A meeting can take place before the next turn only if the pawn already waits there.
            waiting = 0.6 if what in CITIES and trips[city] else 1
            goals.append((gain * waiting * PER_LINK ** trips[city], city, what))
        return sorted(goals, reverse=True)

    def places(self, city):
        """The worth of standing in a city: the work in its region, and what a Quarantine Specialist prevents."""
        worth = self.weights.region * sum([gain for gain, _, what in self.goals_from(city) if what not in CITIES])
        if self.roles[self.seats.index(self.pawn)] != "quarantine-specialist":
            return worth
        return worth + self.weights.quarantine * sum(
            self.chances.get(near, 0) * (0.4, 0.6, 1.2, 4)[self.state.cubes_at(near, COLOR_OF[near])]
            for near in (city, *CITIES[city].links)
        )

    def outlook(self, position):
        """What the pawn's place promises for the next turn."""
        hand, worth, share = position.hands[self.me], self.places(position.city), 1
        for gain, city, what in self.goals_from(position.city):
            if what in CITIES:
                still_open = (what in hand) == (what in self.start.hands[self.me])
            else:
                still_open = (city, what) not in position.removed
            if still_open:
                worth += share * gain
                if share < 1:
                    break
                share = 0.3
        away = to_station(position.stations)[position.city]
        for at in {self.me, self.seats.index(self.pawn)}:
            lacks = self.lacks(at, position.hands[at], position.uncured)
            for color, lack in lacks.items():
                if lack <= 1 and (not position.lab or any(line.color == color for line in position.lab.lines)):
                    worth += (
                        self.weights.way_to_cure
                        * self.importance[color]
                        * (0.25 if lack else 1)
                        * max(0, 8 - 0.8 * away - (2 if away > 3 else 0))
                    )
        if position.lab:
            full_dishes = sum(cubes != NO_CUBES for cubes in position.lab.dishes)
            worth += self.weights.near_lab * (1 if full_dishes else 0.5) * PER_LINK**away
        return worth
