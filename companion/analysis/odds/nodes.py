"""The rest of a turn as the rules would run it without cubes: which card is called for next, and why.

This takes it that infections treat the four ordinary colors alike, except that an epidemic's effect singles out the
strain.
"""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from companion.analysis.odds.hooks import may_change_cubes, may_change_infections
from companion.analysis.odds.infections import InfectionEffect, SingleColorFilter, Trials
from companion.analysis.odds.player_cards import possible_draws
from companion.rules.challenges.virulent_strain.challenge import ChoosingStrain
from companion.rules.model.cards import MUTATION
from companion.rules.model.cities import CITIES, COLORS, PURPLE
from companion.rules.model.infection_deck import InfectionDeck
from companion.rules.model.player_deck import PlayerDeck
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS, Epidemic
from companion.rules.model.state import GameOver, Over, State, Step
from companion.rules.play.epidemic import CardEffect, Intensifying, PlainEpidemic
from companion.rules.play.infection import BottomCard, Infections, TakesInfectionCard
from companion.rules.play.turn import Drawing, NextTurn, Resolve, cards_drawn

NO_COLOR = ""
"""The color of the Mutation cards."""
_SAMPLE_CARDS = {color: min(city for city in CITIES if CITIES[city].color == color) for color in COLORS}
_SAMPLE_CARDS[NO_COLOR] = MUTATION
_NO_CUBES = SingleColorFilter()


class ChanceNode:
    """A moment of the turn at which chance or the cubes decide what comes next."""

    def __init__(self, state: State, epidemic_drawn: bool) -> None:
        self.state, self.step, self.epidemic_drawn = state, state.step, epidemic_drawn
        self.is_end = isinstance(self.step, Over)
        self.takes_card = isinstance(self.step, TakesInfectionCard)
        self.from_bottom = isinstance(self.step, BottomCard)
        self.bottom_ahead = any(isinstance(step, BottomCard) for step in state.steps)
        self.cards_to_come = sum(_usual_cards(state, step) for step in state.steps)
        self.struck_color = _struck_color(state)
        self.shuffle_ahead = any(isinstance(step, (Drawing, Resolve, Intensifying)) for step in state.steps)
        self.strain_choice_ahead = state.strain is None and any(
            isinstance(step, CardEffect) and step.card != PlainEpidemic.id for step in state.steps
        )


class CardsAhead(NamedTuple):
    """The most infection cards that the rest of a turn can take."""

    cities: int
    """City cards, from either end of the deck."""
    from_top: int
    """Cards of any kind from the top."""


