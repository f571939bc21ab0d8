"""The lab: five dishes with arrows between them, two research lines, and the hand of the player at work."""

from math import atan2, cos, sin

from companion.scene.board import Lab
from companion.screen import theme
from companion.screen.box import GAP, TOUCH, Box
from companion.screen.drawings.buttons import add_button
from companion.screen.drawings.lab import cubes, dishes, research
from companion.screen.surface import Surface

_BENCH = theme.rgb("123d4d", "e4f3f2"), theme.rgb("0b2636", "c6e2e4")
_ARROW = theme.rgb("6fa3b3", "5b8791")
_DISHES = {
    "sample-1": (0.135, 0.25),
    "sample-2": (0.135, 0.75),
    "centrifuge": (0.485, 0.25),
    "separator": (0.485, 0.75),
    "growth": (0.8, 0.5),
}
_WIDEST_CARD = 88


def draw_lab(on: Surface, lab: Lab) -> None:
    on.cover()
    on.shade(on.box, *_BENCH)
    cards, bench = on.box.cut_right(on.box.w * 0.41)
    if lab.hand is not None:
        hand, bench = bench.cut_bottom(TOUCH + 2 + GAP)
        widest = _WIDEST_CARD if len(lab.hand) > 1 or (lab.hand and lab.hand[0].color) else 2 * _WIDEST_CARD
        cells = hand.inset(GAP, 0).cut_top(TOUCH + 2)[0].columns(len(lab.hand), 3, widest)
        for cell, card in zip(cells, lab.hand, strict=True):
            add_button(on, cell, card)
    side = min(bench.h / 2 - dishes.CAPTION - 16, bench.w * 0.235)
    boxes = {
        dish: Box.around(bench.x + x * bench.w, bench.y + y * bench.h + 7, side, side)
        for dish, (x, y) in _DISHES.items()
    }
    boxes |= zip((line.id for line in lab.lines), cards.cut_right(GAP)[1].inset(0, GAP).rows(2), strict=True)
    _draw_arrows(on, lab, boxes)
    placed = {}
    for dish in lab.dishes:
        dishes.add_dish(on, boxes[dish.id], dish)
        placed[dish.id] = dishes.cubes_in(boxes[dish.id], dish)
    for line in lab.lines:
        on.part(line.id, boxes[line.id], research.draw_line, line)
        placed[line.id] = research.cubes_on(boxes[line.id], line)
    cubes.add_cubes(on, placed, lab.arrows)


def _draw_arrows(on: Surface, lab: Lab, boxes: dict[str, Box]) -> None:
    buttons = {dish.id: dish.button for dish in lab.dishes} | {line.id: line.button for line in lab.lines}
    for source, target in lab.arrows:
        start, end = boxes[source], boxes[target]
        lit = buttons[source].chosen and buttons[target].primary
        if target in _DISHES:
            _draw_arrow(on, start, end.center, end.w / 2 + 5, lit=lit)
        elif source == "growth":
            _draw_arrow(on, start, (end.x, (start.center[1] + end.center[1]) / 2), 6, lit=lit)
        elif (source == "centrifuge") == (target == lab.lines[0].id):
            # The arrow to the further line would cross the growth dish, so that line only lights up.
            _draw_arrow(on, start, (end.x, start.y + start.h * (0.2 if source == "centrifuge" else 0.8)), 6, lit=lit)


def _draw_arrow(on: Surface, dish: Box, aim: tuple[float, float], short: float, *, lit: bool) -> None:
    """The arrow leaves a dish's rim, and stops `short` of its aim."""
    (x, y), rim = dish.center, dish.w / 2 + 5
    color, width = (theme.GO, 2.6) if lit else (_ARROW, 1.5)
    angle = atan2(aim[1] - y, aim[0] - x)
    tip = aim[0] - short * cos(angle), aim[1] - short * sin(angle)
    on.line([(x + rim * cos(angle), y + rim * sin(angle)), tip], color, width)
    for turn in (-0.5, 0.5):
        on.line([tip, (tip[0] - 10 * cos(angle + turn), tip[1] - 10 * sin(angle + turn))], color, width)
