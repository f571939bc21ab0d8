"""The parts of a page that show figures: a chart, bars, and the track of a replay."""

from itertools import pairwise
from math import ceil

from companion.scene.parts import Bars, Chart, Plot, Track
from companion.scene.pieces import Button
from companion.screen import theme
from companion.screen.box import GAP, TOUCH, Box
from companion.screen.drawings.buttons import add_button
from companion.screen.drawings.pieces import draw_mark
from companion.screen.drawings.review.badges import draw_badge, draw_turns
from companion.screen.surface import Surface

_STEP = 4


def draw_chart(on: Surface, chart: Chart) -> None:
    legend, box = on.box.cut_right(130, 20)
    axis, box = box.cut_bottom(20, 8)
    lower, upper = box.cut_bottom(110, 10)
    main, minor = chart.plots
    area = _draw_plot(on, upper, main, chart.marked)
    _draw_plot(on, lower, minor, ())
    for index in range(0, len(chart.labels), 1 + len(chart.labels) // 20):
        on.word(chart.labels[index], _x(area, index, len(chart.labels)), axis.center[1], 12, theme.MUTED, bold=False)
    *rows, last = legend.cut_top(30)[1].rows(len(main.series) + 1, 0, 36)
    for row, series in zip(rows, main.series, strict=True):
        draw_mark(on, series.color, row.x + 10, row.center[1], 15)
        on.text(series.name, row.cut_left(28)[1], 16)
    on.icon("biohazard", last.x + 10, last.center[1], 20, theme.EPIDEMIC)
    on.text(chart.mark_name, last.cut_left(28)[1], 16)
    on.text(chart.axis, Box(legend.x, axis.y, legend.w, axis.h), 14, theme.MUTED)


def _x(area: Box, index: int, count: int) -> float:
    return area.x + area.w * index / max(count - 1, 1)


def _draw_plot(on: Surface, box: Box, plot: Plot, marked: tuple[int, ...]) -> Box:
    label, box = box.cut_top(24, 8)
    on.text(plot.name, label, 16, bold=True)
    area, most, count = box.cut_left(28)[1], ceil(max(plot.most, 1) / _STEP) * _STEP, len(plot.series[0].values)
    for value in range(0, most + 1, _STEP):
        y = area.bottom - area.h * value / most
        on.fill(Box(area.x, y, area.w, 1), theme.BUTTON)
        on.word(str(value), area.x - 18, y, 12, theme.MUTED, bold=False)
    for index in marked:
        on.fill(Box(_x(area, index, count), area.y + 10, 1, area.h - 10), theme.faded(theme.EPIDEMIC, 0.5))
        on.icon("biohazard", _x(area, index, count), area.y + 2, 18, theme.EPIDEMIC)
    for series in plot.series:
        points = [(_x(area, n, count), area.bottom - area.h * value / most) for n, value in enumerate(series.values)]
        for pair in pairwise(points):
            on.line(pair, theme.DISEASES[series.color].edge if series.color else theme.ALERT, 1.3)
        for point in points if series.color else ():
            draw_mark(on, series.color, *point, 9)
    return area


def draw_bars(on: Surface, bars: Bars) -> None:
    if not bars.bars:
        return
    columns = on.box.columns(ceil(len(bars.bars) / 10), 24)
    cells = [row for column in columns for row in column.rows(ceil(len(bars.bars) / len(columns)), 2, 56)]
    for cell, bar in zip(cells, bars.bars, strict=False):
        if bar.badge:
            mark, cell = cell.cut_left(26, 4)
            draw_badge(on, bar.badge, *mark.center, min(cell.h - 3, 32))
        name, cell = cell.cut_left(cell.w * 0.42, 6)
        figure, whole = cell.cut_right(84, 8)
        whole = whole.sized(whole.w, 14)
        on.text(bar.name, name, 18)
        on.fill(whole, theme.BUTTON, 7)
        if bar.share:
            on.fill(whole._replace(w=whole.w * bar.share), theme.GOOD, 7)
        on.text(bar.figure, figure, 17, bold=True)


def draw_track(on: Surface, track: Track) -> None:
    controls, box = on.box.cut_left(len(track.controls) * 56, GAP)
    for cell, control in zip(controls.columns(len(track.controls), 0), track.controls, strict=True):
        add_button(on, cell, control)
    cells = draw_turns(on, box.inset(4, 0).cut_bottom(4)[1], track.turns)
    # A turn is narrower than a finger, so each target stands for the turn in its middle.
    for number, target in enumerate(box.columns(int(box.w // (TOUCH + 3)), 1)):
        nearest = min(zip(cells, track.turns, strict=True), key=lambda each: abs(each[0].center[0] - target.center[0]))
        on.part(number, target, _draw_target, nearest[1])


def _draw_target(on: Surface, button: Button) -> None:
    on.button = button
