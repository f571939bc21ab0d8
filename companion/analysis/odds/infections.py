"""What one step does to one color's cubes. The rules play it, and the answer serves every board that is alike."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from companion.analysis.odds.disease import (
    CITY_MASKS,
    STATUS_MASK,
    Disease,
    cubes_at,
    cubes_by_city,
    disease_of,
    mask_of,
    status_of,
    supply_of,
    with_supply,
)
from companion.rules.model.cities import CITIES, PURPLE
from companion.rules.model.happenings import CubesPlaced, Outbreak
from companion.rules.model.state import MAX_CUBES, GameOver, Over, Power, State, Step
from companion.rules.play.infection import BottomCard, TakesInfectionCard

_AMPLE_SUPPLY = with_supply(0, 1000)


@dataclass(frozen=True)
class SingleColorFilter(Power):
    """This power keeps every other color off the map. It is no part of any game, so its id is not registered."""

    color: str = ""

    def shields(self, state: State, city: str, color: str) -> bool:
        return color != self.color


SingleColorFilter.id = "odds"


class Damage(NamedTuple):
    disease: Disease | None
    """The disease afterwards, or None if the game is lost."""
    outbreaks: tuple[str, ...] = ()
    spaces: int = 1
    """How far each outbreak moves the marker."""


class _Trial(NamedTuple):
    """A step as the rules played it."""

    disease: Disease | None
    outbreaks: tuple[str, ...]
    placed: int
    """How many cubes it put on the map."""
    room: dict[str, int]
    """How many more cubes each city could have had to begin with, to the same effect."""


class Trials:
    """The rules play one step for one color, under the powers of the given state. Each board is played only once."""

    def __init__(self, state: State, step: Step, color: str) -> None:
        self._state, self._step, self._color = state, step, color
        self._known: dict[tuple[Disease, str, tuple[str, ...]], _Trial] = {}

    def may_infect(self, card: str) -> bool:
        if card not in CITIES:
            return False
        return not isinstance(self._step, BottomCard) or self._color == (self._step.color or CITIES[card].color)

    def get(self, disease: Disease, card: str, discard: tuple[str, ...] = ()) -> _Trial:
        key = disease, card, discard
        if key not in self._known:
            self._known[key] = self._play(disease, card, discard)
        return self._known[key]

    def _play(self, disease: Disease, card: str, discard: tuple[str, ...]) -> _Trial:
        state, color = self._state.copy(), self._color
        state.cubes = {(city, color): cubes for city, cubes in cubes_by_city(disease).items()}
        state.supply[color], state.diseases[color] = supply_of(disease), status_of(disease)
        state.outbreaks, state.infection_discard, state.steps = 0, discard, [Over()]
        if color == PURPLE:
            state.effects += (SingleColorFilter(color=color),)
        with suppress(GameOver):
            if isinstance(self._step, TakesInfectionCard):
                self._step.resolve(state, card)
            else:
                state.push(self._step)
                self._step.run(state)
        outbreaks = tuple(each.city for each in state.happenings if isinstance(each, Outbreak))
        placed = sum(cubes for each in state.happenings if isinstance(each, CubesPlaced) for _, cubes in each.cubes)
        room = {city: MAX_CUBES - cubes for (city, _), cubes in state.cubes.items()} | dict.fromkeys(outbreaks, 0)
        return _Trial(None if state.result else disease_of(state, color), outbreaks, placed, room)


class InfectionEffect:
    """What one step does to one color, on any board. Each outbreak moves the marker by `spaces`."""

    def __init__(self, trials: Trials, spaces: int) -> None:
        self._trials, self._spaces = trials, spaces
        self._known: dict[tuple[Disease, str], Damage] = {}

    def without_card(self, disease: Disease, discard: tuple[str, ...]) -> Damage:
        trial = self._trials.get(disease, "", discard)
        return Damage(trial.disease, trial.outbreaks, self._spaces)

    def of_card(self, disease: Disease, card: str) -> Damage:
        damage = self._known.get((disease, card))
        if damage is None:
            damage = self._infect(disease, card) if self._trials.may_infect(card) else Damage(disease)
            self._known[disease, card] = damage
        return damage

    def _infect(self, disease: Disease, card: str) -> Damage:
        """Play the card with only the cubes that make a difference to it, because many boards agree on those."""
        mask = _likely_chain(disease, card) | STATUS_MASK
        while True:
            tried, left_out = disease & mask | _AMPLE_SUPPLY, disease & ~mask
            trial = self._trials.get(tried, card)
            overfull = [city for city, room in trial.room.items() if cubes_at(left_out, city) > room]
            if not overfull:
                break
            mask |= mask_of(overfull)
        if trial.placed > supply_of(disease):
            tried, trial = disease, self._trials.get(disease, card)
        after = None if trial.disease is None else disease + trial.disease - tried
        return Damage(after, trial.outbreaks, self._spaces) if trial.outbreaks else Damage(after)


def _likely_chain(disease: Disease, card: str) -> int:
    """Guess the mask of the cities whose cubes make a difference to a card. A good guess saves trials."""
    mask = CITY_MASKS[card]
    if cubes_at(disease, card) < MAX_CUBES:
        return mask
    chain, spills = [card], defaultdict[str, int](int)
    for city in chain:
        for near in CITIES[city].links:
            if disease & CITY_MASKS[near] & ~mask:
                spills[near] += 1
                if cubes_at(disease, near) + spills[near] > MAX_CUBES:
                    mask |= CITY_MASKS[near]
                    chain.append(near)
    return mask
