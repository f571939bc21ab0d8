"""Shuffles by the app. Each card's place follows from the game's secret seed, so an undo never rerolls a card."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from itertools import count

from companion.record.journal import SavedGame
from companion.rules import Entry, Refusal, State
from companion.rules.cities import CITIES
from companion.rules.engine import cards_missing, judge, showing
from companion.rules.infection_deck import Group
from companion.rules.player_deck import PlayerDeck
from companion.rules.power import EVENTS


class Dealer:
    def __init__(self, seed: str, decks: frozenset[str] = frozenset()) -> None:
        self._seed = seed
        self.decks = decks
        """Those that the app deals."""

    def _rank(self, *about: object) -> int:
        return int.from_bytes(blake2b(repr((self._seed, *about)).encode(), digest_size=8).digest())

    def cards(self, state: State, opening: Entry) -> list[str]:
        """The cards that an opening without any will show, in the order that they lie."""
        number = cards_missing(state, opening)
        if showing(opening).deck == "infection":
            order = self.infection_order(state)
            return order[-number:] if opening.verb == "bottom" else order[:number]
        if showing(opening).deck == "sequence":
            unseen = showing(opening).unseen(state)
            return [min(unseen, key=lambda card: self._rank("sequence", state.sequence_shuffles, card))]
        if opening.verb == "remove":
            return self._face_up(state, opening, number)
        deck, cards = state.player_deck, []
        for _ in range(number):
            cards.append(self._player_card(deck, "deal" if opening.verb == "deal" else "draw"))
            deck = deck.after_drawing(cards[-1])
        return cards

    def _face_up(self, state: State, opening: Entry, number: int) -> list[str]:
        """The solo game's discards, shuffled again for as long as the rules refuse them."""
        for attempt in count():
            cities = sorted(CITIES, key=partial(self._rank, "remove", attempt))[:number]
            with suppress(Refusal):
                judge(state, opening.with_args(*cities))
                break
        return cities

    def lot(self, state: State, entries: Sequence[Entry]) -> Entry:
        return min(entries, key=lambda entry: self._rank("lot", state.epidemics, entry.args))

    def infection_order(self, state: State) -> list[str]:
        deck = state.infection_deck
        groups = deck.groups or deck.stacked(state.infection_discard).groups
        return [card for group in groups for card in self._order(group)]

    def _order(self, group: Group) -> list[str]:
        copies = [(card, copy) for card, number in Counter(group.shuffled).items() for copy in range(number)]
        order = [card for card, _ in sorted(copies, key=lambda copy: self._rank("infection", group.shuffle, *copy))]
        for drawn in (Counter(group.shuffled) - Counter(group.cards)).elements():
            order.remove(drawn)
        return order

    def _player_card(self, deck: PlayerDeck, shuffle: str) -> str:
        if self._epidemic_is_next(deck):
            return min(deck.epidemic_cards, key=lambda card: self._rank("epidemic", card))
        if self._bonus_is_next(deck):
            return min(deck.bonus_cards, key=lambda card: self._rank("bonus", card))
        events = sorted(deck.cards.intersection(EVENTS), key=lambda card: self._rank("event", card))
        cards = deck.cards.difference(events[deck.events_left :]) or deck.cards
        # The deal and the draws use separate shuffles, or cards added in between would rise to the top.
        return min(cards, key=lambda card: self._rank(shuffle, card))

    def _epidemic_is_next(self, deck: PlayerDeck) -> bool:
        if deck.epidemics <= 0 or not deck.epidemic_cards:
            return False
        if pile := deck.top_pile():
            left, pending = pile
            return pending and left <= 1 + self._rank("pile", deck.epidemics) % deck.piles[-deck.epidemics]
        return self._rank("loose", deck.size) % deck.size < deck.epidemics

    def _bonus_is_next(self, deck: PlayerDeck) -> bool:
        """Given that the next card is no epidemic, it is the Bonus card with an even chance among the others."""
        if deck.bonuses <= 0 or not deck.bonus_cards or deck.bonus_pending() is False:
            return False
        pile = deck.top_pile()
        among, bonuses = (pile[0] - pile[1], 1) if pile else (deck.size - max(deck.epidemics, 0), deck.bonuses)
        return self._rank("bonus at", deck.size) % max(among, 1) < bonuses


def dealer_for(saved: SavedGame) -> Dealer:
    return Dealer(saved.seed, saved.dealt)
