"""Shuffles by the app. Each card's place follows from the game's secret seed, so an undo never rerolls a card.

Where the app takes a deck over, in an imported game or from the table, the cards that it had shown keep their places.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from itertools import count

from msgspec.structs import replace

from companion.record.saved_game import SavedGame, Shown
from companion.referee.move import Move
from companion.rules import Entry, Refusal, State, apply, new_game
from companion.rules.challenges.lab.lines import lab_of, sequence_deck
from companion.rules.model.cities import CITIES
from companion.rules.model.infection_deck import Group
from companion.rules.model.player_deck import PlayerDeck
from companion.rules.model.resolved_cards import MUTATIONS
from companion.rules.play.engine import cards_missing, judge, showing
from companion.rules.play.event import EVENTS
from companion.rules.play.verb import VERBS, ShowsCards

_IN_SETUP = ("deal", "remove")


class Dealer:
    def __init__(self, seed: str, decks: frozenset[str] = frozenset(), shown: Shown | None = None) -> None:
        self._seed, self._shown = seed, shown or {}
        self.decks = decks
        """The decks that the app deals."""

    def _rank(self, *about: object) -> int:
        return int.from_bytes(blake2b(repr((self._seed, *about)).encode(), digest_size=8).digest())

    def cards(self, state: State, opening: Entry) -> list[str]:
        """The cards that an opening without any will show, in the order that they lie."""
        number = cards_missing(state, opening)
        if showing(opening).deck == "infection":
            order = self.infection_order(state)
            return order[-number:] if opening.verb == "bottom" else order[:number]
        if showing(opening).deck == "sequence":
            unseen, shuffle = sequence_deck(state), lab_of(state).sequence_shuffles
            known = [card for card in self._shown.get(f"sequence {shuffle}", ()) if card in unseen]
            return known[:1] or [min(unseen, key=lambda card: self._rank("sequence", shuffle, card))]
        deck, cards = state.player_deck, []
        if opening.verb in _IN_SETUP:
            known = list(self._shown.get(_setup_key(opening), ()))
            if len(known) == number and all(map(deck.holds, known)):
                return known
        if opening.verb == "remove":
            return self._face_up(state, opening, number)
        if opening.verb == "deal":
            # Without a board the piles have been cut before the hands are named.
            deck = replace(deck, cards=deck.cards.difference(MUTATIONS), epidemics=0, bonuses=0)
            for card in (card for seat in state.hands for card in self._shown.get(f"deal {seat}", ())):
                deck = deck.without(card) if deck.holds(card) else deck
        for _ in range(number):
            if opening.verb == "deal":
                cards.append(self._player_card(deck, "deal"))
            else:
                cards.append(self._drawn_before(deck) or self._player_card(deck, "draw"))
            deck = deck.after_drawing(cards[-1])
        return cards

    def _drawn_before(self, deck: PlayerDeck) -> str | None:
        for size, card in map(str.split, self._shown.get("draw", ())):
            if int(size) <= deck.size and deck.holds(card):
                with suppress(Refusal):
                    deck.check_top(card)
                    return card
        return None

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
        top: list[str] = []
        bottom: list[str] = []
        for end, cards in (("top", top), ("bottom", bottom)):
            for card in self._shown.get(f"{end} {group.shuffle}", ()):
                if card in order:
                    order.remove(card)
                    cards.append(card)
        order = [*top, *order, *reversed(bottom)]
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
            return pending and left <= 1 + self._rank("pile", deck.epidemics) % self._places(deck, left)
        return self._rank("loose", deck.size) % deck.size < deck.epidemics

    def _places(self, deck: PlayerDeck, left: int) -> int:
        """Where the top pile's epidemic can lie: among those of its cards that were unseen when the app took over."""
        places = deck.piles[-deck.epidemics]
        if draws := self._shown.get("draw"):
            unseen = int(draws[-1].split()[0]) - 1 - (deck.size - left)
            return min(places, max(unseen, left))
        return places

    def _bonus_is_next(self, deck: PlayerDeck) -> bool:
        """Given that the next card is no epidemic, it is the Bonus card with an even chance among the others."""
        if deck.bonuses <= 0 or not deck.bonus_cards or deck.bonus_pending() is False:
            return False
        pile = deck.top_pile()
        among, bonuses = (pile[0] - pile[1], 1) if pile else (deck.size - max(deck.epidemics, 0), deck.bonuses)
        return self._rank("bonus at", deck.size) % max(among, 1) < bonuses


def dealer_for(saved: SavedGame) -> Dealer:
    return Dealer(saved.seed, saved.dealt, saved.shown)


def _setup_key(entry: Entry) -> str:
    return f"deal {entry.args[0]}" if entry.verb == "deal" else entry.verb


def shown_by(moves: Sequence[Move], decks: Collection[str]) -> Shown:
    """The cards that came off these decks, in order, by the shuffle that they came from."""
    shown: dict[str, list[str]] = defaultdict(list)
    state = new_game()
    for move in moves if decks else ():
        for entry in move.entries:
            verb = VERBS[entry.verb]
            if isinstance(verb, ShowsCards) and verb.deck in decks:
                _note(shown, state, entry)
            state = move.state if entry is move.entries[-1] else apply(state, entry)
    return dict(shown)


def _note(shown: dict[str, list[str]], state: State, entry: Entry) -> None:
    verb = showing(entry)
    cards = verb.cards(entry)
    if verb.deck == "sequence":
        shown[f"sequence {lab_of(state).sequence_shuffles}"] += cards
    elif entry.verb in _IN_SETUP:
        shown[_setup_key(entry)] += cards
    elif verb.deck == "player":
        shown["draw"] += (f"{state.player_deck.size - number} {card}" for number, card in enumerate(cards))
    else:
        deck, end = state.infection_deck, "bottom" if entry.verb == "bottom" else "top"
        if not deck.groups:
            deck = deck.stacked(state.infection_discard)
        for card in cards:
            if card in deck.cards:
                shown[f"{end} {deck.shuffle_of(card)}"].append(card)
                deck = deck.without(card)
