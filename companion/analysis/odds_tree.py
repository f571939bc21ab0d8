"""Every way that a turn can end, branching only on the color of each card.

Given those colors, the diseases are independent but for the outbreak marker, so a branch holds one
strand for each. Purple rides on the other colors' cards: cards that differ in what they do to it
get branches of their own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import prod
from typing import NamedTuple

from companion.analysis.odds_script import Cue, Script
from companion.analysis.odds_strands import Blow, Damage, Strand, Strands, Turning, Ways
from companion.rules.challenges.virulent_strain import ChoosingStrain, _leaders
from companion.rules.cities import CITIES, PURPLE
from companion.rules.epidemic import Intensifying
from companion.rules.infection import BottomCard, TakesInfectionCard
from companion.rules.state import MAX_CUBES, MAX_OUTBREAKS, RATE_TRACK, Over, State
from companion.rules.turn import Drawing

MOST_WORK = 10_000
"""The branches that a game with purple or a Virulent Strain may have before they are thinned."""
THINNED_WORK = 3_000
"""The most that are then left for one step."""
MOST_CARDS = max(RATE_TRACK) + 7
"""After the last shuffle: the rate, Rate Effect, and bottom cards for 2 Mutations and 2 events."""

Kinds = list[tuple[frozenset[str], Damage | None]]


class Pile(NamedTuple):
    number: int
    cards: int
    missing: int
    """How many of the cards, nobody knows which, are really elsewhere."""


class Deck(NamedTuple):
    """The infection cards by their numbers alone."""

    piles: tuple[Pile, ...]
    discards: int
    shuffles: int

    def taking(self, at: int) -> "Deck":
        piles, (number, cards, missing) = list(self.piles), self.piles[at]
        piles[at : at + 1] = [Pile(number, cards - 1, missing)] if cards - 1 > missing else []
        return Deck(tuple(piles), self.discards + 1, self.shuffles)


class Branch(NamedTuple):
    cue: Cue
    deck: Deck
    strands: tuple[Strand, ...]


class Tree:
    def __init__(self, state: State) -> None:
        self.epidemic = self.loss = 0.0
        self.infected: dict[str, float] = defaultdict(float)
        self.outbreak: dict[str, float] = defaultdict(float)
        self.exact = self.known = True
        self._guessed = {number for number, group in enumerate(state.infection_deck.groups) if group.guessed}
        self._state, self._script, self._budget = state, Script(state), MOST_WORK
        self._plain = state.player_deck.plain and PURPLE not in state.diseases
        self._room = max(MAX_OUTBREAKS - state.outbreaks, 1)
        self._strands, self._colors = Strands(self._room), ["", *state.diseases]
        self._purple = self._colors.index(PURPLE) if PURPLE in self._colors else None
        self._kinds: dict[tuple[object, ...], Kinds] = {}
        self._alive: dict[tuple[Strand, ...], list[float]] = {}
        self._reached: dict[Turning, list[float]] = {}
        self._grow()

    def _grow(self) -> None:
        state, groups = self._state, self._state.infection_deck.groups
        piles = (Pile(n, len(g.cards), g.hidden + g.strays) for n, g in enumerate(groups))
        deck = Deck(
            tuple(pile for pile in piles if pile.cards > pile.missing), len(state.infection_discard), len(groups)
        )
        strands = tuple(self._strands.start(state, color) for color in self._colors)
        level, survival = {Branch(self._script.start, deck, strands): 1.0}, 0.0
        while level:
            following: dict[Branch, float] = defaultdict(float)
            for branch, weight in level.items():
                for child, share in self._children(branch, weight):
                    if not all(strand.courses for strand in child.strands):
                        continue
                    if not isinstance(child.cue.step, Over):
                        following[child] += share
                    elif child.cue.state.result in (None, "win"):
                        survival += share * self._within(child.strands)[0]
            level = self._thin(following)
        self.loss = 1 - survival
        for turning, alive in self._reached.items():
            for odds, firsts in ((self.infected, turning.draws), (self.outbreak, turning.outbreaks)):
                for city, ways in firsts.items():
                    odds[city] += _chance(ways, alive)

    def _children(self, branch: Branch, weight: float) -> Iterator[tuple[Branch, float]]:
        (cue, deck, strands), script = branch, self._script
        if isinstance(cue.step, TakesInfectionCard) and deck.piles:
            yield from self._cards(branch, weight)
        elif isinstance(cue.step, TakesInfectionCard):
            ended = Cue(State(steps=[Over()]), cue.epidemic)
            yield self._shuffled(branch) if deck.discards else branch._replace(cue=ended), weight
        elif isinstance(cue.step, Intensifying):
            yield self._shuffled(branch)._replace(cue=script.after(cue)), weight
        elif isinstance(cue.step, Drawing):
            for drawn, chance in script.draws(cue):
                if drawn.epidemic and not cue.epidemic:
                    self.epidemic += weight * chance * self._within(strands)[0]
                yield branch._replace(cue=drawn), weight * chance
        elif isinstance(cue.step, ChoosingStrain):
            board = cue.state.copy()
            stocks = (strand.stock for strand in strands)
            board.cubes = {(city, stock.color): n for stock in stocks for city, n in stock.cubes}
            tied = _leaders(board)
            for color in tied:
                yield branch._replace(cue=script.after(cue, color)), weight / len(tied)
        elif cue.struck:
            at = self._colors.index(cue.struck)
            turning = self._strands.strike(strands[at], script.blow(cue))
            yield Branch(script.after(cue), deck, self._take(strands, at, turning, weight)), weight
        else:
            yield branch, weight

    def _shuffled(self, branch: Branch) -> Branch:
        # Strays go back on top with the discards, and nobody knows which cards they are.
        self.exact &= not any(group.strays for group in self._state.infection_deck.groups)
        piles, discards, shuffles = branch.deck
        deck = Deck((Pile(shuffles, discards, 0), *piles) if discards else piles, 0, shuffles + 1)
        return Branch(branch.cue, deck, tuple(map(self._strands.shuffle, branch.strands)))

    def _cards(self, branch: Branch, weight: float) -> Iterator[tuple[Branch, float]]:
        cue, deck, strands = branch
        end = len(deck.piles) - 1 if isinstance(cue.step, BottomCard) else 0
        pile, blow, rest = deck.piles[end], self._script.blow(cue), deck.taking(end)
        self.known &= pile.number not in self._guessed
        weight /= pile.cards
        for at, strand in enumerate(strands):
            for cards, purple in self._kinds_of(branch, blow, strand, pile.number):
                after = self._take(strands, at, self._strands.draw(strand, blow, pile.number, cards), weight)
                if purple and self._purple:
                    after = self._take(after, self._purple, self._strands.strike(after[self._purple], purple), weight)
                yield Branch(self._script.after(cue, self._colors[at]), rest, after), weight

    def _kinds_of(self, branch: Branch, blow: Blow, strand: Strand, pile: int) -> Kinds:
        """A color's cards in a group, split where the difference matters beyond that color."""
        cue, cards = branch.cue, strand.piles[pile]
        if not cards:
            return []
        if cue.names_strain:
            by_supply = defaultdict(list)
            for card in cards:
                stock = blow.damage(strand.stock, card).stock
                by_supply[stock.supply if stock else None].append(card)
            return [(frozenset(alike), None) for alike in by_supply.values()]
        if not self._purple or (isinstance(cue.step, BottomCard) and cue.step.color != PURPLE):
            return [(frozenset(cards), None)]
        purple = branch.strands[self._purple].stock
        left = sum(each.cards - each.missing for each in branch.deck.piles)
        once = not cue.shuffle_ahead and left > MOST_CARDS
        key = blow, purple, tuple(cards), once and (cue.purple_ahead, cue.purple_spread)
        if key not in self._kinds:
            matters = _tinder(purple.cubes, cue.purple_ahead, cue.purple_spread) if once else CITIES
            kinds = defaultdict(list)
            for card in cards:
                damage = blow.damage(purple, card)
                if damage.stock and not damage.outbreaks and card not in matters:
                    damage = Damage(purple._replace(supply=damage.stock.supply))
                kinds[None if damage == Damage(purple) else damage].append(card)
            self._kinds[key] = [(frozenset(alike), damage) for damage, alike in kinds.items()]
        return self._kinds[key]

    def _take(self, strands: tuple[Strand, ...], at: int, turning: Turning, weight: float) -> tuple[Strand, ...]:
        """Count a strand's step as far as the other colors let the game get to it."""
        others = strands[:at] + strands[at + 1 :]
        alive, reached = self._within(others), self._reached.setdefault(turning, [0.0] * self._room)
        for marker, orders in enumerate(alive):
            reached[marker] += weight * orders
        if turning.outbreaks:
            # A city that has already broken out in another color must not count twice.
            for city in {c for other in others for c in other.broken if c in turning.outbreaks}:
                rest = (s.ways(city) if city in s.broken else s.all_ways for s in others)
                spared = self._combine(rest)
                ways = turning.outbreaks[city]
                self.outbreak[city] -= weight * (_chance(ways, alive) - _chance(ways, spared))
        return (*strands[:at], turning.strand, *strands[at + 1 :])

    def _within(self, strands: tuple[Strand, ...]) -> list[float]:
        if strands not in self._alive:
            self._alive[strands] = self._combine(strand.all_ways for strand in strands)
        return self._alive[strands]

    def _combine(self, strands: Iterable[Ways]) -> list[float]:
        """The card orders that keep the game going, by how far the marker has moved besides."""
        alive = [1.0] * self._room
        for ways in strands:
            before, alive = alive, [0.0] * self._room
            for spaces, orders in ways.items():
                for marker in range(self._room - spaces):
                    alive[marker] += orders * before[marker + spaces]
        return alive

    def _thin(self, level: dict[Branch, float]) -> dict[Branch, float]:
        """With too many branches, evenly spaced ones of the unlikely stand for all of those."""
        work = {branch: self._work(branch) for branch in level}
        if self._plain or not level or sum(work.values()) <= min(self._budget, MOST_WORK / 2):
            self._budget -= sum(work.values())
            return level
        chances = {b: w * prod(s.all_ways.total() for s in b.strands) for b, w in level.items()}
        spacing, kept, owed = sum(chances.values()) / THINNED_WORK, {}, 0.5
        sampled = []
        for branch, weight in level.items():
            if (share := chances[branch] / spacing / work[branch]) >= 1:
                kept[branch] = weight
                continue
            self.exact = False
            if (owed := owed + share) >= 1:
                kept[branch], owed = weight / share, owed - 1
                sampled.append(branch)
        # The total must not drift, since whatever does not survive the turn counts as a loss.
        held = {branch: chances[branch] * weight / level[branch] for branch, weight in kept.items()}
        bearers = sampled or list(kept)
        drift = (sum(chances.values()) - sum(held.values())) / sum(held[each] for each in bearers)
        for branch in bearers:
            kept[branch] *= 1 + drift
        self._budget -= sum(work[branch] for branch in kept)
        return kept

    def _work(self, branch: Branch) -> int:
        """About how many children it has."""
        step, piles = branch.cue.step, branch.deck.piles
        if isinstance(step, BottomCard) and step.color == PURPLE and piles:
            return piles[-1].cards
        return len(self._colors) if isinstance(step, TakesInfectionCard) else 1


@lru_cache(maxsize=256)
def _tinder(purple: frozenset[tuple[str, int]], a_card: int, spread: int) -> frozenset[str]:
    """At least the cities that a purple outbreak may reach, if no card can come twice.

    Elsewhere, it matters how many cubes a card takes from the supply, but not where they go.
    """
    cubes, breaking, spills = dict(purple), set[str](), Counter[str]()
    while True:
        # Each infection that spreads starts with the card of one of these cities.
        spill = len(breaking) * spread
        exposed = {*cubes, *spills} - breaking
        most = {city: cubes.get(city, 0) + spills[city] * spill for city in exposed}
        more = {city for city in most if most[city] + a_card > MAX_CUBES}
        if not more:
            return frozenset((*breaking, *spills))
        breaking |= more
        spills.update(near for city in more for near in CITIES[city].links)


def _chance(ways: Ways, alive: list[float]) -> float:
    return sum(orders * alive[marker] for marker, orders in ways.items() if marker < len(alive))
