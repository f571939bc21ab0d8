"""The lab board: five dishes, the arrows between them, and two research lines."""

from math import atan2, cos, sin

from companion.scene.board import Dish, Lab, ResearchLine
from companion.scene.pieces import Button
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.drawings.pieces import draw_mark, draw_spots, draw_vials
from companion.screen.surface import Surface

_RADIUS = 50
_DISHES = {
    "sample-1": (0.08, 0.25),
    "sample-2": (0.08, 0.75),
    "centrifuge": (0.28, 0.25),
    "separator": (0.28, 0.75),
    "growth": (0.45, 0.5),
}


def draw_lab(on: Surface, lab: Lab) -> None:
    box = on.box
    on.cover(theme.SEA)
    boxes = {
        dish: Box.around(box.x + x * box.w, box.y + y * box.h, 2 * _RADIUS, 2 * _RADIUS)
        for dish, (x, y) in _DISHES.items()
    }
    boxes |= zip((line.id for line in lab.lines), box.inset(8).cut_right(box.w * 0.39)[0].rows(2, 8), strict=True)
    buttons = {dish.id: dish.button for dish in lab.dishes} | {line.id: line.button for line in lab.lines}
    for source, target in lab.arrows:
        lit, to_line = buttons[source].chosen and buttons[target].primary, target not in _DISHES
        # From the two middle dishes only the nearer line's arrow is drawn, until one of them is picked up.
        far = to_line and abs(boxes[source].center[1] - boxes[target].center[1]) > box.h / 3
        if lit or not far:
            _draw_arrow(on, boxes[source], boxes[target], to_line, theme.GO if lit else theme.LINK)
    for dish in lab.dishes:
        on.part(dish.id, boxes[dish.id], _draw_dish, dish)
    for line in lab.lines:
        on.part(line.id, boxes[line.id], _draw_line, line)


def _draw_arrow(on: Surface, start: Box, end: Box, to_line: bool, color: theme.Color) -> None:
    x, y = start.center
    to_x, to_y = (end.x, end.center[1] + (y - end.center[1]) * 0.3) if to_line else end.center
    angle, short = atan2(to_y - y, to_x - x), 4 if to_line else _RADIUS + 4
    tip = (to_x - short * cos(angle), to_y - short * sin(angle))
    on.line([(x + _RADIUS * cos(angle), y + _RADIUS * sin(angle)), tip], color, 1.4)
    for turn in (-0.45, 0.45):
        on.line([tip, (tip[0] - 11 * cos(angle + turn), tip[1] - 11 * sin(angle + turn))], color, 1.4)


def _edge(button: Button) -> theme.Color:
    return theme.ALERT if button.chosen else theme.GO if button.primary else theme.LINK


def _draw_dish(on: Surface, dish: Dish) -> None:
    on.button, (x, y) = dish.button, on.box.center
    on.framed(on.box, theme.PANEL, _edge(dish.button), _RADIUS, 2.5)
    on.text(dish.button.label, Box.around(x, y - 26, 80, 18), 14, bold=True, centered=True)
    on.text(dish.note, Box.around(x, y + 26, 80, 16), 12, theme.MUTED, centered=True)
    size = 24 if len(dish.cubes) <= 3 else 16
    for place, (color, number) in enumerate(dish.cubes):
        draw_mark(on, color, x + (place - (len(dish.cubes) - 1) / 2) * (size + 2.5), y + 1, size, number)


def _draw_line(on: Surface, line: ResearchLine) -> None:
    on.button = line.button
    on.framed(on.box, theme.PANEL, _edge(line.button))
    head, rest = on.box.inset(10, 6).cut_top(24)
    spots, words = rest.cut_top(40, 2)
    vials, label = head.cut_right(110)
    on.text(line.button.label, label, 16, bold=True)
    last, words = words.cut_bottom(20)
    on.text(line.needs, words, 15)
    on.text(line.soonest, last, 15, theme.MUTED)
    if line.card:
        draw_vials(on, vials, line.card.vials)
        draw_spots(on, spots, line.card)
