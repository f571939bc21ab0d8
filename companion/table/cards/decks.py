"""Turning a state into the picture of its two decks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from companion.rules import State
from companion.rules.model.cities import CITIES, COLORS, PURPLE
from companion.rules.model.infection_deck import KNOWN, Group
from companion.rules.play.epidemic import Intensifying
from companion.rules.play.infection import Infections
from companion.rules.play.turn import CARDS_DRAWN, Drawing, epidemic_odds_known
from companion.scene.decks import Decks, Layer, Pile, PlayerDeck
from companion.scene.pieces import Button
from companion.table.pictures import card_style
from companion.table.status import percent
from companion.text import count, title, titles, tr, trn

_COLOR_ORDER = (*COLORS, PURPLE)
_MOST_STACKS = 3
"""Any further stacks share the last one's layer."""


def _color(card: str) -> str:
    return CITIES[card].color if card in CITIES else PURPLE


def _sorted(cards: Sequence[str]) -> list[str]:
    return sorted(cards, key=lambda card: (_COLOR_ORDER.index(_color(card)), title(card)))


def decks(
    state: State, *, with_odds: bool, tappable: Mapping[str, Button] | None = None, drawn: Sequence[str] = ()
) -> Decks:
    """`tappable` has the buttons of the cards that can be named now. Those in `drawn` keep their places, ticked."""
    layers = _Layers(state, with_odds, dict(tappable or {}), drawn)
    return Decks((*layers.of_the_deck(), layers.discards()), _player_deck(state, with_odds))


class _Layers:
    def __init__(self, state: State, with_odds: bool, tappable: dict[str, Button], drawn: Sequence[str]) -> None:
        self.state, self.with_odds, self.tappable, self.drawn = state, with_odds, tappable, drawn
        self.groups = state.infection_deck.groups
        self.at_bottom = state.awaiting == "bottom"
        self._shown = 0

    def _layer(self, name: str, note: str, cards: Sequence[str], tappable: int = 0, drawn: Sequence[str] = ()) -> Layer:
        """The first `tappable` cards can be tapped, if the prompt offers them."""
        ticks, buttons = Counter(drawn), []
        for number, card in enumerate(cards):
            self._shown += 1
            button = self.tappable.pop(card, None) if number < tappable and not ticks[card] else None
            key = f"lies:{self._shown}"
            buttons.append(button or Button(key, title(card), False, chosen=ticks[card] > 0, **card_style(card)))
            ticks -= Counter([card])
        colors = Counter(map(_color, (Counter(cards) - Counter(drawn)).elements()))
        return Layer(
            name, note, tuple(buttons), tuple((color, colors[color]) for color in _COLOR_ORDER if colors[color])
        )

    def of_the_deck(self) -> Iterator[Layer]:
        groups = list(self.groups)
        ordered = list(takewhile(lambda group: group.shuffle == KNOWN, groups))
        above, layers = len(ordered), 0
        if ordered:
            cards = [group.cards[0] for group in ordered]
            yield self._layer(tr("On top"), tr("in this order"), cards, 0 if self.at_bottom else 1)
            groups, layers = groups[len(ordered) :], 1
        while groups:
            is_bottom = len(groups) == 1
            together = groups[:-1] if layers >= _MOST_STACKS - 1 and not is_bottom else groups[:1]
            yield self._stack(together, above, layers, is_bottom)
            above += sum(group.size for group in together)
            groups, layers = groups[len(together) :], layers + 1

    def _stack(self, groups: Sequence[Group], above: int, layers: int, is_bottom: bool) -> Layer:
        first, cards = groups[0], [card for group in groups for card in _sorted(group.cards)]
        if is_bottom and first.shuffle == 0 and not first.guessed:
            name = tr("Never seen")
        elif first.guessed:
            name = tr("Order not known")
        else:
            name = (tr("On top"), tr("Under that"), tr("Further down"))[min(layers, 2)]
        in_use = is_bottom if self.at_bottom else not above
        drawn = [card for card in self.drawn if card in first.shuffled] if in_use and not self.at_bottom else []
        if drawn:
            cards = _sorted([*cards, *drawn])
        note = " · ".join(self._facts(groups, above, is_bottom))
        return self._layer(name, note, cards, len(cards) if in_use else 0, drawn)

    def _facts(self, groups: Sequence[Group], above: int, is_bottom: bool) -> Iterator[str]:
        size, cards = sum(group.size for group in groups), sum(len(group.cards) for group in groups)
        yield count(size, "card")
        if hidden := sum(group.hidden for group in groups):
            yield trn("the Bio-Terrorist holds {n} more", "the Bio-Terrorist holds {n} more", hidden)
        if len(groups) > 1:
            yield trn("{n} stack", "{n} stacks", len(groups))
        if not self.with_odds or len(groups) > 1 or self.state.step.in_setup:
            return

        def chance(draws: int) -> str:
            return percent(min(draws, size) / cards, not groups[0].guessed)

        # An epidemic's shuffle is about to cover these cards.
        covered = Intensifying() in self.state.steps
        due = 0 if covered else _cards_due(self.state) - above
        if is_bottom and (self.at_bottom or due <= 0):
            yield tr("each {percent}% to be the bottom card", percent=chance(1))
            return
        if not (above or covered):
            yield tr("each {percent}% to be next", percent=chance(1))
        if due > (0 if above else 1):
            yield tr("{percent}% in the next {n}", percent=chance(due), n=due + above)

    def discards(self) -> Layer:
        state, notes = self.state, [count(len(self.state.infection_discard), "card")]
        if state.infection_removed:
            notes.append(tr("out of the game: {cards}", cards=titles(state.infection_removed)))
        return self._layer(tr("Discards"), " · ".join(notes), _sorted(state.infection_discard))


def _cards_due(state: State) -> int:
    """How many cards the present or the next infect step still takes, if no epidemic comes."""
    step = next((step for step in state.steps if isinstance(step, Infections)), None)
    return step.total(state) - len(step.drawn) if step else state.infection_rate


def _next_draw(state: State) -> int:
    """How many player cards come next. Two partners draw one each, and the first may have done so."""
    draws = sum(isinstance(step, Drawing) for step in state.steps)
    return 1 if state.teams and draws == 1 else CARDS_DRAWN


def _player_deck(state: State, with_odds: bool) -> PlayerDeck | None:
    deck = state.player_deck
    if state.step.in_setup:
        return None
    odds, known = deck.epidemic_odds(_next_draw(state)), epidemic_odds_known(state)
    if with_odds:
        figure, caption = tr("{percent}%", percent=percent(odds, known)), tr("epidemic in the next draw")
    else:
        figure = tr("{number} of {total}", number=state.epidemics, total=state.difficulty)
        caption = tr("epidemics drawn")
    piles, below = [], 0
    for number, cards in enumerate(reversed(deck.piles if known else ())):
        piles.append(Pile(cards, max(0, min(cards, deck.size - below)), number < deck.epidemics))
        below += cards
    turns = trn("{n} more draw", "{n} more draws", deck.size // CARDS_DRAWN)
    left = tr("{name}: {text}", name=count(deck.size, "card"), text=turns)
    return PlayerDeck(tr("Player deck"), figure, caption, with_odds and odds >= 0.5, tuple(reversed(piles)), left)
