"""What one step does to one color's cubes. The rules play it, and the answer serves every board that is alike."""

from collections import Counter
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
from companion.rules.cities import CITIES, PURPLE
from companion.rules.infection import BottomCard, TakesInfectionCard
from companion.rules.power import Power
from companion.rules.state import MAX_CUBES, GameOver, Over, State, Step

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

    damage: Damage
    placed: int
    """How many cubes it put on the map."""
    room: dict[str, int]
    """How many more cubes each city could have had to begin with, to the same effect."""


class InfectionEffect:
    """What the rules do to one color in one step, under the powers of the given state."""

    def __init__(self, state: State, step: Step, color: str) -> None:
        self._state, self._step, self._color = state, step, color
        self._by_card: dict[tuple[Disease, str], Damage] = {}
        self._trials: dict[tuple[Disease, str, tuple[str, ...]], _Trial] = {}

    def without_card(self, disease: Disease, discard: tuple[str, ...]) -> Damage:
        return self._trial(disease, "", discard).damage

    def of_card(self, disease: Disease, card: str) -> Damage:
        damage = self._by_card.get((disease, card))
        if damage is None:
            damage = self._infect(disease, card) if self._may_infect(card) else Damage(disease)
            self._by_card[disease, card] = damage
        return damage

    def _may_infect(self, card: str) -> bool:
        if card not in CITIES:
            return False
        return not isinstance(self._step, BottomCard) or self._color == (self._step.color or CITIES[card].color)

    def _infect(self, disease: Disease, card: str) -> Damage:
        """Play the card with only the cubes that make a difference to it, because many boards agree on those."""
        mask = _likely_chain(disease, card) | STATUS_MASK
        while True:
            tried = disease & mask | _AMPLE_SUPPLY
            damage, placed, room = self._trial(tried, card)
            left_out = disease & ~mask
            overfull = [city for city, cubes in room.items() if cubes_at(left_out, city) > cubes]
            if not overfull:
                break
            mask |= mask_of(overfull)
        if placed > supply_of(disease):
            tried = disease
            damage = self._trial(tried, card).damage
        if damage.disease is None:
            return damage
        return Damage(disease + damage.disease - tried, damage.outbreaks, damage.spaces)

    def _trial(self, disease: Disease, card: str, discard: tuple[str, ...] = ()) -> _Trial:
        key = disease, card, discard
        if key not in self._trials:
            self._trials[key] = self._play(disease, card, discard)
        return self._trials[key]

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
        outbreaks = tuple(each.source for each in state.happenings if each.kind == "outbreak")
        placed = sum(cubes for each in state.happenings for _, cubes in each.changes if cubes > 0)
        spaces = 1
        if outbreaks:
            for power in state.powers:
                spaces = power.outbreak_count(state, color, spaces)
        room = {city: MAX_CUBES - cubes for city, cubes in state.infected(color).items()} | dict.fromkeys(outbreaks, 0)
        return _Trial(Damage(None if state.result else disease_of(state, color), outbreaks, spaces), placed, room)


def _likely_chain(disease: Disease, card: str) -> int:
    """Guess the mask of the cities whose cubes make a difference to a card. A good guess saves trials."""
    mask = CITY_MASKS[card]
    chain = [card] if cubes_at(disease, card) == MAX_CUBES else []
    spills = Counter[str]()
    for city in chain:
        for near in CITIES[city].links:
            if disease & CITY_MASKS[near] & ~mask:
                spills[near] += 1
                if cubes_at(disease, near) + spills[near] > MAX_CUBES:
                    mask |= CITY_MASKS[near]
                    chain.append(near)
    return mask
