"""The score sheet: a column for each team, with a line for each source of prestige."""

from companion.scene.scores import Score, ScoreLine, Scores
from companion.screen import theme
from companion.screen.box import TOUCH, Box
from companion.screen.canvas import RADIUS, Canvas
from companion.screen.drawings.pieces import draw_pawn
from companion.screen.surface import Surface

_VALUE = 22
_SIGN = 11


def draw_scores(on: Surface, scores: Scores) -> None:
    lines = max(len(score.lines) for score in scores.teams)
    for column, score in zip(on.box.columns(len(scores.teams)), scores.teams, strict=True):
        on.framed(column, theme.PANEL, theme.TEAMS[score.team], RADIUS, 3 if score.wins else 1.5)
        head, column = column.cut_top(TOUCH + 1, 2)
        on.part(score.button.key, head, _draw_head, score)
        total, column = column.inset(8, 0).cut_bottom(min(44, column.h * 0.16))
        for row, line in zip(column.rows(lines, 0, 34), score.lines, strict=False):
            _draw_line(on, row, line)
        _draw_total(on, total, score)


def _draw_head(on: Surface, score: Score) -> None:
    on.button = button = score.button
    on.fill(on.box, theme.TEAMS[score.team], RADIUS)
    pawns, box = on.box.inset(6, 4).cut_left(58, 4)
    for cell, pawn in zip(pawns.columns(len(score.pawns), 0), score.pawns, strict=True):
        draw_pawn(on, pawn, cell.center[0], cell.center[1] - 2, 20)
    goal, name = box.cut_right(box.w * 0.54, 2)
    on.text(button.label, name, 19, theme.BLACK, bold=True)
    on.fill(goal, theme.GO if button.chosen else theme.BAR, RADIUS - 2)
    on.text(button.detail, goal.inset(3, 1), 15, theme.INK if button.chosen else theme.TEXT, centered=True)


def _draw_line(on: Canvas, box: Box, line: ScoreLine) -> None:
    """It reads from the left as "Cures 2 x 3 = 6", or "First Cure 2 + 1 = 3"."""
    size = min(15, box.h - 4)
    points, box = box.cut_right(24)
    if line.points is not None:
        on.word(str(line.points), *points.center, size + 1, theme.TEXT)
    # A long row of Bonus cards has no room for its signs.
    sign_width = _SIGN if len(line.values) <= 3 else 1
    for number, value in enumerate(reversed(line.values)):
        sign, box = box.cut_right(sign_width if number else _SIGN + 4)
        if sign.w > 1:
            on.word("+" if number else "=", *sign.center, size, theme.MUTED, bold=False)
        cell, box = box.cut_right(_VALUE)
        on.fill(cell.sized(_VALUE, min(24, box.h - 1)), theme.GO if value.asked else theme.BUTTON, 4)
        on.word(value.text, *cell.center, size, theme.INK if value.asked else theme.TEXT, bold=value.asked)
    if line.times is not None:
        times, box = box.cut_right(_VALUE + _SIGN)
        on.word(f"{line.times} \N{MULTIPLICATION SIGN}", *times.center, size, theme.TEXT, bold=False)
    on.text(line.name, box, size)


def _draw_total(on: Canvas, box: Box, score: Score) -> None:
    on.fill(box.cut_top(1)[0], theme.LINK)
    color = theme.GOOD if score.wins else theme.TEXT
    figure, name = box.inset(0, 2).cut_right(50)
    if score.wins:
        cup, name = name.cut_left(30)
        on.icon("trophy", *cup.center, min(28, cup.h), color)
    on.text(score.total_name, name, 18, color, bold=True)
    on.word("?" if score.total is None else str(score.total), figure.right - 18, figure.center[1], box.h * 0.7, color)
