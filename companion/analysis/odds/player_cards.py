"""The player cards that a draw may bring, as far as they matter to infections."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from companion.rules.model.player_deck import PlayerDeck
from companion.rules.model.resolved_cards import MUTATIONS


def possible_draws(deck: PlayerDeck, cards: int) -> list[tuple[tuple[str, ...], PlayerDeck, float]]:
    """Return each run of cards from the top, the deck that it leaves, and its chance."""
    if not cards:
        return [((), deck, 1.0)]
    return [
        ((card, *others), left, chance * further)
        for card, below, chance in _top_cards(deck)
        if chance > 0
        for others, left, further in possible_draws(below, cards - 1)
    ]


def _top_cards(deck: PlayerDeck) -> Iterator[tuple[str, PlayerDeck, float]]:
    """Yield each possible top card, the deck below it, and its chance. "" stands for any card for a hand."""
    rest, epidemic = replace(deck, counted=deck.size - 1), deck.epidemic_odds(1)
    for card, copies in Counter(deck.epidemic_cards).items():
        below = replace(rest.without(card), epidemics=deck.epidemics - 1)
        yield card, below, epidemic * copies / len(deck.epidemic_cards)
    events, bonus = sorted(deck.cards.intersection(MUTATIONS)), 0.0
    if events and deck.bonuses > 0:
        pile, pending = deck.top_pile(), deck.bonus_pending()
        bonus = pending / pile[0] if pile and pending is not None else deck.bonuses / deck.size
        yield "", replace(rest, bonuses=deck.bonuses - 1), bonus
    ordinary = max(deck.size - max(deck.epidemics, 0) - max(deck.bonuses, 0), len(events), 1)
    each = (1 - epidemic - bonus) / ordinary
    yield from ((card, rest.without(card), each) for card in events)
    yield "", rest, each * (ordinary - len(events))
