"""The map: coast and links beneath, and cubes, stations and pawns over them. Each city and each pawn is a surface."""

import gzip
from functools import cache
from itertools import pairwise
from typing import Any

from kivy.graphics.texture import Texture

from companion.assets import ASSETS, COAST_BOTTOM, COAST_SIZE, COAST_TOP, PLACES
from companion.scene.board import Board, City, Overlay, Path, PlacedPawn
from companion.scene.pieces import Button, Tone
from companion.screen import theme
from companion.screen.box import TOUCH, Box
from companion.screen.canvas import RADIUS
from companion.screen.drawings import motion
from companion.screen.drawings.buttons import add_button
from companion.screen.drawings.camera import draw_picture
from companion.screen.drawings.pieces import draw_cube, draw_empty_city, draw_pawn, draw_station
from companion.screen.surface import Surface

Point = tuple[float, float]

SHORTCUT_WIDTH = 88
_MOST_RINGS = 24
_LONGEST_NAME = 14
_NORTH, _SOUTH = min(y for _, y in PLACES.values()), max(y for _, y in PLACES.values())


@cache
def _coast() -> Any:
    texture = Texture.create(size=COAST_SIZE, colorfmt="luminance")
    texture.blit_buffer(gzip.decompress((ASSETS / "coast.gray.gz").read_bytes()), colorfmt="luminance")
    return texture


def _y(box: Box, fraction: float) -> float:
    return box.y + 27 + (fraction - _NORTH) / (_SOUTH - _NORTH) * (box.h - 27 - 28)


@cache
def places(box: Box) -> dict[str, Point]:
    return {city: (box.x + x * box.w, _y(box, y)) for city, (x, y) in PLACES.items()}


def _link(box: Box, start: Point, end: Point) -> list[Point]:
    """Return the line from one city toward another. A link across the Pacific leaves by the map's edge."""
    if abs(start[0] - end[0]) > box.w / 2:
        end = (end[0] + box.w * (1 if end[0] < start[0] else -1), end[1])
    return [start, end]


def _side(city: City) -> float:
    """How far from a city's middle its station and pawns stand."""
    return (17, 22, 31, 37, 39, 41)[len(city.cubes)]


def _inside(box: Box, city: City, pawns: int) -> Point:
    """Where a city is drawn so that all that it holds stays on the screen."""
    (x, y), side = places(box)[city.id], _side(city)
    left = side + 9 if city.stations else side - 6
    right = side + 13 if pawns or city.cubes else 0
    return min(max(x, box.x + left), box.right - right), y


def draw_board(on: Surface, board: Board) -> None:
    box, visitors = on.box, dict[str, list[PlacedPawn]]()
    for placed in board.pawns:
        visitors.setdefault(placed.city, []).append(placed)
    at = {city.id: _inside(box, city, len(visitors.get(city.id, ()))) for city in board.cities}
    if board.tappable:
        on.cities = at
    on.part("backdrop", box, _draw_backdrop, tuple((city.id, city.links) for city in board.cities))
    targets = tuple(at[city.id] for city in board.cities if city.target)
    alarms = tuple(at[city.id] for city in board.cities if city.alarm)
    # When nearly every city is possible, rings would say nothing.
    on.part("highlights", box, _draw_highlights, targets if len(targets) <= _MOST_RINGS else (), alarms)
    on.part("paths", box, _draw_paths, tuple((path, tuple(map(at.get, path.cities))) for path in board.paths))
    for city in board.cities:
        on.part(
            ("name", city.id),
            box,
            _draw_name,
            city.name,
            city.short,
            at[city.id],
            bool(city.cubes or city.id in visitors),
        )
    for city in board.cities:
        on.part(city.id, box, _draw_city, city.color, city.cubes, city.full, city.stations, at[city.id], _side(city))
    by_id = {city.id: city for city in board.cities}
    for name, here in visitors.items():
        _add_pawns(on, here, at[name], _side(by_id[name]))
    badges = (
        (at[city.id], _side(city), len(visitors.get(city.id, ())), city.picked, city.change)
        for city in board.cities
        if city.picked or city.change
    )
    on.part("badges", box, _draw_badges, tuple(badges))
    _flash_changes(on, board, at)
    _add_controls(on, board, at)


