"""A picture to keep, painted off the screen at one size, whatever the window's."""

from kivy.graphics import ClearBuffers, ClearColor, Fbo

from companion.scene.scenes import Keepsake, Pixels
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.canvas import measuring
from companion.screen.drawings.board import draw_board
from companion.screen.drawings.review.outcome import draw_outcome
from companion.screen.quads import Painter
from companion.screen.surface import Surface

_SCALE = 2
_WIDTH, _POSTER, _MAP, _CAPTION = 800, 330, 400, 40


def photograph(keepsake: Keepsake) -> Pixels:
    height = _POSTER + _CAPTION + (_MAP if keepsake.board else 0)
    size, surface = (_WIDTH * _SCALE, height * _SCALE), Surface()
    with measuring(_SCALE, size[1]):
        surface.show(Box(0, 0, _WIDTH, height), _draw_keepsake, keepsake)
    painter, target = Painter(), Fbo(size=size)
    painter.paint([run for each in surface.shown() for run in each.runs])
    for instruction in (ClearColor(*theme.BAR.rgba), ClearBuffers(), painter.context):
        target.add(instruction)
    target.draw()
    return Pixels(size, target.pixels)


def _draw_keepsake(on: Surface, keepsake: Keepsake) -> None:
    poster, rest = on.box.cut_top(_POSTER)
    caption, board = rest.cut_bottom(_CAPTION)
    on.part("outcome", poster.inset(8), draw_outcome, keepsake.outcome)
    if keepsake.board:
        on.part("board", board, draw_board, keepsake.board)
    on.text(keepsake.caption, caption.inset(12, 2), 16, theme.MUTED, centered=True)
