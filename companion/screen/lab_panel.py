"""The lab board: five dishes, the arrows between them, and two research lines."""

from collections.abc import Sequence
from functools import partial
from math import atan2, cos, sin

from companion.rules import State
from companion.rules.challenges.lab import bench, lines
from companion.rules.model.lab import CENTRIFUGE, GROWTH, LINES, SAMPLES, SEPARATOR
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.controls import Runner
from companion.screen.pieces import draw_cube, draw_spots, draw_vials
from companion.screen.surface import Surface, TouchButton
from companion.table.lab.bench import outlook
from companion.table.prompt import Choice
from companion.text import N_, title, tr

_RADIUS = 50
_DISHES = {
    SAMPLES[0]: (0.08, 0.25),
    SAMPLES[1]: (0.08, 0.75),
    CENTRIFUGE: (0.28, 0.25),
    SEPARATOR: (0.28, 0.75),
    GROWTH: (0.45, 0.5),
}
_NOTES = {CENTRIFUGE: N_("one color"), SEPARATOR: N_("one of each"), GROWTH: N_("doubles")}


class LabPanel(Surface):
    def __init__(self, box: Box, state: State, places: Sequence[Choice], run: Runner) -> None:
        super().__init__(box, theme.SEA, solid=True)
        self.boxes = {
            dish: Box.around(box.x + x * box.w, box.y + y * box.h, 2 * _RADIUS, 2 * _RADIUS)
            for dish, (x, y) in _DISHES.items()
        }
        self.boxes |= zip(LINES, box.inset(8).cut_right(box.w * 0.39)[0].rows(2, 8), strict=True)
        chosen = next((place.value for place in places if place.chosen), "")
        lit = {place.value for place in places if place.primary}
        for source, targets in bench.ARROWS.items():
            for target in targets:
                on = source == chosen and target in lit
                # From the two middle dishes only the nearer line's arrow is drawn, until one of them is picked up.
                far = target in LINES and abs(self.boxes[source].center[1] - self.boxes[target].center[1]) > box.h / 3
                if on or not far:
                    self._arrow(source, target, theme.GO if on else theme.LINK)
        for place in places:
            button = TouchButton(self.boxes[place.value], place.key, partial(run, place.act) if place.act else None)
            edge = theme.ALERT if place.chosen else theme.GO if place.primary else theme.LINK
            (self._line if place.value in LINES else self._dish)(button, state, place.value, edge)
            self.add_widget(button)

    def _arrow(self, source: str, target: str, color: theme.Color) -> None:
        (x, y), end = self.boxes[source].center, self.boxes[target]
        to_x, to_y = (end.x, end.center[1] + (y - end.center[1]) * 0.3) if target in LINES else end.center
        angle, short = atan2(to_y - y, to_x - x), 4 if target in LINES else _RADIUS + 4
        tip = (to_x - short * cos(angle), to_y - short * sin(angle))
        self.line([(x + _RADIUS * cos(angle), y + _RADIUS * sin(angle)), tip], color, 1.4)
        for turn in (-0.45, 0.45):
            self.line([tip, (tip[0] - 11 * cos(angle + turn), tip[1] - 11 * sin(angle + turn))], color, 1.4)

    def _dish(self, on: Surface, state: State, dish: str, edge: theme.Color) -> None:
        (x, y), cubes = on.box.center, bench.contents(state, dish)
        on.framed(on.box, theme.PANEL, edge, _RADIUS, 2.5)
        on.text(title(dish), Box.around(x, y - 27, 72, 18), 14, bold=True, centered=True)
        on.text(tr(_NOTES.get(dish, "")), Box.around(x, y + 29, 68, 16), 12, theme.MUTED, centered=True)
        size = 24 if len(cubes) <= 3 else 16
        for number, (color, amount) in enumerate(cubes.items()):
            draw_cube(on, color, x + (number - (len(cubes) - 1) / 2) * (size + 2.5), y + 1, size, amount)

    def _line(self, on: Surface, state: State, name: str, edge: theme.Color) -> None:
        on.framed(on.box, theme.PANEL, edge)
        head, rest = on.box.inset(10, 6).cut_top(24)
        spots, words = rest.cut_top(40, 2)
        line = state.lines.get(name)
        vials, label = head.cut_right(110)
        on.text(
            tr("{name}: {text}", name=title(name), text=title(line.sequence)) if line else title(name),
            label,
            16,
            bold=True,
        )
        needs, soonest = outlook(state, name)
        last, words = words.cut_bottom(20)
        on.text(needs, words, 15)
        on.text(soonest, last, 15, theme.GO)
        if line:
            draw_vials(on, vials, [line.color] if line.color else bench.sequence(state, line.sequence).vials)
            empty = lines.empty_spots(state, name)
            draw_spots(on, spots, empty, bench.contents(state, name))
