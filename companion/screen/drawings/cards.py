"""The faces of cards. A player's city card has its city's color all over, and an infection card is green."""

from typing import NamedTuple

from companion.scene.pieces import Button, Tone
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.canvas import Canvas
from companion.screen.drawings.pieces import draw_mark, draw_shape
from companion.screen.theme import Color, rgb

_RADIUS = 6


class _Face(NamedTuple):
    top: Color
    bottom: Color
    edge: Color
    ink: Color


_INFECTION = _Face(rgb("1f6b46", "dff3e2"), rgb("154d32", "bfe4c8"), rgb("9bdcb8", "2a7049"), theme.TEXT)
_OTHERS = {
    Tone.EVENT: _Face(rgb("f6e9c2"), rgb("e2c983"), rgb("fff8e1", "7d6414"), theme.BLACK),
    Tone.EPIDEMIC: _Face(rgb("3b4208"), rgb("1d2104"), rgb("e6ee4f", "565200"), rgb("f1f78a")),
    Tone.GOOD: _Face(rgb("e9eef3"), rgb("b9c6d3"), rgb("ffffff", "4c5f70"), theme.BLACK),
}


def _face(card: Button) -> _Face:
    if card.infection:
        return _INFECTION
    if card.color:
        disease = theme.DISEASES[card.color]
        return _Face(disease.fill, disease.dark, disease.edge, disease.ink)
    return _OTHERS.get(card.tone, _OTHERS[Tone.GOOD])


def draw_card(on: Canvas, box: Box, card: Button) -> None:
    face = _face(card)
    if card.chosen:
        on.fill(box.inset(-2), theme.TEXT, _RADIUS + 2)
    on.fill(box, theme.INK if card.chosen else face.edge, _RADIUS)
    on.shade(box.inset(1.2), face.top, face.bottom, _RADIUS - 1.2)
    tall = box.h > 80
    size = 20 if tall else 10 if box.h > 50 else 8
    if box.w > 2.8 * box.h:
        mark, words = box.inset(5, 3).cut_left(22)
    else:
        mark, words = box.inset(3 if box.w > 64 else 0.5, 8 if tall else 2).cut_top(
            30 if tall else 16 if box.h > 50 else 11
        )
        mark = mark.cut_left(size + 14)[0]
    name = card.short if card.short and not on.fits(card.label, words) else card.label
    x, y = mark.center
    if card.icon and not on.fits(name, words):
        # Its name needs the room, and says more than the icon.
        words = box.inset(0.5, 2)
    elif card.icon:
        on.icon(card.icon, x, y, size * 1.5, face.ink)
    elif card.infection:
        draw_mark(on, card.color, x, y, size * 0.9)
    else:
        draw_shape(on, card.color, x, y, size, face.ink)
    bold = on.fits(name, words, 13, bold=True)
    on.text(name, words, 18 if tall else 15, face.ink, bold=bold, centered=True)
    if card.use_icon:
        badge = Box.around(box.right - 11, box.y + 4, 22, 22)
        on.framed(badge, theme.GO, theme.INK, 11, 1)
        on.icon(card.use_icon, *badge.center, 15, theme.INK)
    if card.chosen:
        x, y = box.right - size * 0.5 - 7, box.y + size * 0.5 + 7
        on.icon("circle", x, y, size + 7, theme.INK)
        on.icon("check-circle", x, y, size + 9, theme.TEXT)
