"""A research line: its Sequence card with vials and spots, and the slots for two city cards."""

from typing import NamedTuple

from companion.scene.board import CardSlot, ResearchLine
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.canvas import RADIUS, Canvas
from companion.screen.drawings.cards import draw_card
from companion.screen.drawings.lab.cubes import Cube
from companion.screen.drawings.pieces import draw_vial
from companion.screen.surface import Surface
from companion.screen.theme import DISEASES, Color, rgb

_PAPER = rgb("f3f6f1", "ffffff"), rgb("dbe5e0", "f1f4ee")
_INK, _PENCIL = rgb("0d1d2a"), rgb("3d515c")
_GRAY = rgb("7d8a92")
_WARNING, _READY = rgb("8f3800"), rgb("006534")


class _Layout(NamedTuple):
    head: Box
    spots: Box
    foot: Box


def _layout(box: Box) -> _Layout:
    inner = box.inset(10, 7)
    head, rest = inner.cut_top(inner.h * 0.22)
    foot, spots = rest.cut_bottom(inner.h * 0.39)
    return _Layout(head, spots, foot)


def _spots(box: Box, number: int) -> list[Box]:
    row = _layout(box).spots
    step = min(row.w / max(number, 8), row.h)
    return [Box.around(row.x + (n + 0.5) * step, row.center[1], step * 0.88, step * 0.88) for n in range(number)]


def cubes_on(box: Box, line: ResearchLine) -> list[Cube]:
    spots = zip(line.spots, _spots(box, len(line.spots)), strict=True)
    return [Cube(spot.cube, place.center, place.w * 0.66) for spot, place in spots if spot.cube]


def draw_line(on: Surface, line: ResearchLine) -> None:
    on.button, box = line.button, on.box
    if line.button.primary:
        on.fill(box.inset(-4), theme.GO, RADIUS + 4)
        on.fill(box.inset(-1), theme.INK, RADIUS + 1)
    head, _, foot = _layout(box)
    if not line.slots:
        on.fill(box, theme.PANEL, RADIUS)
        _draw_dashes(on, box.inset(5), theme.LINK)
        upper, lower = box.inset(16).rows(2, 2)
        on.text(line.button.label, upper.cut_bottom(26)[0], 18, bold=True, centered=True)
        on.text(line.note, lower, 15, theme.MUTED, centered=True, top=True)
        return
    on.fill(box._replace(y=box.y + 2), theme.faded(theme.BLACK, 0.3), RADIUS)
    on.shade(box, *_PAPER, RADIUS)
    for color, status in reversed(line.vials):
        cell, head = head.cut_right(head.h * 0.8)
        draw_vial(on, color, *cell.center, head.h * 0.86, status)
    on.text(line.button.label, head.cut_right(4)[1], 17, _INK, bold=True)
    places = _spots(box, len(line.spots))
    on.line([place.center for place in places], _GRAY, 1.5)
    for spot, place in zip(line.spots, places, strict=True):
        _draw_spot(on, place, spot.takes, empty=not spot.cube)
    width = foot.w * 0.29
    for slot in line.slots:
        cell, foot = foot.cut_left(width, 5)
        _draw_slot(on, cell.inset(0, 2), slot)
    ink = _WARNING if line.button.detail else _READY if line.complete else _PENCIL
    on.text(line.button.detail or line.note, foot.cut_left(2)[1].inset(0, -3), 14, ink, bold=ink is not _PENCIL)


def _draw_spot(on: Canvas, box: Box, takes: str, *, empty: bool) -> None:
    disease = DISEASES.get(takes)
    on.framed(box, theme.WHITE, disease.fill if disease else _GRAY, box.w / 2, 2.5)
    if not empty:
        return
    if disease:
        on.icon(f"{disease.shape}-outline", *box.center, box.w * 0.5, _PENCIL)
    elif takes == "gray":
        on.word("?", *box.center, max(12, box.w * 0.5), _PENCIL)
    else:
        on.icon("star", *box.center, box.w * 0.55, _PENCIL)


def _draw_slot(on: Canvas, box: Box, slot: CardSlot) -> None:
    if slot.card:
        draw_card(on, box, slot.card)
        return
    if slot.done:
        on.framed(box, theme.WHITE, _READY, 6, 1.5)
    else:
        _draw_dashes(on, box, _GRAY)
    ink = _READY if slot.done else _PENCIL
    mark, words = box.inset(1, 4).cut_top(box.h * 0.45)
    on.icon("check-bold" if slot.done else slot.icon, *mark.center, 19, ink)
    on.text(slot.label, words, 12, ink, centered=True)


def _draw_dashes(on: Canvas, box: Box, color: Color) -> None:
    for y in (box.y, box.bottom - 1.3):
        for dash in Box(box.x + 3, y, box.w - 6, 1.3).columns(round(box.w / 11), 4):
            on.fill(dash, color)
    for x in (box.x, box.right - 1.3):
        for dash in Box(x, box.y + 3, 1.3, box.h - 6).rows(round(box.h / 11), 4):
            on.fill(dash, color)
