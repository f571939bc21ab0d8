"""The rest of a turn as the rules would run it without cubes: which card is called for, and why."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from companion.analysis.odds_strands import Blow, Only
from companion.rules.challenges.mutation import Mutation
from companion.rules.challenges.virulent_strain import ChoosingStrain
from companion.rules.cities import CITIES, COLORS, PURPLE
from companion.rules.epidemic import CardEffect, Intensifying, PlainEpidemic
from companion.rules.form import MUTATION
from companion.rules.infection import BottomCard, Infections, TakesInfectionCard
from companion.rules.infection_deck import InfectionDeck
from companion.rules.player_deck import PlayerDeck
from companion.rules.power import EPIDEMICS, MUTATIONS, Power
from companion.rules.state import GameOver, Over, State, Step
from companion.rules.turn import Drawing, NextTurn, Resolve, cards_drawn

_SAMPLES = {color: min(city for city in CITIES if CITIES[city].color == color) for color in COLORS}
_SAMPLES[""] = MUTATION
_NO_CUBES = Only()
_INFECTION_POINTS = (
    *("infection_rate", "infection_cards", "skips_infections", "infection_cubes", "after_infection", "shields"),
    *("outbreak_count", "on_outbreak", "first_outbreak_cubes", "stops_chains"),
)


@dataclass(eq=False)
class Cue:
    """A moment at which chance or the cubes come in."""

    state: State
    epidemic: bool
    """One has been drawn since the script began."""
    following: dict[str, "Cue"] = field(default_factory=dict)

    @cached_property
    def step(self) -> Step:
        return self.state.step

    @cached_property
    def shuffle_ahead(self) -> bool:
        return any(isinstance(step, Drawing | Resolve | Intensifying) for step in self.state.steps)

    @cached_property
    def names_strain(self) -> bool:
        """The strain is about to be chosen, by the cubes on the map."""
        cards = (step.card for step in self.state.steps if isinstance(step, CardEffect))
        return self.state.strain is None and any(card != PlainEpidemic.id for card in cards)

    @cached_property
    def purple_ahead(self) -> int:
        """The most purple that any one card after this step's can bring to its own city."""
        later = self.state.steps[:-1]
        bottoms = (s.cubes for s in later if isinstance(s, BottomCard) and s.color == PURPLE)
        mutations = (c.cubes_a_card for c in self.state.challenges if isinstance(c, Mutation))
        return max((1, *bottoms, *mutations))

    @cached_property
    def purple_spread(self) -> int:
        """The most that a purple outbreak gives a neighbor."""
        spread = 1
        for power in self.state.powers:
            spread = power.first_outbreak_cubes(self.state, PURPLE, spread)
        return spread

    @cached_property
    def struck(self) -> str:
        """The color whose cubes this step may change without an infection card."""
        if isinstance(self.step, Resolve) and self.step.card in MUTATIONS:
            return PURPLE
        if isinstance(self.step, CardEffect) and self.step.card != PlainEpidemic.id:
            return "" if EPIDEMICS[self.step.card].continuing else self.state.strain or ""
        return ""


