"""The cards that a cure takes."""

from msgspec import Struct

from companion.rules.model.message import Joined, Message, Phrase, Plural
from companion.rules.model.terms import ColorName

CURE_CARDS = 5


class Price(Struct):
    """What one cure costs, as the powers in play have changed it."""

    color: str
    base: int = CURE_CARDS
    changes: list[tuple[int, Phrase]] = []
    any_color: bool = False
    infected_cities: int = 0
    """How many of the cards must be cities that have a cube of the disease."""
    in_lab: bool = False
    """The lab waives `infected_cities`."""
    strain_cities: int = 0
    """More such cards, which even the lab does not waive."""
    pairs: bool = False
    """Two cards of one other color stand for one card."""

    @property
    def cards(self) -> int:
        return self.base + sum(change for change, _ in self.changes) if self.changes else self.base

    @property
    def marked(self) -> int:
        return self.strain_cities + (0 if self.in_lab else self.infected_cities)

    def calculation(self) -> Phrase:
        changes = (
            Message("plus {n} for {reason}", n=change, reason=why)
            if change > 0
            else Message("less {n} for {reason}", n=-change, reason=why)
            for change, why in self.changes
        )
        return Joined((self.base, *changes), ", ")

    def describe(self) -> Phrase:
        cards: Phrase
        if self.any_color:
            cards = Plural("{n} city card", "{n} city cards", self.cards)
        else:
            cards = Plural("{n} {color} card", "{n} {color} cards", self.cards, color=ColorName(self.color))
        if self.changes:
            cards = Joined((cards, " (", self.calculation(), ")"), "")
        if self.marked:
            cards = Message(
                "{cards}, of which at least {n} must show a city with {color}",
                cards=cards,
                n=self.marked,
                color=ColorName(self.color),
            )
        if self.pairs and not self.any_color:
            cards = Message("{cards}; a pair of another color counts as one", cards=cards)
        return cards
