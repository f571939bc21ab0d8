"""What the table knows about the infection deck: a stack of groups, each shuffled within itself."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.model.terrorist import HeldCard

KNOWN = -1


class Group(Struct, frozen=True):
    cards: tuple[str, ...]
    """They are sorted."""
    shuffle: int
    """The shuffle's number, by which a dealer gives each its own order. It is KNOWN for a card in a known place."""
    shuffled: tuple[str, ...]
    """The cards that went into that shuffle."""
    hidden: int = 0
    """How many of the cards, nobody at the table knows which, are really in the Bio-Terrorist's hand."""
    strays: int = 0
    """How many are really in the discard pile, because other cards were entered in their place."""
    guessed: bool = False
    """The cards lie in an order that the app has missed, so that it can only treat them as shuffled."""

    @property
    def size(self) -> int:
        return len(self.cards) - self.hidden - self.strays


class InfectionDeck(Struct, frozen=True):
    groups: tuple[Group, ...] = ()
    """The top group comes first, and no group is empty."""
    shuffles: int = 0

    @property
    def cards(self) -> list[str]:
        return [card for group in self.groups for card in group.cards]

    @property
    def size(self) -> int:
        return sum(group.size for group in self.groups)

    def shuffle_of(self, card: str) -> int:
        """Return the shuffle of the group that has a card, or else the bottom group's."""
        shuffles = [group.shuffle for group in self.groups if card in group.cards or group is self.groups[-1]]
        return shuffles[0] if shuffles else KNOWN

    def hiding(self, hand: Iterable[HeldCard]) -> "InfectionDeck":
        """Return the deck as it seems to those who know how many cards were taken from each group, but not which."""
        groups = []
        for group in self.groups:
            taken = [held.card for held in hand if held.shuffle == group.shuffle != KNOWN]
            cards = tuple(sorted((*group.cards, *taken)))
            groups.append(replace(group, cards=cards, shuffled=cards, hidden=group.hidden + len(taken)))
        return InfectionDeck(tuple(groups), self.shuffles)

    def returning(self, held: HeldCard) -> "InfectionDeck":
        """Return the deck with a card back in the group that it came from, or at the bottom if that is used up."""
        groups = list(self.groups)
        for index, group in enumerate(groups):
            if group.shuffle == held.shuffle != KNOWN:
                shuffled = group.shuffled if held.card in group.shuffled else (*group.shuffled, held.card)
                groups[index] = replace(group, cards=tuple(sorted((*group.cards, held.card))), shuffled=shuffled)
                return InfectionDeck(tuple(groups), self.shuffles)
        return self.with_cards([held.card])

    def stacked(self, cards: Iterable[str]) -> "InfectionDeck":
        """Return the deck with these cards shuffled and put on top."""
        shuffled = tuple(sorted(cards))
        group = Group(shuffled, self.shuffles, shuffled)
        return InfectionDeck((group, *self.groups), self.shuffles + 1) if group.cards else self

    def ordered(self, cards: Iterable[str]) -> "InfectionDeck":
        """Return the deck with these cards put on top in a known order, top first."""
        return InfectionDeck((*(Group((card,), KNOWN, (card,)) for card in cards), *self.groups), self.shuffles)

    def with_cards(self, cards: Iterable[str]) -> "InfectionDeck":
        """Return the deck with these cards somewhere among its bottom group."""
        if not self.groups:
            return self.stacked(cards)
        *upper, bottom = self.groups
        merged = tuple(sorted((*bottom.cards, *cards)))
        return InfectionDeck((*upper, replace(bottom, cards=merged, shuffled=merged)), self.shuffles)

    def without(self, card: str, *, from_bottom: bool = False) -> "InfectionDeck":
        groups, index = list(self.groups), -1 if from_bottom else 0
        while card not in groups[index].cards:
            index += -1 if from_bottom else 1
        group = groups[index]
        cards = group.cards
        if len(cards) - 1 > group.hidden:
            at = bisect_left(cards, card)
            groups[index] = replace(group, cards=cards[:at] + cards[at + 1 :])
        else:
            del groups[index]
        return InfectionDeck(tuple(groups), self.shuffles)

    def with_stray(self, *, at_bottom: bool) -> "InfectionDeck":
        """Return the deck once a card that it was not thought to have has come off one end."""
        groups, index = list(self.groups), -1 if at_bottom else 0
        groups[index] = replace(groups[index], strays=groups[index].strays + 1)
        return InfectionDeck(tuple(groups), self.shuffles)

    def without_strays(self) -> "InfectionDeck":
        if not any(group.strays for group in self.groups):
            return self
        return InfectionDeck(tuple(replace(group, strays=0) for group in self.groups), self.shuffles)

    def mixed(self) -> "InfectionDeck":
        """Return the deck as one shuffled group."""
        deck = InfectionDeck((), self.shuffles).stacked(self.cards)
        strays = sum(group.strays for group in self.groups)
        return InfectionDeck(tuple(replace(group, strays=strays, guessed=True) for group in deck.groups), deck.shuffles)

    def guessing(self, guessed: bool) -> "InfectionDeck":
        return InfectionDeck(tuple(replace(group, guessed=guessed) for group in self.groups), self.shuffles)

    @property
    def is_known(self) -> bool:
        return not any(group.guessed for group in self.groups)

    @property
    def top_is_known(self) -> bool:
        return not (self.groups and self.groups[0].guessed)

    def could_be_on_top(self, cards: Iterable[str], depth: int) -> bool:
        """Return whether all these cards can be among the top `depth`."""
        missing = list(cards)
        for group in self.groups:
            found = 0
            for card in group.cards:
                if card in missing:
                    missing.remove(card)
                    found += 1
            if found > min(depth, group.size):
                return False
            depth -= group.size
            if depth <= 0:
                break
        return not missing

    def odds(self) -> dict[str, float]:
        """Return each card's chance of being on top."""
        top = self.groups[0].cards if self.groups else ()
        return {card: copies / len(top) for card, copies in Counter(top).items()}