def _draw_backdrop(on: Surface, links: tuple[tuple[str, tuple[str, ...]], ...]) -> None:
    box, at, texture = on.box, places(on.box), _coast()
    on.fill(box, theme.SEA)
    top, bottom = _y(box, COAST_TOP), _y(box, COAST_BOTTOM)
    rows = texture.height / (bottom - top)
    shown = Box(box.x, max(top, box.y), box.w, min(bottom, box.bottom) - max(top, box.y))
    on.picture(shown, texture.get_region(0, (bottom - shown.bottom) * rows, texture.width, shown.h * rows), theme.LAND)
    for city, others in links:
        for other in others:
            line = _link(box, at[city], at[other])
            if city < other or line[1] != at[other]:
                on.line(line, theme.LINK, 0.7)


def _draw_highlights(on: Surface, targets: tuple[Point, ...], alarms: tuple[Point, ...]) -> None:
    for point in alarms:
        on.icon("circle", *point, 56, theme.faded(theme.ALERT, 0.4))
    for point in targets:
        on.icon("circle", *point, 38, theme.faded(theme.GO, 0.16))
        on.ring(*point, 16, theme.GO)


def _draw_paths(on: Surface, paths: tuple[tuple[Path, tuple[Point, ...]], ...]) -> None:
    for path, points in paths:
        color = theme.rgb(path.color) if path.color else theme.TONES[path.tone]
        width = 1.3 if path.faint else 1.6 if path.tone is Tone.ALERT and not path.color else 2.4
        for one, other in pairwise(points):
            for ends in ((one, other), (other, one)):
                on.line(_link(on.box, *ends), theme.faded(color, 0.45) if path.faint else color, width)


def _draw_name(on: Surface, name: str, short: str, at: Point, busy: bool) -> None:
    (x, y), name = at, short if len(name) > _LONGEST_NAME else name
    size = 13 if theme.look.large_text else 11.5
    half = on.width_of(name, size / theme.look.text_scale, bold=busy) / 2 + 2
    x = min(max(x, on.box.x + half), on.box.right - half)
    on.fill(Box.around(x, y + 20, 2 * half, 12), theme.faded(theme.SEA, 0.55))
    on.word(name, x, y + 20, size, theme.TEXT if busy else theme.MUTED, bold=busy)


def _draw_city(
    on: Surface,
    own_color: str,
    cubes: tuple[tuple[str, int], ...],
    full: bool,
    stations: tuple[str, ...],
    at: Point,
    side: float,
) -> None:
    x, y = at
    if not cubes:
        draw_empty_city(on, own_color, x, y, 11)
    size, step = ((22, 0), (19, 21), (17, 18), (15, 14), (14, 12))[max(len(cubes), 1) - 1]
    if full:
        on.framed(Box.around(x, y, 30 + step * (len(cubes) - 1), 30), theme.ALERT_BAR, theme.ALERT, 15, 1.5)
    for place, (color, number) in enumerate(cubes):
        across = x + (place - (len(cubes) - 1) / 2) * step
        draw_cube(on, color, across, y - 2 if color == "yellow" else y, size, number)
    for place, team in enumerate(stations):
        draw_station(on, max(x - side - 19 * place, 9), y - 1, 19 if team else 17, team)


def _add_pawns(on: Surface, pawns: list[PlacedPawn], at: Point, side: float) -> None:
    """One or two pawns stand beside the city, and more in a row above it."""
    x, y = at
    if len(pawns) <= 2:
        size, spots = 17, [(x + side, y - 1), (x + side * 0.65, y - 18)]
    else:
        half = (len(pawns) - 1) * 7.5
        left = min(max(x - half, on.box.x + 10), on.box.right - 2 * half - 10)
        size, spots = 15, [(left + 15 * number, y - 19) for number in range(len(pawns))]
    for placed, spot in sorted(zip(pawns, spots, strict=False), key=lambda each: each[0].current):
        on.part(("pawn", placed.pawn.seat), on.box, _draw_placed_pawn, placed, spot, size)


def _draw_placed_pawn(on: Surface, placed: PlacedPawn, spot: Point, size: float) -> None:
    before = on.memory.get("place")
    on.memory["place"] = placed.city, spot
    if on.on_screen and isinstance(before, tuple) and before[0] != placed.city:
        motion.glide(on, _link(on.box, spot, before[1])[1], spot)
    if placed.current:
        on.icon("circle", *spot, size * 1.2 + 8, theme.GO)
    draw_pawn(on, placed.pawn, *spot, size)


