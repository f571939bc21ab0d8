"""The game's pieces as they are drawn: cubes, pawns, stations and cards."""

from collections import Counter
from collections.abc import Sequence

from companion.rules import State
from companion.rules.challenges.lab import bench
from companion.rules.model.cards import BONUSES
from companion.rules.model.cities import CITIES, PURPLE
from companion.rules.model.resolved_cards import EPIDEMICS
from companion.rules.model.seats import BT
from companion.rules.play.event import EVENTS
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.surface import RADIUS, Surface
from companion.screen.theme import DISEASES, Color
from companion.table.prompt import short_title
from companion.text import title

# Each glyph's size and its number's drop, so that the five shapes look equally large.
_SHAPES = {
    "circle": (1.2, 0),
    "triangle": (1.42, 0.17),
    "square": (1.22, 0),
    "rhombus": (1.42, 0),
    "pentagon": (1.32, 0.06),
}


def draw_cube(on: Surface, color: str, x: float, y: float, size: float, number: int | None = None) -> None:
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


def draw_empty_city(on: Surface, color: str, x: float, y: float, size: float) -> None:
    disease = DISEASES[color]
    grow = _SHAPES[disease.shape][0]
    on.icon(disease.shape, x, y, size * grow, theme.SEA)
    on.icon(f"{disease.shape}-outline", x, y, size * grow, disease.edge)


def draw_pawn(on: Surface, state: State, seat: str, x: float, y: float, size: float) -> None:
    if seat not in state.roles:
        on.icon("circle", x, y, size * 1.2 + 4, theme.pawn_color(state, seat))
        on.icon("circle", x, y, size * 1.2, theme.INK)
        on.icon("incognito" if seat == BT else "plus", x, y, size * 0.8, theme.TEXT)
        return
    on.icon("circle", x, y, size * 1.2 + 3, theme.BLACK)
    on.icon("circle", x, y, size * 1.2, theme.pawn_color(state, seat))
    on.word(theme.pawn_letter(state, seat), x, y, size * 0.68, theme.BLACK)


def draw_station(on: Surface, x: float, y: float, size: float, team: str = "") -> None:
    on.icon("home", x, y, size * 1.3 + 4, theme.INK)
    on.icon("home", x, y, size * 1.3, theme.EVENT if team else theme.TEXT)
    if team:
        on.fill(Box.around(x, y + size * 0.2, size * 0.5, size * 0.5), theme.EVENT)
        on.word(team[1:], x, y + size * 0.12, size * 0.7, theme.INK)


def draw_vials(on: Surface, box: Box, colors: Sequence[str]) -> None:
    size = min(box.h * 0.62, box.w / 6.5)
    for number, color in enumerate(reversed(colors)):
        draw_cube(on, color, box.right - (number + 0.5) * size * 1.3, box.center[1], size)


def draw_spots(on: Surface, box: Box, empty: Counter[str], cubes: Counter[str]) -> None:
    """A Sequence card's spots in a row: first those with a cube, then the empty ones as outlines."""
    spots = [(color, True) for color in cubes.elements()] + [(color, False) for color in empty.elements()]
    step = min(box.w / max(len(spots), 8), box.h)
    for number, (color, filled) in enumerate(spots):
        x, y = box.center[0] + (number - (len(spots) - 1) / 2) * step, box.center[1]
        if filled:
            draw_cube(on, color, x, y, step * 0.68)
        elif color in DISEASES:
            draw_empty_city(on, color, x, y, step * 0.68)
        else:
            on.icon("circle", x, y, step * 0.7, theme.LINK)


def draw_sequence(on: Surface, box: Box, state: State, card: str) -> None:
    sequence = bench.sequence(state, card)
    on.framed(box, theme.PANEL, theme.LINK, RADIUS - 2, 1.5)
    head, spots = box.inset(6, 3).cut_top(20)
    vials, name = head.cut_right(head.w * 0.4)
    on.text(title(card), name, 14, least=9)
    draw_vials(on, vials, sequence.vials)
    draw_spots(on, spots, Counter(sequence.spots), Counter())


def card_color(card: str) -> Color:
    if card in CITIES:
        return DISEASES[CITIES[card].color].edge
    if card in BONUSES:
        return theme.GO
    return theme.EVENT if card in EVENTS else theme.EPIDEMIC if card in EPIDEMICS else DISEASES[PURPLE].edge


def draw_card(on: Surface, box: Box, card: str, name: str, *, chosen: bool = False) -> None:
    on.framed(box, theme.BUTTON if chosen else theme.PANEL, card_color(card), RADIUS - 2, 3 if chosen else 1.5)
    tall = box.h > 80
    if box.w > 2.8 * box.h:
        mark, words = box.inset(5, 3).cut_left(26)
    else:
        mark, words = box.inset(3, 12 if tall else 2).cut_top(34 if tall else 15)
    size = 24 if tall else 11
    x, y = mark.center[0], mark.center[1] + 1
    if card in CITIES:
        draw_cube(on, CITIES[card].color, x, y, size)
    else:
        icon = (
            "lightning-bolt"
            if card in EVENTS
            else "biohazard"
            if card in EPIDEMICS
            else "trophy"
            if card in BONUSES
            else "dna"
        )
        on.icon(icon, x, y, size * 1.35, card_color(card))
    if not on.fits(name, words) and short_title(card) != title(card):
        name = short_title(card)
    on.text(name, words, 17 if tall else 14, centered=True, least=10)
    if chosen:
        on.icon("check-circle", box.right - size * 0.5 - 6, box.y + size * 0.5 + 6, size + 4, theme.GO)
