"""Numbered changes to make on the board, side by side in the prompt's place, so that they cover no city."""

from collections.abc import Sequence

from companion.scene.parts import Step
from companion.scene.pieces import Tone
from companion.scene.scenes import Chores
from companion.screen import theme
from companion.screen.box import TOUCH, Box
from companion.screen.canvas import Canvas
from companion.screen.drawings.buttons import add_button, add_own_button, tool
from companion.screen.surface import Surface

_SIZES = (17, 15, 13)
_PAGED_SIZE = 13
_NUMBER, _BETWEEN = 20, 6
_WIDER = 12


def _is_bold(step: Step) -> bool:
    return step.tone not in (Tone.PLAIN, Tone.MUTED)


def _width(ruler: Canvas, step: Step, size: float, room: Box) -> float:
    """Return the width of the narrowest column that a step fits."""
    lines, bold = max(1, room.h // (size * 1.2)), _is_bold(step)
    width = max(40, ruler.width_of(step.text, size / theme.look.text_scale, bold=bold) / lines)
    while width < room.w and not ruler.fits(step.text, room._replace(w=width), size, bold=bold):
        width += _WIDER
    return min(room.w, _NUMBER + width + _BETWEEN)


def _columns(ruler: Canvas, steps: Sequence[Step], room: Box) -> tuple[float, list[float]]:
    """Return the largest type that shows all the steps, and their widths. Failing that, those of a first page."""
    for size in _SIZES:
        widths = [_width(ruler, step, size, room) for step in steps]
        if sum(widths) <= room.w:
            return size, widths
    widths = [_width(ruler, step, _PAGED_SIZE, room) for step in steps]
    while len(widths) > 1 and sum(widths) > room.w:
        widths.pop()
    return _PAGED_SIZE, widths


def draw_chores(on: Surface, chores: Chores) -> None:
    first = on.paging.get("first") if on.paging.get("chores") == chores else None
    if not isinstance(first, int):
        first = next((number for number, step in enumerate(chores.steps) if not step.done), 0)
        if len(_columns(on, chores.steps, on.box.cut_right(TOUCH + 4)[1])[1]) == len(chores.steps):
            first = 0
    last, room = on.box.inset(0, -2).cut_right(TOUCH + 4)[0], on.box.cut_right(TOUCH + 4)[1]
    size, widths = _columns(on, chores.steps[first:], room)
    following = first + len(widths)
    on.part("steps", room, _draw_steps, chores.steps[first:following], first, tuple(widths), size)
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
