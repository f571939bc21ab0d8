"""The game's pieces as they are drawn: cubes, pawns, stations and cards."""

from collections.abc import Sequence

from companion.scene.pieces import Button, Pawn, SequenceCard
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.canvas import RADIUS, Canvas
from companion.screen.theme import DISEASES

# Each glyph's size and its number's drop, so that the five shapes look equally large.
_SHAPES = {
    "circle": (1.2, 0),
    "triangle": (1.42, 0.17),
    "square": (1.22, 0),
    "rhombus": (1.42, 0),
    "pentagon": (1.32, 0.06),
}


def draw_cube(on: Canvas, color: str, x: float, y: float, size: float, number: int | None = None) -> None:
    disease = DISEASES[color]
    grow, drop = _SHAPES[disease.shape]
    if disease.shape == "square":
        on.framed(Box.around(x, y, size * 0.92, size * 0.92), disease.fill, disease.edge, 2.5, 1.5)
    else:
        if disease.edge.rgba != disease.fill.rgba:
            on.icon(disease.shape, x, y - 1, size * grow + 5, disease.edge)
        on.icon(disease.shape, x, y, size * grow, disease.fill)
    if number is not None:
        on.word(str(number), x, y + size * drop, size * 0.68, disease.ink)


def draw_empty_city(on: Canvas, color: str, x: float, y: float, size: float) -> None:
    disease = DISEASES[color]
    grow = _SHAPES[disease.shape][0]
    on.icon(disease.shape, x, y, size * grow, theme.SEA)
    on.icon(f"{disease.shape}-outline", x, y, size * grow, disease.edge)


def draw_pawn(on: Canvas, pawn: Pawn, x: float, y: float, size: float) -> None:
    if pawn.icon:
        on.icon("circle", x, y, size * 1.2 + 4, theme.pawn_color(pawn))
        on.icon("circle", x, y, size * 1.2, theme.INK)
        on.icon(pawn.icon, x, y, size * 0.8, theme.TEXT)
        return
    on.icon("circle", x, y, size * 1.2 + 3, theme.BLACK)
    on.icon("circle", x, y, size * 1.2, theme.pawn_color(pawn))
    on.word(pawn.letter, x, y, size * 0.68, theme.BLACK)


def draw_station(on: Canvas, x: float, y: float, size: float, team: str = "") -> None:
    on.icon("home", x, y, size * 1.3 + 4, theme.INK)
    on.icon("home", x, y, size * 1.3, theme.EVENT if team else theme.TEXT)
    if team:
        on.fill(Box.around(x, y + size * 0.2, size * 0.5, size * 0.5), theme.EVENT)
        on.word(team, x, y + size * 0.12, size * 0.7, theme.INK)


def draw_vials(on: Canvas, box: Box, colors: Sequence[str]) -> None:
    size = min(box.h * 0.62, box.w / 6.5)
    for number, color in enumerate(reversed(colors)):
        draw_cube(on, color, box.right - (number + 0.5) * size * 1.3, box.center[1], size)


def draw_spots(on: Canvas, box: Box, card: SequenceCard) -> None:
    """A Sequence card's spots in a row: first those with a cube, then the empty ones as outlines."""
    spots = [
        (color, cubes is card.filled) for cubes in (card.filled, card.empty) for color, n in cubes for _ in range(n)
    ]
    step = min(box.w / max(len(spots), 8), box.h)
    for number, (color, filled) in enumerate(spots):
        x, y = box.center[0] + (number - (len(spots) - 1) / 2) * step, box.center[1]
        if filled:
            draw_cube(on, color, x, y, step * 0.68)
        elif color in DISEASES:
            draw_empty_city(on, color, x, y, step * 0.68)
        else:
            on.icon("circle", x, y, step * 0.7, theme.LINK)


def draw_sequence(on: Canvas, box: Box, card: SequenceCard) -> None:
    on.framed(box, theme.PANEL, theme.LINK, RADIUS - 2, 1.5)
    head, spots = box.inset(6, 3).cut_top(20)
    vials, name = head.cut_right(head.w * 0.4)
    on.text(card.name, name, 14, least=9)
    draw_vials(on, vials, card.vials)
    draw_spots(on, spots, card)


def draw_card(on: Canvas, box: Box, card: Button) -> None:
    edge = DISEASES[card.color].edge if card.color else theme.TONES[card.tone]
    on.framed(box, theme.BUTTON if card.chosen else theme.PANEL, edge, RADIUS - 2, 3 if card.chosen else 1.5)
    tall = box.h > 80
    if box.w > 2.8 * box.h:
        mark, words = box.inset(5, 3).cut_left(26)
    else:
        mark, words = box.inset(3, 12 if tall else 2).cut_top(34 if tall else 15)
    size = 24 if tall else 11
    x, y = mark.center[0], mark.center[1] + 1
    if card.icon:
        on.icon(card.icon, x, y, size * 1.35, edge)
    else:
        draw_cube(on, card.color, x, y, size)
    name = card.short if card.short and not on.fits(card.label, words) else card.label
    on.text(name, words, 17 if tall else 14, centered=True, least=10)
    if card.chosen:
        on.icon("check-circle", box.right - size * 0.5 - 6, box.y + size * 0.5 + 6, size + 4, theme.GO)
