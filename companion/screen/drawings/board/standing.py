"""What stands on the map, and how it gets there: cubes, stations, pawns, and badges for the latest changes."""

from itertools import pairwise

from companion.scene.board import Board, City, PlacedPawn
from companion.scene.pieces import Cubes, Tone
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.drawings import motion
from companion.screen.drawings.board.geometry import Point, Room, cube_spots, link, places
from companion.screen.drawings.pieces import draw_cube, draw_mark, draw_pawn, draw_shape, draw_station
from companion.screen.surface import Surface

PAWN_WIDTH, PAWN_HEIGHT = 17, 24
_STATION = 17
_CHAIN_SECONDS = 0.45
"""One outbreak of a chain follows another after this time."""


def add_pieces(on: Surface, board: Board, room: Room) -> None:
    box, at = on.box, places(on.box)
    before = on.memory.get("cubes") if on.on_screen else None
    on.memory["cubes"] = {city.id: city.cubes for city in board.cities}
    for city in board.cities:
        on.part(city.id, box, _draw_city, city.color, _settled(box, city, at[city.id]), at[city.id])
    for city in board.cities:
        if city.changes:
            had = before[city.id] if isinstance(before, dict) else city.cubes
            _add_changed_cubes(on, board, city, had)
    stations = [(city.id, team) for city in board.cities for team in city.stations]
    pawns = [(placed, room.take(placed.city, PAWN_WIDTH, PAWN_HEIGHT, -1)) for placed in board.pawns]
    for name, team in stations:
        spot = room.take(name, _STATION + 2, _STATION, 1)
        on.part(("station", name, team), box, _draw_station, spot, team)
    for placed, spot in sorted(pawns, key=lambda each: each[0].current):
        on.part(("pawn", placed.pawn.seat), box, _draw_pawn, placed, spot)
    for city in board.cities:
        if city.picked:
            on.part(("picked", city.id), box, _draw_picked, room.take(city.id, 18, 18, 1), city.picked)
        for color, change in city.changes:
            on.part(("badge", city.id, color), box, _draw_change, room.take(city.id, 33, 16, 1), color, change)


Placed = tuple[tuple[str, Point, float], ...]


def _is_new(city: City, color: str, number: int) -> bool:
    return number > dict(city.cubes)[color] - dict(city.changes).get(color, 0)


def _settled(box: Box, city: City, at: Point) -> Placed:
    """The cubes that were there before the latest change."""
    if not city.cubes:
        return ()
    spots = cube_spots(box, city, at)
    return tuple((color, spot, size) for color, number, spot, size in spots if not _is_new(city, color, number))


def _draw_city(on: Surface, own_color: str, cubes: Placed, at: Point) -> None:
    if not cubes:
        draw_mark(on, own_color, *at, 9)
    for color, spot, size in cubes:
        draw_cube(on, color, *spot, size)


def _add_changed_cubes(on: Surface, board: Board, city: City, had: Cubes) -> None:
    """A new cube drops, or flies in from an outbreak. One that has gone is lifted away."""
    box, at = on.box, places(on.box)
    spreads = [path.cities for path in board.paths if path.tone is Tone.ALERT and not path.color]
    chain = list(dict.fromkeys(source for source, *_ in spreads))
    sources = [source for source, *rest in spreads if city.id in rest]
    is_fresh = had != city.cubes and theme.look.animations
    arriving = (each for each in cube_spots(box, city, at[city.id]) if _is_new(city, *each[:2]))
    for order, (color, number, spot, size) in enumerate(arriving):
        cube = on.part(("cube", city.id, color, number), box, _draw_one_cube, color, spot, size)
        if is_fresh and sources[order:]:
            source, delay = at[sources[order]], _CHAIN_SECONDS * chain.index(sources[order])
            motion.spread(cube, link(box, spot, source)[1], spot, delay + 0.15)
            motion.ripple(on.part(("ripple", sources[order]), Box.around(*source, 130, 130), _draw_ripple), delay)
        elif is_fresh:
            motion.drop(cube, 0.12 * order)
    for color, change in city.changes:
        if change < 0 and is_fresh:
            motion.lift_away(on.part(("gone", city.id, color), box, _draw_one_cube, color, at[city.id], 15))


def _draw_one_cube(on: Surface, color: str, spot: Point, size: float) -> None:
    draw_cube(on, color, *spot, size)


def _draw_ripple(on: Surface) -> None:
    on.ring(*on.box.center, on.box.w / 2, theme.ALERT, 3)


def _draw_station(on: Surface, spot: Point, team: int) -> None:
    draw_station(on, *spot, _STATION, team)


def _draw_pawn(on: Surface, placed: PlacedPawn, spot: Point) -> None:
    before, box = on.memory.get("place"), on.box
    on.memory["place"] = placed.city, spot
    if on.on_screen and isinstance(before, tuple) and before[0] != placed.city:
        stops = [before[1], *((x, y - PAWN_HEIGHT / 2) for x, y in map(places(box).__getitem__, placed.via)), spot]
        if any(link(box, one, other)[1] != other for one, other in pairwise(stops)):
            stops = link(box, spot, before[1])[::-1]
        motion.glide(on, *stops)
    draw_pawn(on, placed.pawn, *spot, PAWN_WIDTH, ringed=placed.current)


def _draw_picked(on: Surface, spot: Point, times: int) -> None:
    on.fill(Box.around(*spot, 18, 18), theme.GO, 9)
    if times == 1:
        on.icon("check-bold", *spot, 14, theme.INK)
    else:
        on.word(str(times), *spot, 13, theme.INK)


def _draw_change(on: Surface, spot: Point, color: str, change: int) -> None:
    """The badge has its cubes' color and shape, so it cannot be taken for another color's."""
    disease, box = theme.DISEASES[color], Box.around(*spot, 33, 16)
    on.framed(box, disease.fill, theme.ALERT if change > 0 else theme.GOOD, 8, 1.5)
    on.word(f"{change:+}".replace("-", "\N{MINUS SIGN}"), box.x + 11.5, spot[1], 12, disease.ink)
    draw_shape(on, color, box.right - 8.5, spot[1], 7, disease.ink)
