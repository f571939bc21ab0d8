"""The small pictures that stand for a player, a disease or a thing that happened."""

from collections.abc import Sequence

from companion.scene.pieces import Badge, Button
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.canvas import Canvas
from companion.screen.drawings.pieces import draw_cube, draw_pawn, draw_vial


def draw_badge(on: Canvas, badge: Badge, x: float, y: float, height: float) -> None:
    if badge.pawn:
        draw_pawn(on, badge.pawn, x, y, height / 1.4)
    elif badge.vial:
        draw_vial(on, badge.color, x, y, height, badge.vial)
    elif badge.color:
        draw_cube(on, badge.color, x, y, height * 0.7)
    else:
        on.icon(badge.icon, x, y, height, theme.TONES[badge.tone])


def draw_badges(on: Canvas, box: Box, badges: Sequence[Badge]) -> None:
    """Center a row of badges that are as tall as the box. They overlap if it is too narrow."""
    step = min(box.h * 0.95, box.w / max(len(badges), 1))
    for number, badge in enumerate(badges):
        draw_badge(on, badge, box.center[0] + (number - (len(badges) - 1) / 2) * step, box.center[1], box.h)


def draw_turns(on: Canvas, box: Box, turns: Sequence[Button]) -> list[Box]:
    """Draw a strip with a piece for each turn, in its player's color and under its chief badge."""
    cells = box.columns(len(turns), 2 if len(turns) < 40 else 1)
    for cell, turn in zip(cells, turns, strict=True):
        piece, above = cell.cut_bottom(16, 2)
        color = theme.pawn_color(turn.pawn) if turn.pawn else theme.LINK
        if turn.chosen:
            on.fill(piece.inset(-3), theme.TEXT, 6)
        if turn.dimmed:
            on.fill(piece, theme.faded(color, 0.3), 4)
        else:
            on.framed(piece, color, theme.faded(theme.BLACK, 0.6), 4, 1)
        if turn.pawn and not turn.dimmed and cell.w >= 13:
            on.word(turn.pawn.letter, *piece.center, 12, theme.BLACK)
        size = min(above.h - 2, max(cell.w + 2, 14), 24)
        draw_badges(on, Box.around(above.center[0], above.bottom - 2 - size / 2, cell.w, size), turn.badges[:2])
    return cells