class ChanceNodes:
    """This makes the nodes of one turn as they are reached, and each only once."""

    def __init__(self, state: State) -> None:
        self._real = state
        self._nodes: dict[tuple[object, ...], ChanceNode] = {}
        self._following: dict[tuple[ChanceNode, str], ChanceNode] = {}
        self._draws: dict[ChanceNode, dict[ChanceNode, float]] = {}
        self._cards_ahead: dict[ChanceNode, CardsAhead] = {}
        self._has_mutations = MUTATION in (*state.infection_deck.cards, *state.infection_discard)
        self._effects: dict[tuple[object, ...], InfectionEffect] = {}
        self._trials: dict[tuple[object, ...], Trials] = {}
        bare = state.copy()
        bare.steps = [Over() if isinstance(step, NextTurn) else step for step in state.steps]
        bare.cubes, bare.effects = {}, (_NO_CUBES, *filter(may_change_infections, state.effects))
        # The real cards are followed elsewhere. This one, never drawn, prevents a restocking.
        bare.infection_deck = InfectionDeck().stacked([MUTATION])
        self.first = self._run_on(bare, epidemic_drawn=False)
        self.end = ChanceNode(State(steps=[Over()]), epidemic_drawn=False)

    def after(self, node: ChanceNode, color: str = NO_COLOR) -> ChanceNode:
        """Return the next node. The color is that of the infection card drawn, or of the strain chosen."""
        if (node, color) not in self._following:
            stand_in = _stand_in_color(node, color)
            following = self._step(node, color) if stand_in == color else self.after(node, stand_in)
            self._following[node, color] = following
        return self._following[node, color]

    def after_draw(self, node: ChanceNode) -> dict[ChanceNode, float]:
        """Return the nodes that a draw of player cards may lead to, with their chances."""
        if node not in self._draws:
            drawing_again = any(isinstance(step, Drawing) for step in node.state.steps[:-1])
            chances: dict[tuple[tuple[str, ...], PlayerDeck], float] = defaultdict(float)
            for cards, deck, chance in possible_draws(node.state.player_deck, cards_drawn(node.state)):
                resolved = tuple(_stand_in_card(c) for kind in (MUTATIONS, EPIDEMICS) for c in cards if c in kind)
                chances[resolved, deck if drawing_again else node.state.player_deck] += chance
            found = self._draws[node] = defaultdict(float)
            for (resolved, deck), chance in chances.items():
                state = node.state.copy()
                state.player_deck = deck
                state.steps.pop()
                state.push(*(Resolve(card, False) for card in resolved))
                epidemic_drawn = node.epidemic_drawn or any(card in EPIDEMICS for card in resolved)
                found[self._run_on(state, epidemic_drawn)] += chance
        return self._draws[node]

    def cards_ahead(self, node: ChanceNode) -> CardsAhead:
        """Count the cards that may be drawn from this node on. It must have no shuffle ahead."""
        if not node.takes_card:
            return CardsAhead(0, 0)
        if node not in self._cards_ahead:
            later = [self.cards_ahead(self.after(node, color)) for color in COLORS]
            cities = 1 + max(each.cities for each in later)
            if self._has_mutations and not node.from_bottom:
                later.append(self.cards_ahead(self.after(node, NO_COLOR)))
                cities = max(cities, later[-1].cities)
            from_top = max(each.from_top for each in later)
            self._cards_ahead[node] = CardsAhead(cities, from_top if node.from_bottom else from_top + 1)
        return self._cards_ahead[node]

    def effect(self, node: ChanceNode, color: str) -> InfectionEffect:
        """Return what the node's step does to a color. Nodes that do the same to it share one effect."""
        if (node, color) not in self._effects:
            spaces = 1
            for power in node.state.powers:
                spaces = power.outbreak_count(node.state, color, spaces)
            key = self._trials_for(node, color), spaces
            self._effects[node, color] = self._effects.setdefault(key, InfectionEffect(*key))
        return self._effects[node, color]

    def _trials_for(self, node: ChanceNode, color: str) -> Trials:
        step, strain = _bare_step(node.step), node.state.strain
        powers = tuple(
            power
            for power in node.state.effects[1:]
            if (color == strain or not isinstance(power, Epidemic)) and may_change_cubes(power)
        )
        if node.takes_card and not any(isinstance(power, Epidemic) for power in powers):
            strain = None
        key = step, color, powers, strain
        if key not in self._trials:
            state = self._real.copy()
            state.roles = {seat: role for seat, role in state.roles.items() if may_change_cubes(role)}
            state.effects, state.strain = powers, strain
            self._trials[key] = Trials(state, step, color)
        return self._trials[key]

    def _step(self, node: ChanceNode, color: str) -> ChanceNode:
        state, step = node.state.copy(), node.step
        if node.struck_color:
            step.run(state)
        else:
            state.steps.pop()
        if isinstance(step, TakesInfectionCard):
            state.infection_discard += (_SAMPLE_CARDS[color],)
            step.resolve(state, _SAMPLE_CARDS[color])
        elif isinstance(step, Intensifying):
            state.infection_discard = ()
        elif isinstance(step, ChoosingStrain):
            state.strain = color
        return self._run_on(state, node.epidemic_drawn)

    def _run_on(self, state: State, epidemic_drawn: bool) -> ChanceNode:
        """Run the steps that need neither chance nor cubes, and forget what can no longer matter."""
        with suppress(GameOver):
            while not _struck_color(state) and not isinstance(state.step, ChoosingStrain):
                if not state.step.run(state):
                    if isinstance(state.step, (Drawing, TakesInfectionCard, Intensifying, Over)):
                        break
                    state.steps.pop()
        state.steps = [_unordered(step) for step in state.steps]
        state.effects = tuple(filter(may_change_infections, state.effects))
        drawing = any(isinstance(step, Drawing) for step in state.steps)
        if not _special_card_ahead(state):
            state.infection_discard = ()
            if not drawing and not any(isinstance(power, Epidemic) for power in state.effects):
                state.strain = None
        key = (
            tuple(state.steps),
            frozenset(state.effects),
            state.strain,
            state.epidemics,
            state.player_deck if drawing else None,
            state.result,
            tuple(state.diseases.values()),
            frozenset(state.infection_discard),
            epidemic_drawn,
        )
        if key not in self._nodes:
            self._nodes[key] = ChanceNode(state, epidemic_drawn)
        return self._nodes[key]


def _struck_color(state: State) -> str:
    """Return the color whose cubes the present step may change without an infection card, if there is one."""
    step = state.step
    if isinstance(step, Resolve) and step.card in MUTATIONS:
        return PURPLE
    if isinstance(step, CardEffect) and step.card != PlainEpidemic.id and not EPIDEMICS[step.card].continuing:
        return state.strain or ""
    return ""


def _usual_cards(state: State, step: Step) -> int:
    """Estimate how many infection cards a step takes."""
    if isinstance(step, Infections):
        return state.infection_rate - len(step.drawn)
    return 1 if isinstance(step, (BottomCard, Resolve, Drawing)) else 0


def _special_card_ahead(state: State) -> bool:
    return any(isinstance(step, (Resolve, CardEffect)) and step.card != PlainEpidemic.id for step in state.steps)


def _stand_in_color(node: ChanceNode, color: str) -> str:
    """One color stands for all that are not the strain."""
    strain = node.state.strain
    if not node.takes_card or color in (NO_COLOR, strain) or (strain is None and _special_card_ahead(node.state)):
        return color
    return next(other for other in COLORS if other != strain)


def _stand_in_card(card: str) -> str:
    """One card stands for all the continuing effects that have nothing to do with infections."""
    if card not in EPIDEMICS or not _is_idle(EPIDEMICS[card]):
        return card
    return next(other.id for other in EPIDEMICS.values() if _is_idle(other))


def _is_idle(card: Epidemic) -> bool:
    return card.continuing and not may_change_infections(card)


def _unordered(step: Step) -> Step:
    return Infections(tuple(sorted(step.drawn))) if isinstance(step, Infections) else step


def _bare_step(step: Step) -> Step:
    """Return the step without its place in the turn, which changes no cube."""
    if isinstance(step, BottomCard):
        return BottomCard(step.cubes, step.color)
    return Infections() if isinstance(step, Infections) else step
