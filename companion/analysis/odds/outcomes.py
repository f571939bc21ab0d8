"""One color's possible futures. Each color is followed alone, since colors meet only on the outbreak track."""

from collections import defaultdict
from math import gcd

from companion.analysis.odds.color_cards import (
    CardBits,
    ColorCards,
    after_drawing,
    after_shuffle,
    in_discard,
    in_pile,
    only_piles,
)
from companion.analysis.odds.disease import CITY_MASKS, IRRELEVANT, Disease, disease_of
from companion.analysis.odds.infections import Damage, InfectionEffect
from companion.analysis.odds.stopping import Stop, check
from companion.rules.model.state import State

Orders = tuple[int, ...]
"""Item n counts the orders of cards that have moved the outbreak marker by n spaces."""


ColorOutcome = tuple[Disease, ColorCards, int, int]
"""One way that the turn may have gone for a color: its disease, its cards, how far it has moved the outbreak marker,
and the mask of the cities where it has broken out."""


class ColorDistribution:
    """The outcomes in which a color has not lost the game by itself, each with its number of card orders."""

    __slots__ = ("bits", "cards", "orders", "outbreaks", "outcomes", "total")

    def __init__(self, bits: CardBits, outcomes: dict[ColorOutcome, int]) -> None:
        self.bits, self.outcomes = bits, outcomes
        self.orders = self.orders_sparing(0)
        self.total = sum(self.orders)
        self.cards: ColorCards = 0
        """Every place where each card may be."""
        self.outbreaks = 0
        """The mask of the cities that may have broken out."""
        for _, cards, _, outbreaks in outcomes:
            self.cards |= cards
            self.outbreaks |= outbreaks

    def orders_sparing(self, cities: int) -> Orders:
        """Count the orders in which no city of the mask has had an outbreak."""
        orders = [0]
        for (_, _, marker, outbreaks), number in self.outcomes.items():
            if not outbreaks & cities:
                while len(orders) <= marker:
                    orders.append(0)
                orders[marker] += number
        return tuple(orders)

    @property
    def disease(self) -> Disease:
        """This is for a distribution whose outcomes agree on the cubes, as far as the caller cares."""
        return next(iter(self.outcomes))[0]


class Transition:
    """What one step does to a color's distribution."""

    __slots__ = ("after", "first_draws", "first_outbreaks")
    after: ColorDistribution

    def __init__(self) -> None:
        self.first_draws: dict[tuple[str, int], int] = defaultdict(int)
        """The orders that draw a card for the first time, by the card and by how far the marker had moved before."""
        self.first_outbreaks: dict[str, dict[int, int]] = {}
        """The same, for a city's first outbreak."""


