"""Every way that a turn can end, branching only on the color of each card.

Given those colors, the diseases are independent but for the outbreak marker, so a branch holds one distribution for
each. Cards that differ in what they do to purple get branches of their own.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

from companion.analysis.odds.color_cards import in_pile
from companion.analysis.odds.disease import cubes_by_city, supply_of
from companion.analysis.odds.nodes import NO_COLOR, ChanceNode, ChanceNodes
from companion.analysis.odds.outcomes import Distributions, Transition
from companion.analysis.odds.purple import CardGroups, PurpleCards
from companion.analysis.odds.sampling import Sampler
from companion.analysis.odds.stopping import Stop, check
from companion.analysis.odds.tally import Colors, Tally
from companion.rules.challenges.virulent_strain.challenge import ChoosingStrain, most_widespread
from companion.rules.model.cities import PURPLE
from companion.rules.model.state import MAX_OUTBREAKS, RATE_TRACK, State
from companion.rules.play.epidemic import Intensifying
from companion.rules.play.infection import BottomCard
from companion.rules.play.turn import Drawing

MOST_CARDS = max(RATE_TRACK) + 7
"""The most cards after the last shuffle: the rate, Rate Effect, and bottom cards for 2 Mutations and 2 events."""


class Pile(NamedTuple):
    number: int
    cards: int
    missing: int
    """How many of the cards, nobody knows which, are really elsewhere."""


class Deck(NamedTuple):
    """How many infection cards lie in each shuffled pile, top first, and among the discards."""

    piles: tuple[Pile, ...]
    discards: int
    shuffles: int

    @classmethod
    def of(cls, state: State) -> "Deck":
        groups = state.infection_deck.groups
        piles = (Pile(number, len(group.cards), group.hidden + group.strays) for number, group in enumerate(groups))
        return cls(
            tuple(pile for pile in piles if pile.cards > pile.missing), len(state.infection_discard), len(groups)
        )

    def after_drawing(self, at: int) -> "Deck":
        piles, (number, cards, missing) = list(self.piles), self.piles[at]
        piles[at : at + 1] = [Pile(number, cards - 1, missing)] if cards - 1 > missing else []
        return Deck(tuple(piles), self.discards + 1, self.shuffles)

    @property
    def may_run_out(self) -> bool:
        return sum([cards - missing for _, cards, missing in self.piles]) <= MOST_CARDS

    def top_piles(self, cards: int) -> tuple[int, ...]:
        """Return the numbers of the piles that so many cards from the top come from."""
        numbers = []
        for pile in self.piles:
            if cards > 0:
                numbers.append(pile.number)
            cards -= pile.cards - pile.missing
        return tuple(numbers)

    def shuffled(self) -> "Deck":
        piles = (Pile(self.shuffles, self.discards, 0), *self.piles) if self.discards else self.piles
        return Deck(piles, 0, self.shuffles + 1)


class Branch(NamedTuple):
    node: ChanceNode
    deck: Deck
    colors: Colors


Children = Iterator[tuple[Branch, float]]
"""Each branch comes with its weight, which is the chance of any one of its card orders."""


class Tree:
    def __init__(self, state: State, stop: Stop) -> None:
        self.epidemic = 0.0
        self.exact = self.known = True
        self._state, self._stop = state, stop
        self._names = [NO_COLOR, *state.diseases]
        self._purple = self._names.index(PURPLE) if PURPLE in self._names else None
        self._may_sample = self._purple is not None or not state.player_deck.plain
        self._sampler = Sampler()
        spaces_left = max(MAX_OUTBREAKS - state.outbreaks, 1)
        self._nodes = ChanceNodes(state)
        self._purple_cards = PurpleCards(self._nodes)
        self._distributions, self._tally = Distributions(spaces_left, stop), Tally(spaces_left)
        self.loss = 1 - self._grow()
        self.infected, self.outbreak = self._tally.totals(stop)

    def _grow(self) -> float:
        """Follow all branches one step at a time, so that equal ones merge. Return the chance to survive the turn."""
        colors = tuple(self._distributions.start(self._state, name) for name in self._names)
        level, survival = {Branch(self._nodes.first, Deck.of(self._state), colors): 1.0}, 0.0
        while level:
            following: dict[Branch, float] = defaultdict(float)
            for branch, weight in level.items():
                for child, share in self._children(branch, weight):
                    check(self._stop)
                    surviving = self._tally.surviving(child.colors)
                    if not child.node.is_end and surviving:
                        following[child] += share
                    elif child.node.state.result in (None, "win"):
                        survival += share * surviving
            level = self._merged(following)
            if self._may_sample:
                level = self._thinned(level)
        return survival

    def _merged(self, level: dict[Branch, float]) -> dict[Branch, float]:
        """Merge the branches that differ only in cards which cannot come in this turn."""
        merged: dict[Branch, float] = defaultdict(float)
        for branch, weight in level.items():
            check(self._stop)
            node, deck, colors = branch
            if node.shuffle_ahead or deck.may_run_out:
                merged[branch] += weight
                continue
            piles = deck.top_piles(self._nodes.cards_ahead(node).from_top)
            if node.bottom_ahead or self._has_mutation(colors, piles):
                piles = (*piles, deck.piles[-1].number)
            if len(set(piles)) == len(deck.piles):
                merged[branch] += weight
                continue
            narrowed = [self._distributions.narrowed(color, piles) for color in colors]
            factor = prod(divisor for _, divisor in narrowed)
            merged[Branch(node, deck, tuple(color for color, _ in narrowed))] += weight * factor
        return merged

    def _children(self, branch: Branch, weight: float) -> Children:
        node, deck, colors = branch
        if node.takes_card and deck.piles:
            yield from self._infection_cards(branch, weight)
        elif node.takes_card:
            yield self._shuffled(branch, node) if deck.discards else Branch(self._nodes.end, deck, colors), weight
        elif isinstance(node.step, Intensifying):
            yield self._shuffled(branch, self._nodes.after(node)), weight
        elif isinstance(node.step, Drawing):
            for drawn, chance in self._nodes.after_draw(node).items():
                if drawn.epidemic_drawn and not node.epidemic_drawn:
                    self.epidemic += weight * chance * self._tally.surviving(colors)
                yield Branch(drawn, deck, colors), weight * chance
        elif isinstance(node.step, ChoosingStrain):
            tied = self._possible_strains(branch)
            for name in tied:
                yield Branch(self._nodes.after(node, name), deck, colors), weight / len(tied)
        elif node.struck_color:
            at = self._names.index(node.struck_color)
            transition = self._distributions.strike(colors[at], self._nodes.effect(node, node.struck_color))
            yield Branch(self._nodes.after(node), deck, self._advance(colors, at, transition, weight)), weight
        else:
            yield branch, weight

    def _possible_strains(self, branch: Branch) -> list[str]:
        board = branch.node.state.copy()
        for name, color in zip(self._names, branch.colors, strict=True):
            board.cubes |= {(city, name): cubes for city, cubes in cubes_by_city(color.disease).items()}
        return most_widespread(board)

    def _shuffled(self, branch: Branch, following: ChanceNode) -> Branch:
        # Strays go back on top with the discards, and nobody knows which cards they are.
        if any(group.strays for group in self._state.infection_deck.groups):
            self.exact = False
        colors = tuple(self._distributions.shuffled(color, branch.deck.shuffles) for color in branch.colors)
        return Branch(following, branch.deck.shuffled(), colors)

    def _infection_cards(self, branch: Branch, weight: float) -> Children:
        node, deck, colors = branch
        end = len(deck.piles) - 1 if node.from_bottom else 0
        pile, rest = deck.piles[end], deck.after_drawing(end)
        groups = self._state.infection_deck.groups
        if pile.number < len(groups) and groups[pile.number].guessed:
            self.known = False
        weight /= pile.cards
        for at, color in enumerate(colors):
            if not (cards := in_pile(color.cards, pile.number)):
                continue
            name = self._names[at]
            following, effect = self._nodes.after(node, name), self._nodes.effect(node, name)
            for alike, damage in self._card_groups(branch, at, cards, following):
                transition = self._distributions.draw(color, effect, pile.number, alike, following.is_end)
                after = self._advance(colors, at, transition, weight)
                if damage and self._purple:
                    transition = self._distributions.strike(after[self._purple], damage)
                    after = self._advance(after, self._purple, transition, weight)
                yield Branch(following, rest, after), weight

    def _card_groups(self, branch: Branch, at: int, cards: int, following: ChanceNode) -> CardGroups:
        """Split a color's cards where the difference between them matters beyond that color."""
        node, deck, colors = branch
        if node.strain_choice_ahead:
            effect = self._nodes.effect(node, self._names[at])
            by_supply: dict[int | None, int] = defaultdict(int)
            for bit, card in colors[at].bits.cards(cards):
                after = effect.of_card(colors[at].disease, card).disease
                by_supply[None if after is None else supply_of(after)] |= bit
            return [(alike, None) for alike in by_supply.values()]
        if not self._purple or self._names[at] == NO_COLOR:
            return [(cards, None)]
        outlook = None
        if following.is_end or not (following.shuffle_ahead or deck.may_run_out):
            piles = deck.top_piles(self._nodes.cards_ahead(node).from_top) if not following.is_end else ()
            outlook = self._purple_cards.outlook(following, self._has_mutation(colors, piles))
        return self._purple_cards.groups(
            self._nodes.effect(node, PURPLE), colors[self._purple].disease, colors[at].bits, cards, outlook
        )

    def _has_mutation(self, colors: Colors, piles: tuple[int, ...]) -> bool:
        mutations = colors[self._names.index(NO_COLOR)].cards
        return any(in_pile(mutations, pile) for pile in piles)

    def _advance(self, colors: Colors, at: int, transition: Transition, weight: float) -> Colors:
        before, behind = colors[:at], colors[at + 1 :]
        self._tally.add(transition, before + behind, weight)
        return (*before, transition.after, *behind)

    def _thinned(self, level: dict[Branch, float]) -> dict[Branch, float]:
        work = [self._work(branch) for branch in level]
        # Where each card gets a branch of its own, it is clear already that the next step will have many more.
        certain = sum(children * len(self._names) for children in work if children > len(self._names))
        if self._sampler.affords(sum(work), certain):
            return level
        branches = _alike_together(level)
        chances = [level[branch] * prod([color.total for color in branch.colors]) for branch in branches]
        kept = self._sampler.sample(
            chances, [self._work(branch) for branch in branches], [branch.node.cards_to_come for branch in branches]
        )
        if len(kept) < len(level):
            self.exact = False
        return {branches[index]: level[branches[index]] * factor for index, factor in kept.items()}

    def _work(self, branch: Branch) -> int:
        """Return about how many children a branch has."""
        node, piles = branch.node, branch.deck.piles
        if isinstance(node.step, BottomCard) and node.step.color == PURPLE and piles and node.shuffle_ahead:
            return piles[-1].cards
        return len(self._names) if node.takes_card else 1


def _alike_together(branches: Iterable[Branch]) -> list[Branch]:
    """Sort the branches so that an evenly spaced sample gives each of the next cards its fair share."""
    ranks: dict[object, int] = {}

    def key(branch: Branch) -> tuple[bool, tuple[int, ...], int, int]:
        node, deck, colors = branch
        top = tuple([in_pile(color.cards, pile.number) for pile in deck.piles[:1] for color in colors])
        return node.epidemic_drawn, top, ranks.setdefault(node, len(ranks)), ranks.setdefault(colors[-1], len(ranks))

    return sorted(branches, key=key)
