"""Purple comes with the cards of every color, so the cards must be sorted by what they do to it.

Most purple cubes can do no more harm in this turn. The odds forget them, which makes most cards alike.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from companion.analysis.odds.color_cards import CardBits
from companion.analysis.odds.disease import IRRELEVANT, Disease, cubes_at, cubes_by_city, supply_of, with_supply
from companion.analysis.odds.infections import Damage, InfectionEffect
from companion.analysis.odds.nodes import ChanceNode, ChanceNodes
from companion.rules.challenges.mutation.challenge import Mutation
from companion.rules.model.cities import CITIES, PURPLE
from companion.rules.model.state import MAX_CUBES
from companion.rules.play.infection import BottomCard

CardGroups = list[tuple[int, Damage | None]]
"""The bits of cards that are alike, with what they do to purple. None means that they do nothing that matters."""


class Outlook(NamedTuple):
    """The most that the rest of the turn can do to purple, if no card can come twice."""

    cities: int
    """How many city cards may be drawn."""
    bottom_cubes: int
    """How many cubes a card from the bottom may bring."""
    spread: int
    """How many cubes an outbreak may give each neighbor."""


class PurpleCards:
    def __init__(self, nodes: ChanceNodes) -> None:
        self._nodes = nodes
        self._outlooks: dict[tuple[ChanceNode, bool], Outlook] = {}
        self._spills: dict[tuple[int, Outlook], tuple[Counter[str], int]] = {}
        self._groups: dict[tuple[object, ...], CardGroups] = {}

    def outlook(self, node: ChanceNode, mutation_may_come: bool) -> Outlook:
        """Return the outlook from a node that has no shuffle ahead."""
        key = node, mutation_may_come
        if key not in self._outlooks:
            state, spread = node.state, 1
            cubes = [step.cubes for step in state.steps if isinstance(step, BottomCard) and step.color == PURPLE]
            if mutation_may_come:
                cubes += [each.cubes_a_card for each in state.challenges if isinstance(each, Mutation)]
            for power in state.powers:
                spread = power.first_outbreak_cubes(state, PURPLE, spread)
            self._outlooks[key] = Outlook(self._nodes.cards_ahead(node).cities, max(cubes, default=0), spread)
        return self._outlooks[key]

    def groups(
        self, effect: InfectionEffect, purple: Disease, bits: CardBits, cards: int, outlook: Outlook | None
    ) -> CardGroups:
        """Group one color's cards by what they do to purple. Without an outlook, nothing is forgotten."""
        key = effect, purple, bits, cards, outlook
        if key not in self._groups:
            groups: dict[Damage | None, int] = defaultdict(int)
            harmless = Damage(purple)
            for bit, card in bits.cards(cards):
                damage = effect.of_card(purple, card)
                if outlook and damage != harmless:
                    damage = self._forgetting(purple, card, damage, outlook)
                groups[None if damage == harmless else damage] |= bit
            self._groups[key] = [(alike, damage) for damage, alike in groups.items()]
        return self._groups[key]

    def _forgetting(self, before: Disease, card: str, damage: Damage, outlook: Outlook) -> Damage:
        after = damage.disease
        if after is None:
            return damage
        if not outlook.cities:
            return Damage(IRRELEVANT, damage.outbreaks, damage.spaces) if damage.outbreaks else Damage(before)
        if damage.outbreaks:
            return damage
        key = with_supply(before, 0), outlook
        if key not in self._spills:
            self._spills[key] = _most_cubes_to_come(before, outlook)
        spills, total = self._spills[key]
        if cubes_at(after, card) + spills[card] > MAX_CUBES:
            return damage
        return Damage(before if supply_of(after) >= total else with_supply(before, supply_of(after)))


def _most_cubes_to_come(purple: Disease, outlook: Outlook) -> tuple[Counter[str], int]:
    """Return upper bounds for the cubes that outbreaks bring to each city, and for all cubes taken from the supply."""
    cubes = dict.fromkeys(CITIES, 0) | cubes_by_city(purple)
    spills = Counter[str]()
    own_card = max(outlook.bottom_cubes, 1)
    # A city that a chain reaches may have had its own card before.
    earlier = own_card if outlook.cities > 1 else 0
    for chains in range(outlook.cities):
        # Each chain starts with the card of a different city, which that card overfills.
        starters = {city for city, there in cubes.items() if there + own_card > MAX_CUBES}
        if len(starters) <= chains:
            break
        waiting, breaking_out = list(starters), set(starters)
        while waiting:
            city = waiting.pop()
            spread = outlook.spread if city in starters else 1
            for near in CITIES[city].links:
                cubes[near] += spread
                spills[near] += spread
                if cubes[near] + earlier > MAX_CUBES and near not in breaking_out:
                    breaking_out.add(near)
                    waiting.append(near)
    return spills, spills.total() + outlook.cities * own_card
