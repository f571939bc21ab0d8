"""The fewest lab actions that would finish a research line, with only the cubes now in the lab."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from companion.rules.challenges.lab import bench
from companion.rules.model.lab import CENTRIFUGE, DISHES, GROWTH, LINES, ResearchLine
from companion.rules.model.state import CUBES, State

Cubes = tuple[tuple[str, int], ...]
Bench = tuple[Cubes, ...]
"""The dishes in order, then all that has been sent to the line."""


def _frozen(cubes: Counter[str]) -> Cubes:
    return tuple(sorted((+cubes).items()))


def _next(now: Bench, supply: dict[str, int]) -> Iterator[tuple[Bench, dict[str, int]]]:
    for index, source in enumerate(DISHES):
        moved = Counter(dict(now[index]))
        for target in bench.ARROWS[source] if moved else ():
            if target == LINES[1] or (target == GROWTH and any(n > supply[color] for color, n in moved.items())):
                continue
            at = len(DISHES) if target in LINES else DISHES.index(target)
            for keep in moved if target == CENTRIFUGE else [""]:
                gained = moved if target in LINES else bench.arriving(moved, target, keep)
                after = list(now)
                after[index], after[at] = (), _frozen(Counter(dict(now[at])) + gained)
                yield tuple(after), {color: n + moved[color] - gained[color] for color, n in supply.items()}


@lru_cache(maxsize=8)
def _deliveries(start: Bench, supply: Cubes) -> dict[Cubes, int]:
    """Return every set of cubes that could reach a line, with the fewest Process actions, cheapest first."""
    fewest, seen, frontier, steps = {start[-1]: 0}, {start}, [(start, dict(supply))], 0
    while frontier:
        steps += 1
        following = []
        for now, left in frontier:
            for after, still_left in _next(now, left):
                if after not in seen:
                    seen.add(after)
                    fewest.setdefault(after[-1], steps)
                    following.append((after, still_left))
        frontier = following
    return fewest


def _fills(state: State, spots: Counter[str], there: Counter[str], cubes: Counter[str]) -> bool:
    return not bench.empty_spots(state, spots, there + bench.fitting(state, spots, there, cubes))


def _card_actions(line: ResearchLine) -> int:
    """Count the Characterize and Test actions that a line still needs."""
    if not line.color:
        return 2
    return 0 if line.tested else 1


def fewest_actions(state: State, name: str) -> tuple[int, str] | None:
    """Return the number of lab actions, and the color that they cure. None if more samples are needed."""
    line, there = state.lines[name], bench.contents(state, name)
    start = (*(_frozen(bench.contents(state, dish)) for dish in DISHES), ())
    vials = [line.color] if line.color else bench.sequence(state, line.sequence).vials
    open_colors = [color for color in vials if state.diseases.get(color) == "active"]
    spots = {color: bench.wanted(state, line.sequence, color) for color in open_colors}
    in_dishes = sum((bench.contents(state, dish) for dish in DISHES), Counter[str]())
    # No cube is doubled twice. That rules hopeless colors out, and makes the rest of the supply irrelevant.
    at_most = in_dishes + in_dishes
    spots = {color: wanted for color, wanted in spots.items() if _fills(state, wanted, there, at_most)}
    # Without a board the supply is not known, and is taken to be enough.
    supply = tuple((color, min(state.supply.get(color, CUBES), in_dishes[color])) for color in state.diseases)
    for cubes, steps in _deliveries(start, supply).items() if spots else ():
        for color, wanted in spots.items():
            if _fills(state, wanted, there, Counter(dict(cubes))):
                return steps + _card_actions(line), color
    return None
