"""Seeded test players. `Bot` looks one entry ahead, which is quick but seldom wins; `expert.Expert` plans its turns."""

import random
from collections import Counter
from functools import cache, cached_property, lru_cache
from operator import mul

from companion.referee.dealer import Dealer
from companion.rules import Entry, apply, legal, new_game, openings
from companion.rules.actions.cure import price_of
from companion.rules.challenges.lab.bench import contents, sequence
from companion.rules.model.cities import CITIES, distances
from companion.rules.model.lab import DISHES
from companion.rules.play.verb import VERBS, Travel, own_pawn

# How much the bot favors each of the Bio-Terrorist's entries. Drawing ranks high, so that his hand fills up.
TERRORIST_WEIGHTS = {
    "bt draw": 2.5,
    "bt infect": 0.7,
    "bt sabotage": 9,
    "bt escape": 9,
    "bt drive": 0.8,
    "bt direct": 0.2,
    "bt end": 0.05,
}


def play(options, seed, whims=0.0, player=None):
    """Yield each entry of a whole game with the state after it. `whims` is the share of random decisions."""
    bot, entry, state = (player or Bot)(seed, whims), options.entry(), new_game()
    while True:
        state = apply(state, entry)
        yield entry, state
        if state.result:
            return
        entry = bot.choose(state)


@cache
def nearness(city):
    return {other: 0.7**links for other, links in distances(city).items()}


@lru_cache(maxsize=16)
def attractions(goals):
    """A function for the worth of standing in a city: the best goal, discounted by its distance."""
    cities, worths = [city for city, _ in goals], [worth for _, worth in goals]
    return cache(lambda city: max(map(mul, worths, map(nearness(city).get, cities)), default=0))


class QuickDealer(Dealer):
    """A dealer that deals the same cards, but caches each card's place."""

    def __init__(self, seed):
        super().__init__(seed)
        self._rank, self._order = cache(self._rank), cache(self._order)


class Bot:
    def __init__(self, seed, whims=0.0):
        self.random, self.dealer, self.whims = random.Random(seed), QuickDealer(str(seed)), whims

    def choose(self, state):
        return self.choose_among(state, legal(state), openings(state))

    def choose_among(self, state, listed, begun):
        entries = listed + [self.complete(state, opening) for opening in begun]
        assert entries, f"dead end while awaiting {state.awaiting}"
        if self.random.random() < self.whims:
            verb = self.random.choice(sorted({entry.verb for entry in entries}))
            return self.random.choice([entry for entry in entries if entry.verb == verb])
        return self.decide(state, entries)

    def decide(self, state, entries):
        if state.turn == "bt":
            return max(entries, key=lambda entry: TERRORIST_WEIGHTS.get(entry.verb, 0.5) * self.random.random())
        heuristic = Heuristic(state) if state.turns else None
        return max(entries, key=lambda entry: (heuristic.worth(entry) if heuristic else 0) + self.random.random() / 100)

    def complete(self, state, opening):
        cards = self.dealer.cards(state, opening)
        if VERBS[opening.verb].reorders:
            cards.sort(key=lambda card: sum(state.cubes_at(card, color) for color in state.diseases))
        return opening.with_args(*cards)


class CuriousBot(Bot):
    """It uses one of the `wanted` verbs whenever it can, so that a few games hold them all."""

    def __init__(self, seed, whims, wanted):
        super().__init__(seed, whims)
        self.wanted = wanted

    def decide(self, state, entries):
        return super().decide(state, [entry for entry in entries if entry.verb in self.wanted] or entries)