class Script:
    def __init__(self, state: State) -> None:
        self._real = state
        self._cues: dict[tuple[object, ...], Cue] = {}
        self._blows: dict[object, Blow] = {}
        self._draws: dict[Cue, list[tuple[Cue, float]]] = {}
        bare = state.copy()
        bare.steps = [Over() if isinstance(step, NextTurn) else step for step in state.steps]
        bare.cubes, bare.effects = {}, (_NO_CUBES, *state.effects)
        # The real cards are followed elsewhere. This one, never drawn, prevents a restocking.
        bare.infection_deck = InfectionDeck().stacked([MUTATION])
        self.start = self._cue(bare, epidemic=False)

    def _cue(self, state: State, epidemic: bool) -> Cue:
        with suppress(GameOver):
            while not Cue(state, epidemic).struck and not isinstance(state.step, ChoosingStrain):
                if not state.step.run(state):
                    if isinstance(state.step, Drawing | TakesInfectionCard | Intensifying | Over):
                        break
                    state.steps.pop()
        state.steps = [_unordered(step) for step in state.steps]
        cards = (step.card for step in state.steps if isinstance(step, Resolve | CardEffect))
        if all(card == PlainEpidemic.id for card in cards):
            state.infection_discard = ()
        state.effects = tuple(effect for effect in state.effects if not _is_idle(effect))
        deck = state.player_deck if any(isinstance(step, Drawing) for step in state.steps) else None
        key = (
            *(tuple(state.steps), frozenset(state.effects), state.strain, state.epidemics, deck, state.result),
            *(tuple(state.diseases.values()), frozenset(state.infection_discard), epidemic),
        )
        return self._cues.setdefault(key, Cue(state, epidemic))

    def blow(self, cue: Cue) -> Blow:
        if cue not in self._blows:
            state, step = (self._real.copy(), Infections() if isinstance(cue.step, Infections) else cue.step)
            state.effects, state.strain = cue.state.effects[1:], cue.state.strain
            self._blows[cue] = self._blows.setdefault((step, state.effects, state.strain), Blow(state, step))
        return self._blows[cue]

    def after(self, cue: Cue, color: str = "") -> Cue:
        """The next cue. The color is that of the infection card drawn, or of the strain chosen."""
        if color not in cue.following:
            state, step = cue.state.copy(), cue.step
            if cue.struck:
                step.run(state)
            else:
                state.steps.pop()
            if isinstance(step, TakesInfectionCard):
                state.infection_discard += (_SAMPLES[color],)
                step.resolve(state, _SAMPLES[color])
            elif isinstance(step, Intensifying):
                state.infection_discard = ()
            elif isinstance(step, ChoosingStrain):
                state.strain = color
            cue.following[color] = self._cue(state, cue.epidemic)
        return cue.following[color]

    def draws(self, cue: Cue) -> list[tuple[Cue, float]]:
        """What a draw of player cards may lead to, with the chances."""
        if cue not in self._draws:
            found: dict[Cue, float] = defaultdict(float)
            for cards, deck, chance in _hands(cue.state.player_deck, cards_drawn(cue.state)):
                state = cue.state.copy()
                state.player_deck = deck
                state.steps.pop()
                resolved = (_like(c) for kind in (MUTATIONS, EPIDEMICS) for c in cards if c in kind)
                state.push(*(Resolve(card, False) for card in resolved))
                epidemic = cue.epidemic or any(card in EPIDEMICS for card in cards)
                found[self._cue(state, epidemic)] += chance
            self._draws[cue] = list(found.items())
        return self._draws[cue]


def _unordered(step: Step) -> Step:
    return Infections(tuple(sorted(step.drawn))) if isinstance(step, Infections) else step


@cache
def _is_idle(power: Power) -> bool:
    """Whether it leaves infections as they are."""
    return all(getattr(type(power), point) is getattr(Power, point) for point in _INFECTION_POINTS)


@cache
def _like(card: str) -> str:
    """One card stands for all the continuing effects that have nothing to do with infections."""
    idle = [other.id for other in EPIDEMICS.values() if other.continuing and _is_idle(other)]
    return idle[0] if card in idle else card


def _hands(deck: PlayerDeck, cards: int) -> list[tuple[tuple[str, ...], PlayerDeck, float]]:
    if not cards:
        return [((), deck, 1.0)]
    return [
        ((card, *others), left, chance * further)
        for card, below, chance in _tops(deck)
        if chance > 0
        for others, left, further in _hands(below, cards - 1)
    ]


def _tops(deck: PlayerDeck) -> Iterator[tuple[str, PlayerDeck, float]]:
    """Each possible top card, the deck below it, and its chance. "" is any card for a hand."""
    rest, epidemic = replace(deck, counted=deck.size - 1), deck.epidemic_odds(1)
    for card, copies in Counter(deck.epidemic_cards).items():
        below = replace(rest.without(card), epidemics=deck.epidemics - 1)
        yield card, below, epidemic * copies / len(deck.epidemic_cards)
    events, bonus = sorted(deck.cards.intersection(MUTATIONS)), 0.0
    if events and deck.bonuses > 0:
        pile, pending = deck.top_pile(), deck.bonus_pending()
        bonus = pending / pile[0] if pile and pending is not None else deck.bonuses / deck.size
        yield "", replace(rest, bonuses=deck.bonuses - 1), bonus
    ordinary = max(deck.size - max(deck.epidemics, 0) - max(deck.bonuses, 0), len(events), 1)
    each = (1 - epidemic - bonus) / ordinary
    yield from ((card, rest.without(card), each) for card in events)
    yield "", rest, each * (ordinary - len(events))
