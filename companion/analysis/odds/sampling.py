"""When a turn has too many branches to count, some of the unlikely ones stand for all of those."""

from collections.abc import Sequence
from math import sqrt

EXACT_WORK = 3_000
"""A turn is counted in full as long as it has had no more branches than this."""
STEP_WORK = 1_200
"""After that, one step has about so many at most."""
FINEST = 30_000
"""Even a step with few branches is sampled where their chances are below one in so many."""
WAYS_A_CARD = 8
"""About so many branches grow from one for each infection card."""


class Sampler:
    def __init__(self) -> None:
        self._work_done = 0
        self._resolution: float = FINEST

    def affords(self, work: int, next_work: int) -> bool:
        """Return whether this step's branches can be counted in full, with those known to follow them."""
        self._work_done += work
        return self._work_done + next_work <= EXACT_WORK

    def sample(self, chances: Sequence[float], work: Sequence[int], cards: Sequence[int]) -> dict[int, float]:
        """Choose evenly spaced branches. Return their indexes, each with the factor by which its chance grows.

        For each branch, `work` is about how many children it has, and `cards` how many cards are still to come.
        """
        widths = [max(cost, WAYS_A_CARD**left) for cost, left in zip(work, cards, strict=True)]
        while sum(map(min, [chance * self._resolution for chance in chances], widths)) > STEP_WORK:
            self._resolution *= 0.85
        # A cheap branch is chosen more readily. A very wide one is not held back, since its children are sampled next.
        costs = [sqrt(min(cost, WAYS_A_CARD) * WAYS_A_CARD) for cost in work]
        shares = [chance * self._resolution / cost for chance, cost in zip(chances, costs, strict=True)]
        kept = {index: 1.0 for index, share in enumerate(shares) if share >= 1}
        unlikely = [index for index, share in enumerate(shares) if 0 < share < 1]
        if not unlikely:
            return kept
        # At least one must be chosen, since whatever does not survive the turn counts as a loss.
        spacing = min(1.0, sum(shares[index] for index in unlikely))
        chosen, owed = [], spacing / 2
        for index in unlikely:
            owed += shares[index]
            if owed >= spacing:
                owed -= spacing
                chosen.append(index)
        # For the same reason, the chosen ones must add up to exactly the chance of all.
        scale = sum(chances[index] for index in unlikely) / sum(chances[index] / shares[index] for index in chosen)
        return kept | {index: scale / shares[index] for index in chosen}
