"""After the game: a replay on the map, and a chart of cubes and outbreaks."""

from __future__ import annotations

from functools import partial
from itertools import pairwise
from time import monotonic
from typing import TYPE_CHECKING

from companion.rules.model.happenings import Kind
from companion.rules.model.state import MAX_OUTBREAKS
from companion.screen import theme
from companion.screen.box import GAP, TOUCH, Box
from companion.screen.controls import add_from_right, icon_button
from companion.screen.history_view import turn_heading
from companion.screen.map_view import Backdrop, MapView
from companion.screen.pieces import draw_cube
from companion.screen.surface import Surface, TouchButton
from companion.screen.view import HEADER, View
from companion.table.prompt import Choice, Prompt
from companion.table.recent_changes import cube_changes
from companion.table.review.timeline import Turn
from companion.text import count, listing, say, title, tr, who

if TYPE_CHECKING:
    from companion.screen.shell import Shell

SECONDS_A_TURN = 1.2


class ReplayView(View):
    def __init__(self, shell: Shell, turns: list[Turn]) -> None:
        super().__init__(shell)
        self.turns, self.index = turns, 0
        self._playing_since: float | None = None

    def go_to(self, index: int, *, playing: bool = False) -> None:
        self.index = index
        self._playing_since = monotonic() if playing and index < len(self.turns) - 1 else None

    def tick(self) -> None:
        if self._playing_since is not None and monotonic() - self._playing_since > SECONDS_A_TURN:
            self.go_to(self.index + 1, playing=True)
            self.shell.refresh()

    def build(self, box: Box) -> Surface:
        turn, screen = self.turns[self.index], Surface(box)
        header, rest = box.cut_top(HEADER)
        footer, board = rest.cut_bottom(96)
        changes = cube_changes(self.turns[max(self.index - 1, 0)].state, turn.state)
        screen.add_widget(Backdrop(board))
        screen.add_widget(MapView(board, turn.state, Prompt(""), changes, turn.happenings, lambda _city: None))
        page, beside, _ = self.page(header, turn_heading(turn.number, who(turn.state, turn.seat or "p1")))
        chart = Choice("chart", tr("Chart"), partial(self.shell.open, ChartView(self.shell, self.turns)))
        room = add_from_right(page, beside, [chart], self.shell.run)
        cubes = sum(map(turn.cubes, turn.state.diseases))
        facts = (count(cubes, "cube"), count(turn.state.outbreaks, "outbreak"), count(turn.state.epidemics, "epidemic"))
        page.text(listing(facts), room, 16, theme.MUTED, centered=True)
        screen.add_widget(page)
        screen.add_widget(self._controls(footer))
        return screen

    def _controls(self, box: Box) -> Surface:
        bar, last, playing = Surface(box, theme.BAR, solid=True), len(self.turns) - 1, self._playing_since is not None
        words, box = box.inset(GAP, 4).cut_top(38, 2)
        turn = self.turns[self.index]
        told = [say(each, turn.state) for each in turn.happenings if each.kind in ("event", "outbreak", "ending")]
        told = [say(turn.state.ending)] if turn.state.result else told[:2]
        bar.text(" ".join(told), words, 16, centered=True)
        buttons, track = box.cut_left(3 * 56, GAP)
        steps = (
            ("earlier", "chevron-left", partial(self.go_to, self.index - 1) if self.index else None),
            (
                "play",
                "pause" if playing else "play",
                partial(self.go_to, self.index if playing else self.index % max(last, 1), playing=not playing),
            ),
            ("later", "chevron-right", partial(self.go_to, self.index + 1) if self.index < last else None),
        )
        for cell, (key, icon, act) in zip(buttons.columns(3, 0), steps, strict=True):
            bar.add_widget(icon_button(cell, key, icon, "", act and partial(self.shell.run, act)))
        cells = track.columns(len(self.turns), 1)
        for index, (cell, each) in enumerate(zip(cells, self.turns, strict=True)):
            bar.fill(
                cell.cut_bottom(14 if index == self.index else 7)[0], theme.GO if index <= self.index else theme.BUTTON
            )
            _mark(bar, each, cell.center[0], cell.y + 18, min(cell.w, 20))
        # A turn is narrower than a finger, so each target stands for the turn in its middle.
        for number, target in enumerate(track.columns(int(track.w // (TOUCH + 3)), 1)):
            nearest = min(range(len(cells)), key=lambda index: abs(cells[index].center[0] - target.center[0]))
            bar.add_widget(
                TouchButton(target, f"track:{number}", partial(self.shell.run, partial(self.go_to, nearest)))
            )
        return bar


def _mark(on: Surface, turn: Turn, x: float, y: float, size: float) -> None:
    kinds = {happening.kind for happening in turn.happenings}
    if "epidemic" in kinds:
        on.icon("biohazard", x, y, size, theme.EPIDEMIC)
    elif "outbreak" in kinds:
        on.icon("flare", x, y, size, theme.ALERT)


class ChartView(View):
    def __init__(self, shell: Shell, turns: list[Turn]) -> None:
        super().__init__(shell)
        self.turns = turns

    def _x(self, box: Box, index: int) -> float:
        return box.x + box.w * index / max(len(self.turns) - 1, 1)

    def _axes(self, page: Surface, box: Box, name: str, most: int, step: int) -> Box:
        label, box = box.cut_top(24, 8)
        page.text(name, label, 16, bold=True)
        plot = box.cut_left(28)[1]
        for value in range(0, most + 1, step):
            y = plot.bottom - plot.h * value / most
            page.fill(Box(plot.x, y, plot.w, 1), theme.BUTTON)
            page.word(str(value), plot.x - 18, y, 12, theme.MUTED, bold=False)
        return plot

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Cubes and outbreaks"))
        legend, body = body.inset(14, 8).cut_right(130, 20)
        axis, body = body.cut_bottom(20, 8)
        below, above = body.cut_bottom(110, 10)
        self._cubes(page, above)
        plot = self._axes(page, below, tr("Outbreaks"), MAX_OUTBREAKS, 4)
        points = [
            (self._x(plot, n), plot.bottom - plot.h * turn.state.outbreaks / MAX_OUTBREAKS)
            for n, turn in enumerate(self.turns)
        ]
        for (x, y), (next_x, next_y) in pairwise(points):
            page.line([(x, y), (next_x, y)], theme.ALERT, 1.6)
            if next_y != y:
                page.line([(next_x, y), (next_x, next_y)], theme.ALERT, 1.6)
        for index, turn in enumerate(self.turns):
            if not index % (1 + len(self.turns) // 20):
                page.word(str(turn.number), self._x(plot, index), axis.center[1], 12, theme.MUTED, bold=False)
        colors = list(self.turns[-1].state.diseases)
        *rows, last = legend.cut_top(30)[1].rows(len(colors) + 1, 0, 36)
        for row, color in zip(rows, colors, strict=True):
            draw_cube(page, color, row.x + 10, row.center[1], 15)
            page.text(title(color), row.cut_left(28)[1], 16)
        page.icon("biohazard", last.x + 10, last.center[1], 20, theme.EPIDEMIC)
        page.text(title("epidemic"), last.cut_left(28)[1], 16)
        page.text(tr("Turns"), Box(legend.x, axis.y, legend.w, axis.h), 14, theme.MUTED)
        return page

    def _cubes(self, page: Surface, box: Box) -> None:
        colors = self.turns[-1].state.diseases
        most = max(4, *(turn.cubes(color) for turn in self.turns for color in colors))
        most += -most % 4
        plot = self._axes(page, box, tr("Cubes on the map"), most, 4)
        for index, turn in enumerate(self.turns):
            if any(happening.kind == Kind.EPIDEMIC for happening in turn.happenings):
                page.fill(Box(self._x(plot, index), plot.y + 10, 1, plot.h - 10), theme.faded(theme.EPIDEMIC, 0.5))
                page.icon("biohazard", self._x(plot, index), plot.y + 2, 18, theme.EPIDEMIC)
        for color in colors:
            points = [
                (self._x(plot, n), plot.bottom - plot.h * turn.cubes(color) / most) for n, turn in enumerate(self.turns)
            ]
            for pair in pairwise(points):
                page.line(pair, theme.DISEASES[color].edge, 1.3)
            for point in points:
                draw_cube(page, color, *point, 9)
