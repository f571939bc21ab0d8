"""A role's card: upright with a large emblem if there is room, and else with the emblem beside the name."""

from companion.scene.pieces import Button, Pawn
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.canvas import RADIUS, Canvas
from companion.screen.drawings.pieces import draw_pawn

_FACE = theme.rgb("1a3352", "ffffff")
_OWNER = 30


def draw_role_card(on: Canvas, box: Box, card: Button) -> None:
    assert card.pawn
    color = theme.pawn_color(card.pawn)
    if card.owner:
        line, box = box.cut_top(_OWNER, 3)
        _draw_owner(on, line, card.owner, card.pawn)
    on.fill(box, theme.GO if card.chosen else theme.rgb("08121a", "5f7f96"), RADIUS + 1)
    box = box.inset(3 if card.chosen else 1)
    on.fill(box, color, RADIUS)
    upright = box.h > box.w
    head, body = box.cut_top(min(box.h * 0.42, 150) if upright else 34)
    on.fill(body.inset(3, 0).cut_bottom(3)[1], _FACE, RADIUS - 3)
    if upright:
        name, art = head.inset(6, 3).cut_bottom(40)
        _draw_emblem(on, card.pawn, *art.center, min(art.h - 6, 84))
    else:
        art, name = head.inset(5, 0).cut_left(28, 6)
        _draw_emblem(on, card.pawn, *art.center, 28)
    if card.chosen:
        tick, name = name.cut_right(24)
        on.icon("check-circle", *tick.center, 22, theme.BLACK)
    on.text(card.label, name, 19 if upright else 16, theme.BLACK, bold=True, centered=upright)
    if upright:
        on.text(card.detail, body.inset(11, 8), 17, top=True)
    else:
        on.text(card.detail, body.cut_bottom(3)[1].inset(9, 2), 15)


def _draw_emblem(on: Canvas, pawn: Pawn, x: float, y: float, size: float) -> None:
    if size > 40:
        on.glow(Box.around(x, y, size * 1.5, size * 1.15), theme.faded(theme.WHITE, 0.7))
    on.fill(Box.around(x, y, size, size), theme.BLACK, size / 2)
    on.icon(pawn.emblem, x, y, size * 0.64, theme.pawn_color(pawn))


def _draw_owner(on: Canvas, box: Box, owner: str, pawn: Pawn) -> None:
    if pawn.seat:
        mark, box = box.cut_left(28, 4)
        draw_pawn(on, pawn, *mark.center, 19)
    on.text(owner, box, 18, bold=True)
