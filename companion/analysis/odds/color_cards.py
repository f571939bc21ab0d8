"""Where one color's infection cards are, as a single number, which is quick to compare and to change.

The number is a row of sets, each with a bit for every card of the color. From the lowest up, they hold the cards that
have been drawn since the odds began, the discards, and each shuffled pile by its number.
"""

from collections.abc import Iterable

from companion.analysis.odds.nodes import NO_COLOR
from companion.rules.model.cities import CITIES
from companion.rules.model.state import State

ColorCards = int

_WIDTH = 16
_ALL = (1 << _WIDTH) - 1
_DISCARD_SHIFT = _WIDTH


def pile_shift(pile: int) -> int:
    return (pile + 2) * _WIDTH


def in_pile(cards: ColorCards, pile: int) -> int:
    return cards >> pile_shift(pile) & _ALL


def in_discard(cards: ColorCards) -> int:
    return cards >> _DISCARD_SHIFT & _ALL


def after_drawing(cards: ColorCards, bit: int, pile: int) -> ColorCards:
    return cards ^ bit << pile_shift(pile) | bit << _DISCARD_SHIFT | bit


def after_shuffle(cards: ColorCards, new_pile: int) -> ColorCards:
    discard = in_discard(cards)
    return cards ^ discard << _DISCARD_SHIFT | discard << pile_shift(new_pile)


def only_piles(cards: ColorCards, piles: Iterable[int]) -> ColorCards:
    """Forget every card that is not in one of these piles."""
    mask = 0
    for pile in piles:
        bits = in_pile(cards, pile)
        mask |= bits << pile_shift(pile) | bits
    return cards & mask


class CardBits:
    """Which bit stands for which of a color's cards. The two Mutation cards have one each."""

    def __init__(self, state: State, color: str) -> None:
        self._cards: dict[int, str] = {}
        self._listed: dict[int, list[tuple[int, str]]] = {}
        self.start: ColorCards = 0
        places = {pile_shift(number): group.cards for number, group in enumerate(state.infection_deck.groups)}
        places[_DISCARD_SHIFT] = state.infection_discard
        for shift, cards in places.items():
            for card in sorted(cards):
                if color == (CITIES[card].color if card in CITIES else NO_COLOR):
                    bit = 1 << len(self._cards)
                    self._cards[bit] = card
                    self.start |= bit << shift

    def cards(self, bits: int) -> list[tuple[int, str]]:
        """Return the cards in a set, each after its bit."""
        if bits not in self._listed:
            self._listed[bits] = [(bit, card) for bit, card in self._cards.items() if bits & bit]
        return self._listed[bits]
