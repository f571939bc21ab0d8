"""The Bio-Terrorist's hand of infection cards."""

from collections.abc import Iterable

from companion.rules.model.message import Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import State
from companion.rules.model.terms import Title
from companion.rules.model.terrorist import HeldCard
from companion.rules.play.infection import take_infection_card


def need_held(state: State, card: str, what: Phrase) -> None:
    if card not in state.bt.hand:
        raise Refusal(
            "infection-card-not-in-hand",
            Message("{subject} needs the {card} infection card in hand.", subject=what, card=Title(card)),
        )


def take(state: State, cards: Iterable[str]) -> None:
    """Put cards into the Bio-Terrorist's hand, from wherever they are."""
    for card in cards:
        shuffle = state.infection_deck.shuffle_of(card)
        take_infection_card(state, card)
        state.terrorist = state.bt._replace(held=(*state.bt.held, HeldCard(card, shuffle)))


def put_back(state: State, cards: Iterable[str]) -> None:
    """Put cards from his hand back into the part of the deck that they came from."""
    for held in [held for held in state.bt.held if held.card in cards]:
        take_infection_card(state, held.card)
        state.infection_deck = state.infection_deck.returning(held)


def discard(state: State, cards: Iterable[str]) -> None:
    # Sorted, since the order in which he drew them is secret.
    cards = sorted(cards)
    state.terrorist = state.bt._replace(held=tuple(held for held in state.bt.held if held.card not in cards))
    state.infection_discard += tuple(cards)
