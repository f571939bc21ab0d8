"""A glass dish, with its name above it. An empty one says what it does."""

from math import cos, radians, sin

from companion.scene.board import Dish
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.drawings.lab.cubes import Cube
from companion.screen.drawings.pieces import heap
from companion.screen.surface import Surface

CAPTION = 17
_GLASS = theme.rgb("32606f", "ffffff"), theme.rgb("1d4655", "e2f0f3")
_RIM = theme.rgb("b9dbe4", "5b8791")
_SHINE = theme.faded(theme.rgb("ffffff", "8fb9c4"), 0.6)


def add_dish(on: Surface, box: Box, dish: Dish) -> None:
    x, width = box.center[0], box.w * 1.25
    on.text(dish.button.label, Box(x - width / 2, box.y - CAPTION - 2, width, CAPTION), 14, bold=True, centered=True)
    on.part(dish.id, box, _draw_glass, dish)


def _draw_glass(on: Surface, dish: Dish) -> None:
    on.button, box, button = dish.button, on.box, dish.button
    (x, y), radius = box.center, box.w / 2
    rim = theme.ALERT if button.chosen else theme.GO if button.primary else _RIM
    marked = button.chosen or button.primary
    on.fill(box._replace(y=box.y + 3), theme.faded(theme.BLACK, 0.25), radius)
    on.fill(box, rim, radius)
    on.shade(box.inset(5 if marked else 2), *_GLASS, radius)
    on.ring(x, y, radius - 8, theme.faded(_RIM, 0.35), 1)
    angles = map(radians, range(200, 251, 10))
    on.line([(x + (radius - 12) * cos(each), y + (radius - 12) * sin(each)) for each in angles], _SHINE, 1.5)
    if dish.cubes:
        return
    words = box.inset(12)
    if dish.id == "growth":
        on.word("\N{MULTIPLICATION SIGN}2", x, y - 6, 26, theme.MUTED)
        words = words.cut_top(words.h * 0.45)[1]
    on.text(dish.note, words, 13, theme.MUTED, centered=True)


def cubes_in(box: Box, dish: Dish) -> list[Cube]:
    return [Cube(*each) for each in heap(box.inset(box.w * 0.17), dish.cubes, box.w * 0.25)]
