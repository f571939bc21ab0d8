"""The parts of a page that take input: rows of buttons, forms and keyboards."""

from math import ceil

from companion.scene.parts import Form, Keys, Row
from companion.scene.pieces import Look
from companion.screen import theme
from companion.screen.box import GAP, TOUCH, Box
from companion.screen.drawings.buttons import add_button
from companion.screen.surface import Surface

_LABEL = 26
_WIDEST_LONE_BUTTON = 600


def _lines(row: Row) -> int:
    return ceil(len(row.buttons) / (row.columns or len(row.buttons) or 1))


def row_heights(row: Row) -> tuple[float, float]:
    """Return the least height that a row needs, and the most that it can use."""
    longest = max((len(button.detail) for button in row.buttons), default=0)
    if longest > 30:
        least, most = 62, 90 if row.buttons[0].look is Look.SWITCH or row.columns == 1 else 110
    elif longest:
        least, most = 54, 64
    else:
        least, most = TOUCH, 78 if any(button.icon for button in row.buttons) and row.columns > 1 else 50
    lines, label = _lines(row), _LABEL if row.label else 0
    return label + lines * (least + 3) - 3, label + lines * (most + GAP) - GAP


def draw_row(on: Surface, row: Row) -> None:
    box, lines = on.box, _lines(row)
    columns = row.columns or len(row.buttons)
    if columns == 1:
        box = box.sized(_WIDEST_LONE_BUTTON, box.h)
    if row.label:
        words, box = box.cut_top(_LABEL)
        on.text(row.label, words, 16, theme.MUTED)
    gap = GAP if box.h >= lines * (TOUCH + GAP) - GAP and box.w >= columns * (TOUCH + GAP) else 3
    for cell, button in zip(box.grid(columns, lines, gap), row.buttons, strict=False):
        add_button(on, cell, button)


def _is_narrow(row: Row) -> bool:
    """Return whether two rows like this one can share a line."""
    return all(len(button.label) <= 2 for button in row.buttons) and len(row.label) < 40


def _form_lines(form: Form) -> int:
    narrow = sum(map(_is_narrow, form.rows))
    return len(form.rows) - narrow + ceil(narrow / 2)


def form_heights(form: Form) -> tuple[float, float]:
    lines = _form_lines(form)
    return lines * (TOUCH + 4) - 4, lines * (64 + 8) - 8


def draw_form(on: Surface, form: Form) -> None:
    wide, narrow = [row for row in form.rows if not _is_narrow(row)], [row for row in form.rows if _is_narrow(row)]
    lines = on.box.rows(_form_lines(form), 8 if on.box.h >= _form_lines(form) * (TOUCH + 8) else 4)
    cells = lines[: len(wide)] + [cell for line in lines[len(wide) :] for cell in line.columns(2, 24)]
    for cell, row in zip(cells, wide + narrow, strict=False):
        steps = all(len(button.label) <= 2 for button in row.buttons)
        buttons, label = cell.cut_right(180 if steps else cell.w - (44 if len(row.label) <= 2 else 96), GAP)
        on.text(row.label, label, 17, centered=len(row.label) <= 2)
        for place, button in zip(buttons.columns(len(row.buttons), 4), row.buttons, strict=True):
            add_button(on, place, button)


def draw_keys(on: Surface, keys: Keys) -> None:
    field, box = on.box.cut_top(52, 8)
    if keys.digits:
        typed, length = keys.digits
        for number, cell in enumerate(field.sized(40 * length, 40).columns(length, 0)):
            on.icon("circle" if number < typed else "circle-outline", *cell.center, 26)
    else:
        _draw_field(on, field, keys)
    for line, row in zip(box.rows(len(keys.rows)), keys.rows, strict=True):
        for cell, key in zip(_key_cells(line, len(row), wide_middle=not keys.digits), row, strict=True):
            if key.enabled:
                add_button(on, cell, key)


def _key_cells(line: Box, number: int, *, wide_middle: bool) -> list[Box]:
    if number != 3 or not wide_middle:
        return line.columns(number)
    left, line = line.cut_left(150, GAP)
    right, middle = line.cut_right(150, GAP)
    return [left, middle, right]


def _draw_field(on: Surface, field: Box, keys: Keys) -> None:
    if keys.erase:
        cell, field = field.cut_right(96, 8)
        add_button(on, cell, keys.erase)
    on.framed(field, theme.BAR, theme.ALERT if keys.warning else theme.GO)
    line = field.inset(14, 4)
    if keys.warning:
        note, line = line.cut_right(300, 8)
        on.text(keys.warning, note, 16, theme.ALERT)
    on.text(f"{keys.text}|", line, 28)
