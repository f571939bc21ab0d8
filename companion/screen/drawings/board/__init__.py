"""The map: coast and links beneath, and the pieces over them. Each city and each pawn is a surface."""

from companion.scene.board import Board, City, Path
from companion.scene.pieces import Button, Tone
from companion.screen import theme
from companion.screen.box import TOUCH, Box
from companion.screen.drawings.board import overlays, standing
from companion.screen.drawings.board.backdrop import draw_backdrop, draw_name, draw_paths
from companion.screen.drawings.board.geometry import Point, Room, name_of, places
from companion.screen.drawings.buttons import add_button
from companion.screen.drawings.camera import draw_picture
from companion.screen.surface import Surface

_MOST_RINGS = 24


def draw_board(on: Surface, board: Board) -> None:
    box, at, room = on.box, places(on.box), Room(on, board)
    if board.tappable:
        on.cities, on.cities_repeat = at, board.repeats
    on.part("backdrop", box, draw_backdrop, tuple((city.id, city.links) for city in board.cities))
    if board.overlay:
        on.part("heat", box, overlays.draw_heat, board.overlay.marks)
    targets = tuple(at[city.id] for city in board.cities if city.target)
    hot = tuple((at[city.id], city.alarm) for city in board.cities if city.alarm or city.full)
    # When nearly every city is possible, rings would say nothing.
    on.part("highlights", box, _draw_highlights, targets if len(targets) <= _MOST_RINGS else (), hot)
    inspected = next((city for city in board.cities if board.inspection and board.inspection.city == city.id), None)
    on.part("paths", box, draw_paths, (*board.paths, *_links_of(inspected)))
    for city in board.cities:
        on.part(("name", city.id), box, draw_name, name_of(city), at[city.id], room.is_busy(city))
    standing.add_pieces(on, board, room)
    _add_controls(on, board, room)
    if inspected and board.inspection:
        on.part("inspection", box, overlays.draw_inspection, inspected, board.inspection.facts)


def _links_of(city: City | None) -> list[Path]:
    return [Path((city.id, other), Tone.PLAIN) for other in city.links] if city else []


def _draw_highlights(on: Surface, targets: tuple[Point, ...], hot: tuple[tuple[Point, bool], ...]) -> None:
    for (x, y), alarm in hot:
        on.glow(Box.around(x, y - 5, 84, 84), theme.faded(overlays.HEAT, 0.9 if alarm else 0.6))
        if alarm:
            on.ring(x, y - 5, 22, theme.ALERT, 1.5)
    for point in targets:
        on.icon("circle", *point, 33, theme.faded(theme.GO, 0.2))
        on.ring(*point, 14, theme.GO, 1.2)


def _add_controls(on: Surface, board: Board, room: Room) -> None:
    """Add the map's buttons and the camera's picture, in places where there is only sea."""
    box = on.box
    if board.camera and not board.overlay:
        on.part("camera", Box(box.x + box.w * 0.585, box.bottom - 60, 100, 56), draw_picture)
    if overlay := board.overlay:
        marks = (mark for mark in overlay.marks if mark.icon or mark.text)
        placed = tuple((mark, room.take(mark.city, overlays.width_of(mark), 16, 1)) for mark in marks)
        on.part("marks", box, overlays.draw_marks, placed)
        on.part("legend", box, overlays.draw_legend, overlay.heading, overlay.facts, overlay.tone)
    for number, switch in enumerate(board.switches):
        cell = Box(box.x + box.w * 0.3 + 45 * number, box.bottom - TOUCH, TOUCH, TOUCH)
        on.part(switch.key, cell, _draw_switch, switch)
    sea = Box(box.x + 1, box.bottom - 2 * TOUCH - 8, 93, 2 * TOUCH + 4)
    for cell, shortcut in zip(sea.rows(2, 4), board.shortcuts, strict=False):
        add_button(on, cell, shortcut)


def _draw_switch(on: Surface, switch: Button) -> None:
    on.button = switch
    fill, edge, ink = (theme.GO, theme.GO, theme.INK) if switch.chosen else (theme.PANEL, theme.LINK, theme.MUTED)
    on.framed(on.box.inset(4), fill, edge, 18, 1.5)
    on.icon(switch.icon, *on.box.center, 22, ink)
