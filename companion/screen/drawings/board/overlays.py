"""What is laid over the map: the odds as heat, marks, their legend, and the facts of one city."""

from companion.scene.board import City, Mark
from companion.scene.pieces import Tone
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.drawings.board.geometry import Point, places
from companion.screen.drawings.pieces import draw_mark
from companion.screen.surface import Surface

HEAT = theme.rgb("ff6a1f", "ff7a2e")
_LEGEND = 144
_INSPECTION = 300


def draw_heat(on: Surface, marks: tuple[Mark, ...]) -> None:
    at = places(on.box)
    for mark in marks:
        if mark.heat:
            size = 56 + 70 * mark.heat**0.5
            on.glow(Box.around(*at[mark.city], size, size), theme.faded(HEAT, min(0.9, 0.15 + 1.3 * mark.heat**0.7)))


def width_of(mark: Mark) -> float:
    return 18 if mark.icon else 7 * len(mark.text) + 10


def draw_marks(on: Surface, marks: tuple[tuple[Mark, Point], ...]) -> None:
    for mark, spot in marks:
        on.fill(Box.around(*spot, width_of(mark), 18 if mark.icon else 16), theme.TONES[mark.tone], 9)
        if mark.icon:
            on.icon(mark.icon, *spot, 13, theme.INK)
        else:
            on.word(mark.text, *spot, 12, theme.INK)


def draw_legend(on: Surface, heading: str, facts: tuple[str, ...], tone: Tone) -> None:
    """It lies in the Indian Ocean, where there is no city."""
    lines = max(2, len(facts) + 1)
    column = Box.around(on.box.x + on.box.w * 0.657, on.box.center[1] - 2, _LEGEND, on.box.h)
    panel = column.cut_bottom(14.5 * lines + 5)[0]
    on.framed(panel, theme.PANEL, theme.LINK, 6, 1)
    if not facts:
        on.text(heading, panel.inset(5, 2), 12, bold=True, centered=True)
        return
    first, *rows = panel.inset(5, 2).rows(lines, 0)
    on.text(heading, first, 12, theme.TONES[tone], bold=True)
    for row, fact in zip(rows, facts, strict=True):
        on.text(fact, row, 12)


def draw_inspection(on: Surface, city: City, facts: tuple[str, ...]) -> None:
    """It lies on the other half of the map, where neither the city nor the hand is."""
    x, y = places(on.box)[city.id]
    on.ring(x, y, 24, theme.TEXT, 2)
    heights = [on.height_of(fact, _INSPECTION - 24, 15) + 5 for fact in facts]
    cut = on.box.inset(10).cut_left if x > on.box.center[0] else on.box.inset(10).cut_right
    panel = cut(_INSPECTION)[0].sized(_INSPECTION, sum(heights) + 54)
    on.framed(panel, theme.PANEL, theme.DISEASES[city.color].edge)
    head, rest = panel.inset(12, 8).cut_top(34, 4)
    mark, name = head.cut_left(26, 4)
    draw_mark(on, city.color, *mark.center, 15)
    on.text(city.name, name, 22, bold=True)
    for fact, height in zip(facts, heights, strict=True):
        row, rest = rest.cut_top(height)
        on.text(fact, row, 15, top=True)
