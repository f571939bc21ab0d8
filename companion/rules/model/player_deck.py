"""What the table knows about the player deck: which cards may be in it, and where the epidemics must lie."""

from math import comb

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.model.cards import BONUSES, EPIDEMIC_CARDS, EVENT_CARDS, UNKNOWN
from companion.rules.model.message import Message, Plural
from companion.rules.model.refusal import Refusal
from companion.rules.model.terms import Title


def cut(cards: int, epidemics: int) -> tuple[int, ...]:
    """Return the size of each pile before its epidemic goes in, top pile first."""
    size, larger = divmod(cards, epidemics)
    return tuple(size + 1 if pile < larger else size for pile in range(epidemics))


class PlayerDeck(Struct, frozen=True):
    cards: frozenset[str] = frozenset()
    """Unseen cards other than epidemics. With events drawn unseen, it holds more events than the deck does."""
    events: int = 0
    epidemic_cards: tuple[str, ...] = ()
    """Unseen epidemic cards of the boxes, of which the deck holds `epidemics`."""
    epidemics: int = 0
    plain: bool = True
    """The epidemics are the ordinary ones."""
    bonus_cards: tuple[str, ...] = ()
    """Unseen Bonus cards, of which the deck holds `bonuses`: in the team game, one in each pile."""
    bonuses: int = 0
    piles: tuple[int, ...] = ()
    """The piles as they were stacked, epidemics included, top first. Empty when the order is not known."""
    counted: int | None = None
    """The number of cards left, once the players have stated it."""
    loose: bool = False
    """The app did not see the deck made, or was proved wrong: any unseen card may come, whatever `piles` says."""
    unnamed: bool = False
    """Cards have come off it that nobody named, and a Bonus card may have been among them."""

    @property
    def size(self) -> int:
        if self.counted is not None:
            return min(self.counted, self.most_cards)
        # The boxes may have more unseen events than the deck holds.
        in_boxes = len(self.cards.intersection(EVENT_CARDS)) - max(self.events, 0)
        return self.most_cards - max(in_boxes, 0)

    @property
    def most_cards(self) -> int:
        return len(self.cards) + max(self.epidemics, 0) + max(self.bonuses, 0)

    @property
    def events_left(self) -> int:
        return max(0, min(self.events, len(self.cards.intersection(EVENT_CARDS))))

    def top_pile(self) -> tuple[int, bool] | None:
        """Return the cards left in the top pile and whether its epidemic is among them, if that is known."""
        if not self.piles:
            return None
        left = self.size
        for below, pile in enumerate(reversed(self.piles)):
            if left <= pile:
                pending = self.epidemics - below
                return (left, pending == 1) if pending == 1 or (pending == 0 and left < pile) else None
            left -= pile
        return None

    def mixed(self) -> "PlayerDeck":
        return replace(self, piles=(), loose=True)

    def bonus_pending(self) -> bool | None:
        """Return whether the top pile still has its Bonus card, if that is known."""
        if not self.bonus_cards or self.unnamed or not (pile := self.top_pile()):
            return None
        piles_below = self.epidemics - 1 if pile[1] else self.epidemics
        pending = self.bonuses - piles_below
        return bool(pending) if pending in (0, 1) else None

    def check_top(self, card: str) -> None:
        """Refuse a card that cannot be on top. The caller has made sure that it is unseen."""
        if self.loose:
            return
        pile = self.top_pile()
        if card in EPIDEMIC_CARDS:
            if self.epidemics <= 0:
                raise Refusal("all-epidemics-drawn", Message("Every epidemic of this game has been drawn."))
            if pile and not pile[1]:
                raise Refusal(
                    "one-epidemic-a-pile",
                    Plural(
                        "This pile's epidemic has been drawn: no other can come for {n} more card.",
                        "This pile's epidemic has been drawn: no other can come for {n} more cards.",
                        pile[0],
                    ),
                )
        elif pile == (1, True) and card == UNKNOWN:
            raise Refusal("epidemic-must-come", Message("This pile ends here, so its epidemic must be in this draw."))
        elif pile == (1, True):
            raise Refusal(
                "epidemic-must-come",
                Message("The last card of this pile must be its epidemic, not {card}.", card=Title(card)),
            )
        elif card in BONUSES:
            if self.bonus_pending() is False or self.bonuses <= 0:
                raise Refusal("one-bonus-a-pile", Message("This pile's Bonus card has already been drawn."))
        elif card != UNKNOWN and pile and self.bonus_pending() and pile[0] <= (2 if pile[1] else 1):
            raise Refusal(
                "bonus-must-come",
                Message("This pile has no room left for {card}: its Bonus card has yet to come.", card=Title(card)),
            )
        elif card in EVENT_CARDS and self.events <= 0 and self.counted is None:
            raise Refusal(
                "all-events-drawn",
                Message("All of this game's events have come up, so {card} should be in the box.", card=Title(card)),
            )

    @property
    def unseen(self) -> set[str]:
        return {*self.cards, *self.epidemic_cards, *self.bonus_cards}

    def holds(self, card: str) -> bool:
        return card in self.cards or card in self.epidemic_cards or card in self.bonus_cards

    def without(self, card: str) -> "PlayerDeck":
        """Return the deck once a card has turned out to be somewhere else."""
        return self._without((card,), self.counted, drawn=False)

    def having_given(self, card: str) -> "PlayerDeck":
        """Return the deck once a card that was drawn unnamed has turned out to be this one."""
        return self._without((card,), self.counted, drawn=True)

    def with_card(self, card: str) -> "PlayerDeck":
        if card in EPIDEMIC_CARDS:
            return replace(self, epidemic_cards=(*self.epidemic_cards, card))
        if card in BONUSES:
            return replace(self, bonus_cards=(*self.bonus_cards, card), bonuses=self.bonuses + 1)
        return replace(self, cards=self.cards | {card}, events=self.events + 1 if card in EVENT_CARDS else self.events)

    def after_drawing(self, *cards: str) -> "PlayerDeck":
        # A loose deck can give more events or epidemics than expected, so from here on only counting is exact.
        counted = self.size - len(cards) if self.loose or self.counted is not None else None
        return self._without(cards, counted, drawn=True)

    def _without(self, gone: tuple[str, ...], counted: int | None, *, drawn: bool) -> "PlayerDeck":
        events, epidemic_cards, epidemics = self.events, self.epidemic_cards, self.epidemics
        bonus_cards, bonuses = self.bonus_cards, self.bonuses
        for card in gone:
            if card in EPIDEMIC_CARDS:
                index = epidemic_cards.index(card)
                epidemic_cards = epidemic_cards[:index] + epidemic_cards[index + 1 :]
                if drawn:
                    epidemics -= 1
            elif card in EVENT_CARDS:
                events -= 1
            elif card in BONUSES:
                bonus_cards, bonuses = tuple([other for other in bonus_cards if other != card]), bonuses - 1
        return PlayerDeck(
            self.cards.difference(gone),
            events,
            epidemic_cards,
            epidemics,
            self.plain,
            bonus_cards,
            bonuses,
            self.piles,
            counted,
            self.loose,
            self.unnamed or UNKNOWN in gone,
        )

    def surely_gives(self, cards: tuple[str, ...]) -> bool:
        """Return True for the usual draw: unseen cities or events that the top pile has room for.

        After False, only `check_top` can tell.
        """
        if len(self.cards.intersection(cards)) < len(cards) or self.loose or self.counted is not None:
            return False
        if self.bonus_cards or (self.events < len(cards) and len(EVENT_CARDS.keys() & cards) > self.events):
            return False
        if not self.piles:
            return True
        left, has_epidemic = self.top_pile() or (0, False)
        return len(cards) <= (left - 1 if has_epidemic else left)

    def has_at_least(self, cards: int) -> bool:
        """This is `size >= cards`, without counting the events of a deck that is clearly large enough."""
        return (self.counted is None and len(self.cards) - len(EVENT_CARDS) >= cards) or self.size >= cards

    def epidemic_odds(self, draws: int) -> float:
        """Return the chance of at least one epidemic in the next `draws` cards."""
        size = self.size
        if size < draws or self.epidemics <= 0:
            return 0.0
        pile = self.top_pile()
        if pile is None:
            return 1 - comb(max(size - self.epidemics, 0), draws) / comb(size, draws)
        left, pending = pile
        if draws <= left:
            return draws / left if pending else 0.0
        return 1.0 if pending else (draws - left) / self.piles[-self.epidemics]
