"""The game's pieces as they are drawn: cubes, pawns, stations, vials and Sequence cards."""

from collections.abc import Sequence
from math import ceil, sqrt

from companion.scene.pieces import Cubes, Pawn, SequenceCard
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.canvas import RADIUS, Canvas
from companion.screen.silhouettes import PAWN, STATION, VIAL
from companion.screen.theme import DISEASES, Color

# Each glyph's size and its number's drop, so that the five shapes look equally large.
_SHAPES = {
    "circle": (1.2, 0),
    "triangle": (1.42, 0.17),
    "square": (1.22, 0),
    "rhombus": (1.42, 0),
    "pentagon": (1.32, 0.06),
}
_CUBE_RIM = theme.rgb("f4f7fa", "1b2a38")
_GLASS = theme.rgb("1b2f49", "eef4f9")
_SMALLEST_VIAL = 20
CUBE_SIDE = 0.575
"""The height of a cube's upright edge, as a share of its width."""


def draw_shape(on: Canvas, color: str, x: float, y: float, size: float, ink: Color) -> None:
    """Draw the shape that stands for a disease, in any color."""
    shape = DISEASES[color].shape
    on.icon(shape, x, y, size * _SHAPES[shape][0], ink)


def draw_mark(on: Canvas, color: str, x: float, y: float, size: float, number: int | None = None) -> None:
    """Draw a disease's shape in its own color, as on a city or a card."""
    disease = DISEASES[color]
    grow, drop = _SHAPES[disease.shape]
    if disease.shape in ("square", "circle"):
        side = 2 * round(size * (0.45 if disease.shape == "square" else 0.53) + 1.1)
        on.framed(
            Box.around(round(x), round(y), side, side),
            disease.fill,
            disease.edge,
            side / 2 if disease.shape == "circle" else 2,
            1,
        )
    else:
        pointed = disease.shape == "triangle"
        on.icon(disease.shape, x, y - 0.5 * pointed, size * grow + (5 if pointed else 4), disease.edge)
        on.icon(disease.shape, x, y, size * grow, disease.fill)
    if number is not None:
        on.word(str(number), x, y + size * drop, size * 0.68, disease.ink)


def _draw_faces(on: Canvas, x: float, y: float, size: float, top: Color, left: Color, right: Color) -> None:
    across, down = size / 4, size * CUBE_SIDE / 4
    on.facet(x, y - 2 * down, (across, down), (across, -down), top)
    on.facet(x - across, y + down, (across, down), (0, 2 * down), left)
    on.facet(x + across, y + down, (across, -down), (0, 2 * down), right)


def draw_cube(on: Canvas, color: str, x: float, y: float, size: float) -> None:
    """Draw a cube that is `size` wide. One face bears its disease's shape."""
    disease = DISEASES[color]
    _draw_faces(on, x, y, size + 2.2, _CUBE_RIM, _CUBE_RIM, _CUBE_RIM)
    _draw_faces(on, x, y, size, disease.light, disease.fill, disease.dark)
    draw_shape(on, color, x - size / 4, y + size * CUBE_SIDE / 4, size * 0.3, disease.ink)


def heap(box: Box, cubes: Cubes, largest: float) -> list[tuple[str, tuple[float, float], float]]:
    """Lay out single cubes in rows, the shortest on top. Return each one's color, place and size."""
    colors = [color for color, number in cubes for _ in range(number)]
    if not colors:
        return []
    columns = ceil(sqrt(len(colors)))
    rows = ceil(len(colors) / columns)
    size = min(largest, box.w / columns / 1.18, box.h / rows / 1.22)
    (x, y), laid = box.center, []
    for row in range(rows):
        in_row = colors[row * columns : (row + 1) * columns]
        for column, color in enumerate(in_row):
            at = x + (column - (len(in_row) - 1) / 2) * size * 1.18, y - (row - (rows - 1) / 2) * size * 1.22
            laid.append((color, at, size))
    return laid


def draw_empty_spot(on: Canvas, color: str, x: float, y: float, size: float) -> None:
    disease = DISEASES[color]
    on.icon(f"{disease.shape}-outline", x, y, size * _SHAPES[disease.shape][0], disease.edge)


def draw_pawn(on: Canvas, pawn: Pawn, x: float, y: float, size: float, *, ringed: bool = False) -> None:
    """Draw a pawn that is `size` wide, and 1.4 times as tall. One of a team has a rim of its color."""
    height, color = size * 1.4, theme.pawn_color(pawn)
    if ringed:
        on.silhouette(PAWN, x, y, height, theme.TEXT, 5 if pawn.team else 3)
    if pawn.team:
        on.silhouette(PAWN, x, y, height, theme.TEAMS[pawn.team], 3.4)
    on.silhouette(PAWN, x, y, height, theme.BLACK, 1.2)
    on.silhouette(PAWN, x, y, height, color)
    on.glow(Box.around(x - size * 0.08, y - height * 0.36, size * 0.36, size * 0.36), theme.WHITE)
    if pawn.letter:
        on.word(pawn.letter, x, y + height * 0.25, max(size * 0.62, 11), theme.BLACK)
    elif pawn.icon:
        on.icon(pawn.icon, x, y + height * 0.25, size * 0.68, theme.BLACK if pawn.color else theme.INK)


def draw_station(on: Canvas, x: float, y: float, size: float, team: int = 0) -> None:
    on.silhouette(STATION, x, y, size, theme.BLACK, 1.2)
    on.silhouette(STATION, x, y, size, theme.TEAMS[team] if team else theme.WHITE)
    if team:
        on.word(str(team), x, y + size * 0.14, max(size * 0.68, 11), theme.BLACK)
    else:
        on.icon("plus-thick", x, y + size * 0.16, size * 0.66, DISEASES["blue"].dark)


def draw_vial(on: Canvas, color: str, x: float, y: float, height: float, status: str = "active") -> None:
    """An uncured disease's vial has only a little in it. A cure fills it, and an eradication adds a star."""
    disease, cured = DISEASES[color], status != "active"
    on.silhouette(VIAL, x, y, height, theme.GOOD if cured else disease.edge, 1.5)
    on.silhouette(VIAL, x, y, height, _GLASS)
    on.silhouette(VIAL, x, y, height, disease.fill, start=0.1 if cured else 0.55)
    if cured:
        on.icon("star" if status == "eradicated" else "check-bold", x, y + height * 0.25, height * 0.45, disease.ink)
    else:
        draw_shape(on, color, x, y + height * 0.29, height * 0.24, disease.ink)


def draw_vials(on: Canvas, box: Box, colors: Sequence[str]) -> None:
    size = min(box.h * 0.62, box.w / 6.5)
    for number, color in enumerate(reversed(colors)):
        x, y = box.right - (number + 0.5) * size * 1.3, box.center[1]
        if size < _SMALLEST_VIAL:
            draw_mark(on, color, x, y, size)
        else:
            draw_vial(on, color, x, y, size * 1.4)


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
            draw_empty_spot(on, color, x, y, step * 0.68)
        else:
            on.icon("help-circle-outline", x, y, step * 0.82, theme.MUTED)


def draw_sequence(on: Canvas, box: Box, card: SequenceCard) -> None:
    on.framed(box, theme.PANEL, theme.LINK, RADIUS - 2, 1.5)
    head, spots = box.inset(6, 3).cut_top(20)
    vials, name = head.cut_right(head.w * 0.4)
    on.text(card.name, name, 14)
    draw_vials(on, vials, card.vials)
    draw_spots(on, spots, card)
