"""One of the piles that the player deck is cut into, with the cards that are shuffled into it."""

from companion.scene.parts import Panel
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.canvas import Canvas
from companion.screen.drawings.setup.layout import BACKS, CARD_EDGE, PLAYER_BACK


def draw_pile(on: Canvas, box: Box, pile: Panel) -> None:
    """The first of its lines stands under the number, and each of the others is a card of another kind."""
    box = box.cut_right(6)[1].cut_top(6)[1]
    for depth in (6, 3, 0):
        on.framed(box._replace(x=box.x + depth, y=box.y - depth), PLAYER_BACK, CARD_EDGE, width=1.5)
    unit, *added = pile.lines
    box = box.inset(3, 4)
    for line in reversed(added):
        chip, box = box.cut_bottom(min(30, box.h / 4), 2)
        on.fill(chip, BACKS[line.tone], 6)
        on.text(line.text, chip.inset(1, 0), 14, theme.WHITE, centered=True)
    words, figure = box.sized(box.w, 72).cut_bottom(20)
    on.text(pile.figure, figure, 42, theme.WHITE, bold=True, centered=True)
    on.text(unit.text, words, 15, theme.WHITE, centered=True)
