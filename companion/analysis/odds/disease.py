"""One color's cubes, supply and status as a single number, which is quick to compare and to change.

From the lowest bit up, each city has two bits for its 0 to 3 cubes. Then come two for the status, and the supply.
"""

from collections.abc import Iterable

from companion.rules.model.cities import CITIES
from companion.rules.model.state import State

Disease = int

IRRELEVANT: Disease = 0
"""This stands for any disease once the turn is over, so that outcomes which differ only in their cubes are merged."""

_STATUSES = ("", "active", "cured", "eradicated")
_CITY_SHIFTS = {city: 2 * number for number, city in enumerate(CITIES)}
_STATUS_SHIFT = 2 * len(CITIES)
_SUPPLY_SHIFT = _STATUS_SHIFT + 2

CITY_MASKS = {city: 0b11 << shift for city, shift in _CITY_SHIFTS.items()}
STATUS_MASK = 0b11 << _STATUS_SHIFT


def mask_of(cities: Iterable[str]) -> int:
    return sum(CITY_MASKS[city] for city in set(cities))


def disease_of(state: State, color: str) -> Disease:
    cubes = sum(number << _CITY_SHIFTS[city] for city, number in state.infected(color).items())
    status = _STATUSES.index(state.diseases.get(color, ""))
    return with_supply(cubes | status << _STATUS_SHIFT, state.supply.get(color, 0))


def cubes_at(disease: Disease, city: str) -> int:
    return disease >> _CITY_SHIFTS[city] & 0b11


def cubes_by_city(disease: Disease) -> dict[str, int]:
    return {city: cubes for city, shift in _CITY_SHIFTS.items() if (cubes := disease >> shift & 0b11)}


def status_of(disease: Disease) -> str:
    return _STATUSES[disease >> _STATUS_SHIFT & 0b11]


def supply_of(disease: Disease) -> int:
    return disease >> _SUPPLY_SHIFT


def with_supply(disease: Disease, supply: int) -> Disease:
    return disease + (supply - supply_of(disease) << _SUPPLY_SHIFT)
