"""A small model of the lab, and an estimate of the actions that a research line still takes."""

from functools import lru_cache
from itertools import product
from operator import add
from typing import NamedTuple

from companion.rules.challenges.lab.bench import sequence
from companion.rules.challenges.lab.lines import empty_spots
from companion.rules.model.lab import CENTRIFUGE, DISHES, GRAY, GROWTH, SAMPLES, SEPARATOR

COLORS = ("blue", "yellow", "black", "red", "purple")
NO_CUBES = (0, 0, 0, 0, 0)
SAMPLE_ACTIONS = 0.8
"""What it costs to fetch one cube for a sample dish."""

Cubes = tuple[int, ...]
"""A number for each of COLORS."""


class ResearchLine(NamedTuple):
    name: str
    vials: tuple[str, ...]
    spots: Cubes
    """The empty spots, without the gray ones."""
    gray: int
    color: str | None = None
    tested: bool = False

    def spots_for(self, color: str) -> Cubes:
        return added(self.spots, color, self.gray)

    def is_ready(self, color: str) -> bool:
        return self.color == color and self.tested and self.spots == NO_CUBES


class Lab(NamedTuple):
    dishes: tuple[Cubes, ...]
    """The cubes in each of DISHES."""
    lines: tuple[ResearchLine, ...]

    def cubes_in(self, dish: str) -> Cubes:
        return self.dishes[DISHES.index(dish)]

    def with_dish(self, dish: str, cubes: Cubes) -> "Lab":
        at = DISHES.index(dish)
        return Lab((*self.dishes[:at], cubes, *self.dishes[at + 1 :]), self.lines)

    def with_line(self, line: ResearchLine) -> "Lab":
        return Lab(self.dishes, (*(other for other in self.lines if other.name != line.name), line))

    def with_sample(self, dish: str, color: str) -> "Lab":
        return self.with_dish(dish, added(self.cubes_in(dish), color, 1))


def added(cubes: Cubes, color: str, number: int) -> Cubes:
    at = COLORS.index(color)
    return (*cubes[:at], cubes[at] + number, *cubes[at + 1 :])


def less(spots: Cubes, cubes: Cubes) -> Cubes:
    return tuple([n - m if n > m else 0 for n, m in zip(spots, cubes, strict=True)])


def read_lab(state) -> Lab:
    lines = []
    for name, line in state.lines.items():
        empty, vials = empty_spots(state, name), sequence(state, line.sequence).vials
        spots = tuple(empty[color] for color in COLORS)
        lines.append(ResearchLine(name, vials, spots, empty[GRAY], line.color, line.tested))
    return Lab(tuple(tuple(state.cubes_at(dish, color) for color in COLORS) for dish in DISHES), tuple(lines))


def ways_to_process(lab: Lab, supply: Cubes):
    """Yield the source, the target, the color to keep if there is a choice, and the lab afterwards."""
    for source, cubes in zip(DISHES, lab.dishes, strict=True):
        if cubes == NO_CUBES:
            continue
        emptied, arrivals = lab.with_dish(source, NO_CUBES), []
        if source in SAMPLES:
            present = {color: n for color, n in zip(COLORS, cubes, strict=True) if n}
            arrivals.append((SEPARATOR, "", tuple(min(n, 1) for n in cubes)))
            for color, n in present.items():
                arrivals.append((CENTRIFUGE, color if len(present) > 1 else "", added(NO_CUBES, color, n)))
        else:
            if source != GROWTH and all(left >= n + 3 for n, left in zip(cubes, supply, strict=True) if n):
                arrivals.append((GROWTH, "", tuple(2 * n for n in cubes)))
            for line in lab.lines:
                if line.color:
                    yield source, line.name, "", emptied.with_line(line._replace(spots=less(line.spots, cubes)))
        for target, keep, arriving in arrivals:
            yield source, target, keep, emptied.with_dish(target, tuple(map(add, lab.cubes_in(target), arriving)))


@lru_cache(maxsize=100_000)
def actions_to_fill(spots: Cubes, dishes: tuple[Cubes, ...]) -> float:
    """Tries each use of the centrifuge, the separator and the growth dish. Samples have to bring the rest."""
    first, second, *processed, grown = dishes
    useful = [cubes for cubes in processed if any(map(min, spots, cubes))]
    growth_is_useful = any(map(min, spots, grown))
    costs = []
    for factors in product((0, 1, 2), repeat=len(useful)):
        left, steps = spots, 0
        for factor, cubes in zip(factors, useful, strict=True):
            for _ in range(factor):
                left = less(left, cubes)
            if factor > 0:
                steps += 1
        if growth_is_useful or 2 in factors:
            left, steps = less(left, grown), steps + 1
        costs.append(steps + _actions_from_samples(left, first, second))
    return min(costs)


@lru_cache(maxsize=100_000)
def _actions_from_samples(spots: Cubes, first: Cubes, second: Cubes) -> float:
    """The color that is needed most goes through the centrifuge, and the others through the separator together."""
    most = max(spots)
    if not most:
        return 0
    main = spots.index(most)
    others = [at for at, n in enumerate(spots) if n and at != main]
    if most <= 2:
        missing = min(sum(not dish[at] for at in (main, *others)) for dish in (first, second))
        return 1 + most + SAMPLE_ACTIONS * missing
    missing = min(
        max(0, (most + 1) // 2 - one[main]) + sum(not other[at] for at in others)
        for one, other in ((first, second), (second, first))
    )
    second_rounds = sum(spots[at] > 2 for at in others)
    return (5 if others else 3) + SAMPLE_ACTIONS * (missing + second_rounds) + second_rounds
