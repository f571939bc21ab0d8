"""Where everything on the map stands. Pawns, stations and badges look for room between the names."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import dist, inf

from companion.assets import PLACES
from companion.scene.board import Board, City
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.canvas import Canvas
from companion.screen.drawings.pieces import CUBE_SIDE

Point = tuple[float, float]

_NORTH, _SOUTH = min(y for _, y in PLACES.values()), max(y for _, y in PLACES.values())
_LONGEST_NAME = 14
_NAME_DROP, _NAME_HEIGHT = 17, 13
_NEIGHBORHOOD = 120
_CUBE, _SMALL_CUBE = 15, 12
_PYRAMID = [(-0.5, 0.0), (0.5, 0.0), (0.0, -1.5 * CUBE_SIDE)]


def latitude(box: Box, fraction: float) -> float:
    return box.y + 28 + (fraction - _NORTH) / (_SOUTH - _NORTH) * (box.h - 28 - 26)


@cache
def places(box: Box) -> dict[str, Point]:
    return {city: (box.x + x * box.w, latitude(box, y)) for city, (x, y) in PLACES.items()}


@cache
def _neighborhoods(box: Box) -> dict[str, list[str]]:
    at = places(box)
    return {city: [other for other in at if dist(at[city], at[other]) < _NEIGHBORHOOD] for city in at}


def link(box: Box, start: Point, end: Point) -> list[Point]:
    """Return the line from one city toward another. A link across the Pacific leaves by the map's edge."""
    if abs(start[0] - end[0]) > box.w / 2:
        end = (end[0] + box.w * (1 if end[0] < start[0] else -1), end[1])
    return [start, end]


def name_size() -> float:
    return 13 if theme.look.large_text else 12


def name_of(city: City) -> str:
    return city.short if len(city.name) > _LONGEST_NAME else city.name


def name_box(ruler: Canvas, name: str, at: Point, *, bold: bool) -> Box:
    box, width = ruler.box, ruler.width_of(name, name_size() / theme.look.text_scale, bold=bold)
    x = min(max(at[0], box.x + width / 2 + 2), box.right - width / 2 - 2)
    return Box.around(x, at[1] + _NAME_DROP, width, _NAME_HEIGHT)


def cube_spots(box: Box, city: City, at: Point) -> Iterator[tuple[str, int, Point, float]]:
    """Yield each cube's color, number, place and size. One color makes a pyramid, and several make towers."""
    x, y = at
    if len(city.cubes) == 1:
        ((color, cubes),) = city.cubes
        for number, (across, down) in enumerate(_PYRAMID[:cubes] if cubes > 1 else [(0.0, 0.0)], 1):
            yield color, number, (x + across * (_CUBE + 1), y + down * (_CUBE + 1)), _CUBE
        return
    half = (len(city.cubes) - 1) * (_SMALL_CUBE + 2) / 2
    left = min(x - half, box.right - 2 * half - _SMALL_CUBE)
    for tower, (color, cubes) in enumerate(city.cubes):
        for level in range(cubes):
            spot = left + tower * (_SMALL_CUBE + 2), y + 2 - level * (_SMALL_CUBE * CUBE_SIDE + 1.5)
            yield color, level + 1, spot, _SMALL_CUBE


def _taken_by(box: Box, city: City, at: Point) -> Box:
    """The room of a city's cubes, or of its mark."""
    if not city.cubes:
        return Box.around(*at, 14, 14)
    cubes = [Box.around(*spot, size, 2 * CUBE_SIDE * size) for _, _, spot, size in cube_spots(box, city, at)]
    left, top = min(cube.x for cube in cubes), min(cube.y for cube in cubes)
    return Box(left, top, max(cube.right for cube in cubes) - left, max(cube.bottom for cube in cubes) - top)


def overlap(one: Box, other: Box) -> float:
    width = min(one.x + one.w, other.x + other.w) - max(one.x, other.x)
    return width * max(0, min(one.y + one.h, other.y + other.h) - max(one.y, other.y)) if width > 0 else 0


class Room:
    """Hands out places beside the cities. What asks first gets the best one."""

    def __init__(self, ruler: Canvas, board: Board) -> None:
        self._ruler, self._cities, self._at = ruler, {city.id: city for city in board.cities}, places(ruler.box)
        self._visited = {placed.city for placed in board.pawns}
        self._given: list[tuple[Point, Box]] = []

    def is_busy(self, city: City) -> bool:
        return bool(city.cubes) or city.id in self._visited

    def take(self, city: str, width: float, height: float, side: int) -> Point:
        """`side` is -1 for something that likes the left of its city, and 1 for the right."""
        box, at, near = (
            self._ruler.box,
            self._at,
            [self._cities[each] for each in _neighborhoods(self._ruler.box)[city]],
        )
        names = (name_box(self._ruler, name_of(each), at[each.id], bold=self.is_busy(each)) for each in near)
        pieces = (_taken_by(box, each, at[each.id]) for each in near)
        given = (each for place, each in self._given if dist(place, at[city]) < _NEIGHBORHOOD)
        own, others = (
            _taken_by(box, self._cities[city], at[city]),
            tuple(at[each.id] for each in near if each.id != city),
        )
        spot = _best_spot(box, at[city], own, (width, height, side), tuple(names), (*pieces, *given), others)
        self._given.append((at[city], Box.around(*spot, width, height)))
        return spot


@lru_cache(maxsize=200)
def _best_spot(
    box: Box,
    at: Point,
    own: Box,
    wanted: tuple[float, float, int],
    names: tuple[Box, ...],
    pieces: tuple[Box, ...],
    other_cities: tuple[Point, ...],
) -> Point:
    width, height, side = wanted
    lowest, reach = at[1] + _NAME_DROP - _NAME_HEIGHT / 2 - height / 2 - 1, own.w / 2 + width / 2 + 1
    across = [own.center[0] + way * (reach + step * width * 0.7) for step in range(3) for way in (side, -side)]
    spots = [(x, lowest - lift) for x in across for lift in (0, 5, 11, 18)]
    spots += ((own.center[0] + shift * width * 0.7, own.y - height / 2) for shift in (0, side, -side))

    def remoteness(spot: Point) -> float:
        return dist(spot, (at[0] + 3 * side, lowest))

    best, least = spots[0], inf
    for spot in sorted(spots, key=remoteness):
        if (cost := remoteness(spot)) >= least:
            break
        taken = Box.around(*spot, width, height)
        cost += 40 * (width * height - overlap(taken, box)) + 40 * sum(overlap(taken, name) for name in names)
        cost += 0.3 * sum(overlap(taken, piece) for piece in pieces)
        # Nobody must take it for another city's.
        if any(dist(spot, other) < dist(spot, at) + 6 for other in other_cities):
            cost += 60
        if cost < least:
            best, least = spot, cost
    return best