class Heuristic:
    """Rates single entries in one state."""

    def __init__(self, state):
        self.state = state
        self.lacks, self.card_worths = {}, {}

    def colors(self, seat):
        return [CITIES[card].color for card in self.state.city_cards(seat)]

    def lack(self, seat, color):
        if (seat, color) not in self.lacks:
            price = price_of(self.state, Entry("cure", (color,), seat))
            self.lacks[seat, color] = price.cards - self.colors(seat).count(color)
        return self.lacks[seat, color]

    def card_worth(self, seat, card):
        if (seat, card) not in self.card_worths:
            self.card_worths[seat, card] = self._card_worth(seat, card)
        return self.card_worths[seat, card]

    def _card_worth(self, seat, card):
        if card not in CITIES:
            return 3
        color = CITIES[card].color
        if self.state.is_cured(color) or self.lack(seat, color) < 0:
            return 0
        best = min(self.lack(other, color) for other in self.state.roles)
        return (9 if self.lack(seat, color) == best else 4) - self.lack(seat, color) / 2

    def helps(self, giver, taker, card):
        color = CITIES[card].color
        # On a tie, cards go only to the lower seat, so that they are not passed back and forth.
        margin = 1 if giver < taker else 0
        return not self.state.is_cured(color) and 0 < self.lack(taker, color) <= self.lack(giver, color) - margin

    @cached_property
    def goals(self):
        state, seat, goals = self.state, own_pawn(self.state.turn), Counter()
        for (city, color), cubes in state.cubes.items():
            if city in CITIES:
                goals[city] += (0.6, 2.2, 6)[cubes - 1] * (2 if state.supply[color] < 7 else 1)
        if any(self.lack(seat, color) <= 0 and not state.is_cured(color) for color in set(self.colors(seat))):
            goals.update(dict.fromkeys(state.stations, 40))
        if any(place in DISHES for place, _ in state.cubes):
            goals.update(dict.fromkeys(state.stations, 5))
        for other, city in state.pawns.items():
            for giver, taker in ((seat, other), (other, seat)) if other != seat else ():
                for card in state.city_cards(giver):
                    at_once = card == city or state.roles[giver].id == "researcher"
                    if (at_once or distances(city)[card] <= 3) and self.helps(giver, taker, card):
                        if at_once:
                            goals[city] += 6
                        else:
                            goals[card] += 3 / self.lack(taker, CITIES[card].color)
        return goals

    @cached_property
    def attraction(self):
        return attractions(tuple(self.goals.items()))

    def worth(self, entry):
        state, verb, seat = self.state, VERBS[entry.verb], entry.seat
        if entry.verb == "cure":
            return 100 - len(entry.args)
        if entry.verb == "discard":
            return -self.card_worth(seat, entry.args[0])
        if entry.verb in ("give", "take", "consult", "liaise"):
            giver, taker = entry.option("from", seat), entry.option("to", seat)
            return 20 if self.helps(giver, taker, entry.args[0]) else -9
        if entry.verb in ("characterize", "test", "process", "sequence", "place"):
            return self.lab_worth(entry)
        if entry.verb in ("treat", "sample"):
            cubes = state.cubes_at(entry.option("city", state.pawns[seat]), entry.args[0])
            return 2.5 * cubes + (0.5 if entry.option("dish") else 0)
        if entry.verb == "build":
            card = verb.card(state, entry)
            return self.station_worth(state.pawns[seat]) - (self.card_worth(seat, card) if card else 0)
        if isinstance(verb, Travel):
            (pawn, city), card = verb.trip(state, entry), verb.card(state, entry)
            if pawn != own_pawn(seat):
                return -9
            return (
                self.attraction(city)
                - self.attraction(state.pawns[pawn])
                - (self.card_worth(seat, card) + 0.5 if card else 0)
            )
        if entry.verb.startswith("event "):
            return self.event_worth(entry)
        fixed = {"capture": 15, "release": -9, "suppress": -1, "store": 2, "cdc draw": 0.4, "reassign": -1}
        return fixed.get(entry.verb, 0)

    def lab_worth(self, entry):
        state, active = self.state, {color for color in self.state.diseases if not self.state.is_cured(color)}
        useless = [
            name for name, line in state.lines.items() if active.isdisjoint(sequence(state, line.sequence).vials)
        ]
        if entry.verb == "sequence":
            return 6 if useless or len(state.lines) < min(2, len(state.stations)) else -2
        if entry.verb == "place":
            if entry.args[0] == "discard":
                return 0.5
            return 1 if entry.args[0] in useless or entry.args[0] not in state.lines else 0
        if entry.verb != "process":
            return 7
        after, target = apply(state, entry), entry.args[1]
        if after.result:
            return -99
        filled = target in state.lines and contents(after, target) != contents(state, target)
        return 2.5 + sum(state.supply.values()) - sum(after.supply.values()) + (5 if filled else 0)

    def station_worth(self, city):
        return 2 * (min((distances(city)[station] for station in self.state.stations), default=9) - 2)

    def event_worth(self, entry):
        state, name = self.state, entry.verb.removeprefix("event ")
        if name == "airlift":
            gain = self.attraction(entry.args[1]) - self.attraction(state.pawns[own_pawn(state.turn)]) - 6
            return gain if entry.args[0] == state.turn and state.actions_left else -9
        if name == "government-grant":
            return self.station_worth(entry.args[0]) + self.attraction(entry.args[0]) / 10 - 3
        if name == "resilient-population":
            return sum(state.cubes_at(entry.args[0], color) for color in state.diseases) - 2.5
        if name in ("forecast", "one-quiet-night", "commercial-travel-ban"):
            return 1 if state.awaiting == "infect" and not state.infection_discard else -5
        return len(entry.args) / 10 + 0.5
