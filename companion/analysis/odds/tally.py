"""Adding up the chances. An infection or outbreak counts only as far as the other colors let the game get to it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from itertools import accumulate
from operator import or_

from companion.analysis.odds.disease import CITY_MASKS
from companion.analysis.odds.outcomes import ColorDistribution, Orders, Transition
from companion.analysis.odds.stopping import Stop, check
from companion.rules.model.cities import CITIES

Colors = tuple[ColorDistribution, ...]


class Tally:
    def __init__(self, spaces_left: int) -> None:
        self._spaces_left = spaces_left
        self._products: dict[tuple[Orders, Orders], Orders] = {}
        self._joint: dict[Colors, Orders] = {(): (1,)}
        self._weights: dict[Transition, dict[Orders, float]] = {}
        self._counted_twice: dict[str, float] = defaultdict(float)

    def surviving(self, colors: Colors) -> int:
        """Count the card orders in which these colors together have not lost the game."""
        return sum(self._together(colors))

    def add(self, transition: Transition, others: Colors, weight: float) -> None:
        """Count one color's transition, while the other colors are as given."""
        if not transition.first_draws and not transition.first_outbreaks:
            return
        together = self._together(others)
        weights = self._weights.setdefault(transition, {})
        weights[together] = weights.get(together, 0.0) + weight
        if not transition.first_outbreaks:
            return
        # A city that has already broken out in another color must not count twice.
        elsewhere = reduce(or_, [other.outbreaks for other in others])
        for city, markers in transition.first_outbreaks.items():
            mask = CITY_MASKS[city]
            if not elsewhere & mask:
                continue
            spared = self._product(o.orders_sparing(mask) if o.outbreaks & mask else o.orders for o in others)
            for marker, orders in markers.items():
                left = max(self._spaces_left - marker, 0)
                self._counted_twice[city] += weight * orders * (sum(together[:left]) - sum(spared[:left]))

    def totals(self, stop: Stop) -> tuple[dict[str, float], dict[str, float]]:
        """Return each city's chance to be drawn, and its chance to break out."""
        infected: dict[str, float] = defaultdict(float)
        outbreak = defaultdict(float, {city: -chance for city, chance in self._counted_twice.items()})
        for transition, weights in self._weights.items():
            check(stop)
            by_marker = [0.0] * self._spaces_left
            for together, weight in weights.items():
                for spaces, orders in enumerate(together):
                    by_marker[spaces] += weight * orders
            alive = list(accumulate(by_marker))[::-1]
            for (city, marker), orders in transition.first_draws.items():
                infected[city] += orders * alive[marker]
            for city, markers in transition.first_outbreaks.items():
                for marker, orders in markers.items():
                    if marker < self._spaces_left:
                        outbreak[city] += orders * alive[marker]
        return {card: chance for card, chance in infected.items() if card in CITIES}, outbreak

    def _together(self, colors: Colors) -> Orders:
        together = self._joint.get(colors)
        if together is None:
            together = self._joint[colors] = self._times(self._together(colors[:-1]), colors[-1].orders)
        return together

    def _product(self, factors: Iterable[Orders]) -> Orders:
        return reduce(self._times, factors, (1,))

    def _times(self, one: Orders, other: Orders) -> Orders:
        """Combine the orders of independent cards, without those that move the marker to its end."""
        product = self._products.get((one, other))
        if product is None:
            orders = [0] * min(len(one) + len(other) - 1, self._spaces_left)
            for spaces, number in enumerate(one):
                for total, factor in enumerate(other[: len(orders) - spaces], spaces):
                    orders[total] += number * factor
            product = self._products[one, other] = tuple(orders)
        return product