class Distributions:
    """This makes the distributions and their transitions, each only once."""

    def __init__(self, spaces_left: int, stop: Stop) -> None:
        self._spaces_left, self._stop = spaces_left, stop
        self._distributions: dict[tuple[CardBits, frozenset[tuple[ColorOutcome, int]]], ColorDistribution] = {}
        self._transitions: dict[tuple[object, ...], Transition] = {}
        self._narrowed: dict[tuple[ColorDistribution, tuple[int, ...]], tuple[ColorDistribution, int]] = {}
        self._shuffled: dict[tuple[ColorDistribution, int], ColorDistribution] = {}

    def start(self, state: State, color: str) -> ColorDistribution:
        bits = CardBits(state, color)
        return self._distribution(bits, {(disease_of(state, color), bits.start, 0, 0): 1})

    def shuffled(self, before: ColorDistribution, new_pile: int) -> ColorDistribution:
        """The discards become a new pile."""
        key = before, new_pile
        if key not in self._shuffled:
            outcomes: dict[ColorOutcome, int] = defaultdict(int)
            for (disease, cards, marker, outbreaks), orders in before.outcomes.items():
                outcomes[disease, after_shuffle(cards, new_pile), marker, outbreaks] += orders
            self._shuffled[key] = self._distribution(before.bits, outcomes)
        return self._shuffled[key]

    def narrowed(self, before: ColorDistribution, piles: tuple[int, ...]) -> tuple[ColorDistribution, int]:
        """Forget all cards but those in the given piles. The orders are divided by the number that is returned."""
        narrowed = self._narrowed.get((before, piles))
        if narrowed is None:
            outcomes: dict[ColorOutcome, int] = defaultdict(int)
            for (disease, cards, marker, outbreaks), orders in before.outcomes.items():
                outcomes[disease, only_piles(cards, piles), marker, outbreaks] += orders
            divisor = gcd(*outcomes.values())
            if divisor > 1:
                outcomes = {outcome: orders // divisor for outcome, orders in outcomes.items()}
            narrowed = self._narrowed[before, piles] = self._distribution(before.bits, outcomes), divisor
        return narrowed

    def draw(
        self, before: ColorDistribution, effect: InfectionEffect, pile: int, choice: int, ends_turn: bool
    ) -> Transition:
        """One of the cards whose bits are in `choice` is drawn from a pile."""
        key = before, effect, pile, choice, ends_turn
        transition = self._transitions.get(key)
        if transition is None:
            transition = self._transitions[key] = self._draw(*key)
        return transition

    def _draw(
        self, before: ColorDistribution, effect: InfectionEffect, pile: int, choice: int, ends_turn: bool
    ) -> Transition:
        transition = Transition()
        outcomes: dict[ColorOutcome, int] = defaultdict(int)
        for (disease, cards, marker, outbreaks), orders in before.outcomes.items():
            check(self._stop)
            for bit, card in before.bits.cards(in_pile(cards, pile) & choice):
                if not cards & bit:
                    transition.first_draws[card, marker] += orders
                damage = effect.of_card(disease, card)
                moved, broken_out = marker, outbreaks
                if damage.outbreaks:
                    moved, broken_out = _break_out(transition, damage, marker, outbreaks, orders)
                if damage.disease is None or moved >= self._spaces_left:
                    continue
                if ends_turn:
                    outcomes[IRRELEVANT, 0, moved, broken_out] += orders
                else:
                    outcomes[damage.disease, after_drawing(cards, bit, pile), moved, broken_out] += orders
        transition.after = self._distribution(before.bits, outcomes)
        return transition

    def strike(self, before: ColorDistribution, cause: InfectionEffect | Damage) -> Transition:
        """Something happens to a color that takes none of its cards."""
        key = before, cause
        if key not in self._transitions:
            transition = Transition()
            outcomes: dict[ColorOutcome, int] = defaultdict(int)
            for (disease, cards, marker, outbreaks), orders in before.outcomes.items():
                check(self._stop)
                if isinstance(cause, Damage):
                    damage = cause
                else:
                    discard = sorted(card for _, card in before.bits.cards(in_discard(cards)))
                    damage = cause.without_card(disease, tuple(discard))
                moved, broken_out = _break_out(transition, damage, marker, outbreaks, orders)
                if damage.disease is not None and moved < self._spaces_left:
                    outcomes[damage.disease, cards, moved, broken_out] += orders
            transition.after = self._distribution(before.bits, outcomes)
            self._transitions[key] = transition
        return self._transitions[key]

    def _distribution(self, bits: CardBits, outcomes: dict[ColorOutcome, int]) -> ColorDistribution:
        key = bits, frozenset(outcomes.items())
        distribution = self._distributions.get(key)
        if distribution is None:
            distribution = self._distributions[key] = ColorDistribution(bits, outcomes)
        return distribution


def _break_out(transition: Transition, damage: Damage, marker: int, outbreaks: int, orders: int) -> tuple[int, int]:
    """Note the first outbreaks in the transition. Return the marker and the mask of outbreaks afterwards."""
    for city in damage.outbreaks:
        if not outbreaks & CITY_MASKS[city]:
            by_marker = transition.first_outbreaks.setdefault(city, {})
            by_marker[marker] = by_marker.get(marker, 0) + orders
            outbreaks |= CITY_MASKS[city]
        marker += damage.spaces
    return marker, outbreaks
