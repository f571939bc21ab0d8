"""What the players have said so far about one turn's result, tap by tap."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from companion.analysis.catching_up import BOXED, GONE, SPENT, STORED, Found, Result, Way, corrections, find
from companion.analysis.catching_up.result import Cube, place_of
from companion.rules import State
from companion.rules.model.cities import CITIES


class _Version(NamedTuple):
    result: Result
    cube: Cube | None = None
    """The cube that was named last."""
    is_tentative: bool = False
    """That cube came with the tap that moved the pawn. If no action is left for it, the tap meant only the pawn."""
    samples_here: tuple[str, ...] = ()
    """The colors of the samples that have been named since the pawn last moved."""
    chosen: Way | None = None


def _with_cubes(result: Result, cube: Cube, number: int) -> Result:
    return replace(result, cubes=+Counter({**result.cubes, cube: number}))


class Statement:
    """Nothing in it is part of the game until a way is entered.

    Unless it is `by_the_rules`, it stands for turns that are already over, and its way is made of corrections.
    """

    def __init__(self, state: State, seat: str, *, by_the_rules: bool = True) -> None:
        self.state, self.seat, self.by_the_rules = state, seat, by_the_rules
        self.shows_hand = not state.hides(seat)
        """A hidden hand stays out of the search's guesses until its owner has looked at it."""
        self._versions = [_Version(Result())]
        self._found: tuple[_Version, bool, Found] | None = None

    def carried_to(self, state: State) -> "Statement | None":
        """The same words about another state, if the pawns stand as they did and it can still be done."""
        carried = Statement(state, self.seat, by_the_rules=self.by_the_rules)
        carried._versions = [version._replace(chosen=None) for version in self._versions]
        is_same_turn = (state.turn, state.awaiting, state.pawns) == (self.state.turn, "action", self.state.pawns)
        return carried if is_same_turn and not carried.found.objection else None

    def __bool__(self) -> bool:
        return self.result != Result()

    @property
    def _last(self) -> _Version:
        return self._versions[-1]

    @property
    def result(self) -> Result:
        return self._last.result

    @property
    def city(self) -> str:
        """Where the pawn was last said to stand."""
        return self.result.pawns.get(self.seat, self.state.pawns[self.seat])

    @property
    def cube(self) -> Cube | None:
        """The cube that was named last, if it counts."""
        return self._last.cube if self._last.cube in self.found.result.cubes else None

    @property
    def has_moved_for_cube(self) -> bool:
        """Whether the latest tap on a city may have meant only that the pawn stands there."""
        return self._last.is_tentative

    @property
    def city_without_action(self) -> str:
        """The city that was tapped last, if the tap took none of its cubes because no action was left for that."""
        return self._last.cube[0] if self._last.cube and self._last.is_tentative and not self.cube else ""

    @property
    def found(self) -> Found:
        if not self._found or self._found[0] is not self._last or self._found[1] != self.shows_hand:
            self._found = self._last, self.shows_hand, self._search(self._last)
        return self._found[2]

    @property
    def way(self) -> Way:
        return self.found.ways[0]

    @property
    def lacks_a_moved_station(self) -> bool:
        """Whether every likely way moves a station, and nobody has said from where."""
        ways = self.found.ways[: self.found.likeliest]
        moved = min(len(Result.between(self.state, way.after).closed) for way in ways)
        return moved > len(self.result.closed) and not self._last.chosen

    def _search(self, version: _Version) -> Found:
        if not self:
            return Found(version.result, [Way((), self.state)])
        if not self.by_the_rules:
            return Found(version.result, [corrections(self.state, version.result, self.seat)])
        readings = [version.result]
        if version.cube and version.is_tentative:
            readings.append(_with_cubes(version.result, version.cube, version.result.cubes[version.cube] - 1))
        found = find(self.state, *readings, guessing=self.shows_hand)
        if version.chosen:
            others = [way for way in found.ways if way.entries != version.chosen.entries]
            return found._replace(ways=[version.chosen, *others], likeliest=1)
        return found

    def _change(self, result: Result) -> None:
        self._versions.append(self._last._replace(result=result, chosen=None))

    def take_back(self) -> bool:
        """Take back the latest input, or return False if there is none."""
        if len(self._versions) == 1:
            return False
        self._versions.pop()
        return True

    def choose(self, way: Way) -> None:
        self._versions.append(self._last._replace(chosen=way))

    # Pawns, cubes and stations

    def gone(self, cube: Cube) -> int:
        """How many cubes are shown as gone because of what was said. A power may have added to those named."""
        if cube not in self.found.result.cubes:
            return 0
        return self.state.cubes_at(*cube) - self.way.after.cubes_at(*cube)

    def colors_left(self, city: str) -> list[str]:
        """The colors of which a city still has a cube, the one that a tap takes first."""

        def left(color: str) -> int:
            return self.state.cubes_at(city, color) - self.gone((city, color))

        colors = [color for color in self.state.colors_at(city) if left(color)]
        return sorted(colors, key=lambda color: ((city, color) != self._last.cube, -left(color)))

    def tap_city(self, city: str) -> None:
        """Put the pawn in a city, and take a cube off it if it has one."""
        moves = city != self.result.pawns.get(self.seat)
        # A tentative cube that did not count is forgotten, since the map did not show it.
        result = replace(self.result, cubes=self.found.result.cubes)
        result = replace(result, pawns={**result.pawns, self.seat: city})
        if city != self.city:
            result = replace(result, passed=result.passed | {city})
        cube = next(((city, color) for color in self.colors_left(city)), None)
        if cube:
            result = _with_cubes(result, cube, self.gone(cube) + 1)
        if result != self.result or self._last.is_tentative:
            self._versions.append(_Version(result, cube, moves, () if moves else self._last.samples_here))

    def set_cubes(self, number: int) -> None:
        """Say how many cubes left, of the city and color that were named last."""
        assert self.cube
        result = _with_cubes(self.result, self.cube, number)
        self._versions.append(self._last._replace(result=result, is_tentative=False, chosen=None))

    def change_color(self, color: str) -> None:
        """Say that the cube that was named last was of another color."""
        assert self.cube
        cube = self.cube[0], color
        result = _with_cubes(self.result, self.cube, self.result.cubes[self.cube] - 1)
        result = _with_cubes(result, cube, self.gone(cube) + 1)
        self._versions.append(self._last._replace(result=result, cube=cube, chosen=None))

    def keep_sample(self, place: str, color: str) -> None:
        """Say that a cube was kept. It is one of those named in the pawn's city, or else one more from there."""
        result, colors = self.result, (*self._last.samples_here, color)
        kept = colors.count(color)
        cube = self._last.cube if self._last.cube and self._last.cube[1] == color else (self.city, color)
        if result.cubes.get(cube, 0) < kept:
            result = _with_cubes(result, cube, min(kept, self.state.cubes_at(*cube)))
        self._versions.append(_Version(result.then(Result(samples={(place, color): 1})), cube, False, colors))

    def add(self, more: Result) -> None:
        self._change(self.result.then(more))

    # Cards

    def spend(self, cards: Iterable[str]) -> None:
        """Say that cards have left the hand or the store that has them."""
        places = {}
        for card in cards:
            said = self.result.cards.get(card)
            if (said or place_of(self.state, card)) == STORED:
                places[card] = BOXED
            elif said == self.seat:
                places[card] = SPENT
            elif not said:
                places[card] = GONE
        if places:
            self.add(Result(cards=places))

    def toggle(self, card: str) -> None:
        if self.result.cards.get(card) in (None, self.seat, STORED):
            self.spend([card])
            return
        cards = {other: place for other, place in self.result.cards.items() if other != card}
        stations = self.result.stations - {card} if card in CITIES else self.result.stations
        closed = self.result.closed if stations else frozenset()
        self._change(replace(self.result, cards=cards, stations=stations, closed=closed))
