"""A page: its header and footer, and the sharing of the room between its parts."""

from collections.abc import Callable, Sequence

from companion.scene import parts
from companion.scene.board import Board
from companion.scene.decks import Decks
from companion.scene.layout import Layout
from companion.scene.parts import Part
from companion.scene.pieces import Buttons, Look
from companion.scene.scenes import Sheet
from companion.scene.scores import Scores
from companion.screen import theme
from companion.screen.box import GAP, TOUCH
from companion.screen.drawings import figures, forms, passages
from companion.screen.drawings.aim import draw_aim
from companion.screen.drawings.bars import draw_banner
from companion.screen.drawings.board import draw_board
from companion.screen.drawings.buttons import add_button, add_from_right, natural_width
from companion.screen.drawings.camera import draw_camera
from companion.screen.drawings.decks import draw_decks
from companion.screen.drawings.review.medals import draw_medals
from companion.screen.drawings.review.outcome import draw_outcome
from companion.screen.drawings.setup.layout import draw_layout
from companion.screen.drawings.setup.scores import draw_scores
from companion.screen.drawings.tiles import draw_tiles
from companion.screen.surface import Surface

HEADER = 52
FOOTER = 64
_ANY = 9999.0

DRAWINGS: dict[type, Callable[..., None]] = {
    parts.Text: passages.draw_text,
    parts.Emblem: passages.draw_emblem,
    parts.Steps: passages.draw_steps,
    parts.People: passages.draw_people,
    parts.Panels: passages.draw_panels,
    parts.Sequence: passages.draw_large_sequence,
    parts.Code: passages.draw_code,
    parts.Row: forms.draw_row,
    parts.Form: forms.draw_form,
    parts.Keys: forms.draw_keys,
    parts.Tiles: draw_tiles,
    parts.Chart: figures.draw_chart,
    parts.Bars: figures.draw_bars,
    parts.Medals: draw_medals,
    parts.Outcome: draw_outcome,
    parts.Track: figures.draw_track,
    parts.Camera: draw_camera,
    parts.Aim: draw_aim,
    Board: draw_board,
    Decks: draw_decks,
    Layout: draw_layout,
    Scores: draw_scores,
}


def draw_sheet(on: Surface, sheet: Sheet) -> None:
    on.cover(theme.SEA)
    header, body = on.box.cut_top(HEADER)
    if sheet.banner:
        on.part("banner", header, draw_banner, sheet.banner)
    else:
        on.part("header", header, _draw_header, sheet.title, sheet.tools, sheet.tabs, sheet.actions)
    if sheet.buttons or sheet.footer_tools:
        footer, body = body.cut_bottom(FOOTER)
        on.part("footer", footer, _draw_footer, sheet.footer_tools, sheet.note, sheet.buttons)
    if sheet.aside:
        aside, body = body.cut_left(_width(sheet.aside[0]))
        on.part("aside", aside, _draw_column, sheet.aside)
    on.part("body", body, _draw_column, sheet.body)


def _draw_header(on: Surface, title: str, tools: Buttons, tabs: Buttons, actions: Buttons) -> None:
    on.cover(theme.BAR)
    box = on.box
    for tool in reversed(tools):
        cell, box = box.cut_right(TOUCH + 12)
        add_button(on, cell, tool)
    box = box.inset(14 if title else GAP, 4)
    if title:
        wanted = sum(natural_width(on, action) + GAP for action in actions)
        words, box = box.cut_left(min(max(box.w - wanted, box.w / 4), on.width_of(title, 22, bold=True) + 16))
        on.text(title, words, 22, bold=True)
    for cell, tab in zip(box.columns(len(tabs), 4), tabs, strict=True):
        add_button(on, cell, tab)
    add_from_right(on, box, actions)


def _draw_footer(on: Surface, tools: Buttons, note: str, buttons: Buttons) -> None:
    on.cover(theme.BAR)
    box = on.box.inset(8, 6)
    for tool in tools:
        cell, box = box.cut_left(natural_width(on, tool), 2 if tool.look is Look.TOOL else GAP)
        add_button(on, cell, tool)
    words = add_from_right(on, box, buttons)
    if note:
        on.text(note, words.inset(GAP, 0), 16, theme.MUTED)


def _width(first: Part) -> float:
    """Return the width of the column before the body, which depends on its first part."""
    if isinstance(first, parts.Row):
        is_index = any(button.look is Look.TURN for button in first.buttons)
        return first.columns * 68 + 14 if is_index else 70 + 170 * first.columns
    return 370 if isinstance(first, parts.Code) else 420


def _heights(on: Surface, part: Part, width: float) -> tuple[float, float]:
    """Return the least height that a part needs, and the most that it can use."""
    match part:
        case parts.Text():
            return passages.text_heights(on, part, width)
        case parts.Emblem():
            return 48, 96
        case parts.Steps():
            return passages.steps_heights(part)
        case parts.Panels():
            return passages.panels_heights(part)
        case parts.Row():
            return forms.row_heights(part)
        case parts.Form():
            return forms.form_heights(part)
        case parts.Track():
            return TOUCH, TOUCH + 4
        case parts.Sequence() | parts.Camera():
            return 150, 280
        case parts.Keys():
            return 60 + len(part.rows) * (TOUCH + GAP), _ANY
    return 150, _ANY


def _share(ranges: Sequence[tuple[float, float]], room: float) -> list[float]:
    """Parts of a limited height grow first, all by the same share of their range. The others take what is left."""
    spare = max(0, room - sum(least for least, _ in ranges))
    wanted = sum(most - least for least, most in ranges if most != _ANY)
    share = min(1, spare / wanted) if wanted else 0
    rest = (spare - share * wanted) / max(1, sum(most == _ANY for _, most in ranges))
    return [least + (rest if most == _ANY else share * (most - least)) for least, most in ranges]


def _draw_column(on: Surface, column: tuple[Part, ...]) -> None:
    box = on.box.inset(10, 0 if column and isinstance(column[0], Board | Decks) else 8)
    ranges = [_heights(on, part, box.w) for part in column]
    gaps = len(column) - 1
    heights = _share(ranges, box.h - GAP * gaps)
    gap = GAP + min(12, max(0, box.h - sum(heights) - GAP * gaps) / max(gaps, 1))
    # Forms and lists start at the top, so that what is above a growing part stays where it is.
    is_list = any(isinstance(part, parts.Form | parts.Steps) for part in column)
    if not (is_list or (column and isinstance(column[0], parts.Row) and column[0].columns != 1)):
        box = box.sized(box.w, sum(heights) + gap * gaps)
    else:
        gap = min(gap, GAP + 4)
    for number, (part, height) in enumerate(zip(column, heights, strict=True)):
        cell, box = box.cut_top(height, gap)
        if isinstance(part, Board | Decks):
            cell = cell._replace(x=on.box.x, w=on.box.w)
        on.part((number, type(part)), cell, DRAWINGS[type(part)], part)
