"""Numbered changes to make on the board, side by side in the prompt's place, so that they cover no city."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from companion.scene.parts import Step
from companion.scene.pieces import Tone
from companion.scene.scenes import Chores
from companion.screen import theme
from companion.screen.box import TOUCH, Box
from companion.screen.canvas import Canvas
from companion.screen.drawings.buttons import add_button, add_own_button, tool
from companion.screen.surface import Surface

_SIZES = (17, 15, 13)
_TALL = 80
_NUMBER, _BETWEEN = 20, 6
_WIDER = 12


class _Page(NamedTuple):
    size: float
    rows: list[Box]
    widths: list[list[float]]
    """For each row, the widths of its steps."""

    @property
    def steps(self) -> int:
        return sum(map(len, self.widths))


def _is_bold(step: Step) -> bool:
    return step.tone not in (Tone.PLAIN, Tone.MUTED)


def _width(ruler: Canvas, step: Step, size: float, room: Box) -> float:
    """Return the width of the narrowest column that a step fits."""
    lines, bold = max(1, room.h // (size * 1.2)), _is_bold(step)
    width = max(40, ruler.width_of(step.text, size / theme.look.text_scale, bold=bold) / lines)
    while width < room.w and not ruler.fits(step.text, room._replace(w=width), size, bold=bold):
        width += _WIDER
    return min(room.w, _NUMBER + width + _BETWEEN)


def _rows_of(room: Box, steps: int) -> list[Box]:
    """A tall dock has two rows, or its columns would be one word wide."""
    return room.rows(2, 0) if room.h >= _TALL and steps > 1 else [room]


def _filled(widths: list[float], rows: list[Box], most: int) -> list[list[float]]:
    """Return the widths that each row takes, and at most this many of them."""
    filled = []
    for row in rows:
        taken = widths[:most]
        while len(taken) > 1 and sum(taken) > row.w:
            taken.pop()
        filled.append(taken)
        widths = widths[len(taken) :]
    return filled


def _page(ruler: Canvas, steps: Sequence[Step], room: Box) -> _Page:
    """Return the largest type that shows all the steps, in rows as even as can be. Failing that, a first page."""
    rows = _rows_of(room, len(steps))
    for size in _SIZES:
        widths = [_width(ruler, step, size, rows[0]) for step in steps]
        for most in range(ceil(len(steps) / len(rows)), len(steps) + 1):
            page = _Page(size, rows, _filled(widths, rows, most))
            if page.steps == len(steps):
                return page
    return page


def draw_chores(on: Surface, chores: Chores) -> None:
    last, room = on.box.inset(0, -2).cut_right(TOUCH + 4)[0], on.box.cut_right(TOUCH + 4)[1]
    first = on.paging.get("first") if on.paging.get("chores") == chores else None
    if not isinstance(first, int):
        first = next((number for number, step in enumerate(chores.steps) if not step.done), 0)
        if _page(on, chores.steps, room).steps == len(chores.steps):
            first = 0
    page, following = _page(on, chores.steps[first:], room), first
    for number, (row, widths) in enumerate(zip(page.rows, page.widths, strict=True)):
        if steps := chores.steps[following : following + len(widths)]:
            on.part(f"steps {number}", row, _draw_steps, steps, following, tuple(widths), page.size)
        following += len(widths)
    if following == len(chores.steps):
        add_button(on, last.cut_top(46)[0], chores.done)
        return

    def go_on() -> None:
        on.paging.update(chores=chores, first=following)
        on.redraw()

    more = tool("more steps", "chevron-right", f"+{len(chores.steps) - following}")
    add_own_button(on, last.cut_top(46)[0], more, go_on)


def _draw_steps(on: Surface, steps: tuple[Step, ...], first: int, widths: tuple[float, ...], size: float) -> None:
    rest, spare = on.box, min(90, (on.box.w - sum(widths)) / len(widths))
    for number, (step, width) in enumerate(zip(steps, widths, strict=True), first + 1):
        cell, rest = rest.cut_left(width + spare)
        mark, words = cell.cut_left(_NUMBER)
        x, y = mark.x + 8, mark.center[1]
        on.fill(Box.around(x, y, 17, mark.h - 6), theme.BUTTON if step.done else theme.ALERT, 8)
        if step.done:
            on.icon("check-bold", x, y, 13, theme.TEXT)
        else:
            on.word(str(number), x, y, 13, theme.INK)
        on.text(step.text, words.cut_right(_BETWEEN - 1)[1], size, theme.TONES[step.tone], bold=_is_bold(step))