def _draw_badges(on: Surface, badges: tuple[tuple[Point, float, int, int, int], ...]) -> None:
    for (x, y), side, pawns, picked, change in badges:
        badge = (
            Box.around(x - side * 0.6, y - 18, 22, 16) if pawns in (1, 2) else Box.around(x + side + 2, y - 2, 22, 16)
        )
        on.fill(badge, theme.ALERT if change > 0 and not picked else theme.GO, 8)
        if picked == 1:
            on.icon("check", *badge.center, 15, theme.INK)
        else:
            on.word(
                str(picked) if picked else f"{change:+}".replace("-", "\N{MINUS SIGN}"), *badge.center, 13, theme.INK
            )


def _flash_changes(on: Surface, board: Board, at: dict[str, Point]) -> None:
    before, now = on.memory.get("cubes"), {city.id: city.cubes for city in board.cities}
    on.memory["cubes"] = now
    changed = [
        city.id for city in board.cities if city.change and isinstance(before, dict) and before[city.id] != city.cubes
    ]
    if changed and theme.look.animations:
        motion.fade_away(on.part("flash", on.box, _draw_flash, tuple(at[city] for city in changed)))


def _draw_flash(on: Surface, points: tuple[Point, ...]) -> None:
    for point in points:
        on.ring(*point, 22, theme.TEXT, 2.5)


def _add_controls(on: Surface, board: Board, at: dict[str, Point]) -> None:
    """Add the map's buttons and the camera's picture, in places where there is only sea."""
    box = on.box
    if board.camera:
        on.part("camera", Box(box.x + box.w * 0.585, box.bottom - 60, 100, 56), draw_picture)
    if board.overlay:
        raised = frozenset(city.id for city in board.cities if city.cubes)
        on.part("overlay", box, _draw_overlay, board.overlay, at, raised)
    for number, switch in enumerate(board.switches):
        on.part(switch.key, Box(box.w * 0.315 + 48 * number, box.bottom - TOUCH, TOUCH, TOUCH), _draw_switch, switch)
    sea = Box(box.x + 4, box.bottom - 2 * TOUCH - 8, SHORTCUT_WIDTH, 2 * TOUCH + 4)
    for cell, shortcut in zip(sea.rows(2, 4), board.shortcuts, strict=False):
        add_button(on, cell, shortcut)


def _draw_switch(on: Surface, switch: Button) -> None:
    on.button = switch
    fill, edge, ink = (theme.GO, theme.GO, theme.INK) if switch.chosen else (theme.PANEL, theme.LINK, theme.MUTED)
    on.framed(on.box.inset(4), fill, edge, 18, 1.5)
    on.icon(switch.icon, *on.box.center, 22, ink)


def _draw_pill(on: Surface, x: float, y: float, text: str, tone: Tone) -> None:
    faint = tone is Tone.MUTED
    on.fill(Box.around(x, y, 7 * len(text) + 8, 15), theme.BAR if faint else theme.TONES[tone], 7)
    on.word(text, x, y, 12, theme.MUTED if faint else theme.INK, bold=not faint)


def _draw_overlay(on: Surface, overlay: Overlay, at: dict[str, Point], raised: frozenset[str]) -> None:
    for mark in overlay.marks:
        x, y = at[mark.city]
        if mark.icon:
            on.icon("circle", x - 13, y - 13, 22, theme.TONES[mark.tone])
            on.icon(mark.icon, x - 13, y - 14, 13, theme.INK)
        else:
            _draw_pill(on, x, max(on.box.y + 8, y - (19 if mark.city in raised else 14)), mark.text, mark.tone)
    # The legend lies over Siberia, where there is no city.
    lines = max(2, len(overlay.facts) + 1)
    panel = Box(on.box.w * 0.617, on.box.y + 3, 130, 15 * lines + 6)
    on.framed(panel, theme.PANEL, theme.LINK, RADIUS - 3, 1)
    if not overlay.facts:
        on.text(overlay.heading, panel.inset(5, 3), 12.5, bold=True, centered=True, least=9)
        return
    key, *rows = panel.inset(5, 3).rows(lines, 0)
    symbol, words = key.cut_left(16, 4)
    _draw_pill(on, *symbol.center, overlay.symbol, overlay.tone)
    on.text(overlay.heading, words, 12.5, theme.TONES[overlay.tone], bold=True, least=9)
    for row, fact in zip(rows, overlay.facts, strict=True):
        on.text(fact, row, 12.5, least=9)
