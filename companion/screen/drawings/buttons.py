"""Buttons in each of their looks, and rows of them."""

from collections.abc import Callable, Sequence

from companion.scene.pieces import Button, Look, Tone
from companion.screen import theme
from companion.screen.box import GAP, Box
from companion.screen.canvas import RADIUS, Canvas
from companion.screen.drawings.cards import draw_card
from companion.screen.drawings.pieces import draw_cube, draw_mark, draw_pawn, draw_sequence, heap
from companion.screen.drawings.review import entries
from companion.screen.drawings.setup.roles import draw_role_card
from companion.screen.surface import Surface

LABEL_SIZE = 17
_NARROW = 70
_WIDE_ENOUGH_FOR_CUBES = 180


def add_button(on: Surface, box: Box, button: Button) -> Surface:
    return on.part(button.key, box, draw_button, button)


def add_own_button(on: Surface, box: Box, button: Button, on_tap: Callable[[], None]) -> None:
    """Add a button that the screen handles itself, without the hub."""
    add_button(on, box, button).on_tap = on_tap


def draw_button(on: Surface, button: Button) -> None:
    on.button = button
    if button.sequence:
        draw_sequence(on, on.box, button.sequence)
    else:
        LOOKS[button.look](on, on.box, button)


def _draw_tool(on: Canvas, box: Box, button: Button) -> None:
    color = theme.TONES[button.tone] if button.enabled else theme.faded(theme.MUTED, 0.4)
    x, y = box.center
    if not button.label:
        on.icon(button.icon, x, y, 28, color)
        return
    on.icon(button.icon, x, y - 7, 24, color)
    on.text(button.label, Box.around(x, y + 13, box.w, 15), 12, color, centered=True)


def _draw_key(on: Canvas, box: Box, button: Button) -> None:
    on.fill(box, theme.GO if button.chosen else theme.BUTTON, RADIUS)
    color = theme.INK if button.chosen else theme.TEXT
    if button.icon:
        on.icon(button.icon, *box.center, 28, color)
    else:
        on.word(button.label, *box.center, 32 if box.w > 90 else 24, color, bold=False)


def _draw_gap(on: Canvas, box: Box, button: Button) -> None:
    on.framed(box, theme.BAR, theme.BUTTON, RADIUS - 2, 1.5)
    size, color = (22, theme.TEXT) if button.label.isdigit() else (14, theme.MUTED)
    on.text(button.label, box.inset(3), size, color, centered=True)


def _draw_switch(on: Canvas, box: Box, button: Button) -> None:
    on.fill(box, theme.PANEL, RADIUS)
    track, words = box.inset(12, 6).cut_right(56, 10)
    head, detail = words.cut_top(26)
    on.text(button.label, head, 18, bold=True)
    on.text(button.detail, detail, 14, theme.MUTED, top=True)
    track = track.sized(56, 30)
    on.fill(track, theme.GO if button.chosen else theme.LINK, 15)
    x, y = track.right - 15 if button.chosen else track.x + 15, track.center[1]
    on.icon("circle", x, y, 29, theme.INK)
    on.icon("check" if button.chosen else "close", x, y, 16, theme.GO if button.chosen else theme.MUTED)


def _draw_raised(on: Canvas, box: Box, color: theme.Color, button: Button) -> None:
    """A button that can be tapped has a darker lower edge."""
    on.fill(box, color, RADIUS)
    if button.enabled and not button.dimmed:
        on.fill(box, theme.faded(theme.BLACK, 0.28), RADIUS)
        on.fill(box.cut_bottom(2.5)[1], color, RADIUS)


def _draw_plain(on: Canvas, box: Box, button: Button) -> None:
    is_cube = button.look is Look.CUBE
    if button.chosen:
        on.framed(box, theme.BUTTON, theme.GO, width=2.5)
    elif is_cube:
        on.framed(box, theme.BUTTON, theme.DISEASES[button.color].edge)
    else:
        _draw_raised(on, box, theme.GO if button.primary else theme.PANEL if button.dimmed else theme.BUTTON, button)
    lit = button.primary and not is_cube and not button.chosen
    color = theme.INK if lit else theme.MUTED if button.dimmed else theme.TEXT
    margin = 3 if button.detail and box.w < 100 else 8
    words = box.inset(margin if box.w > 70 else 2, 4)
    is_stacked = box.w <= (_NARROW + 25 if is_cube else _NARROW + 20)
    if button.icon or button.pawn or is_cube:
        mark, words = words.cut_top(min(23, words.h / 2)) if is_stacked else words.cut_left(26, 4)
        if button.pawn:
            draw_pawn(on, button.pawn, *mark.center, 20 if mark.h > 28 else 16)
        elif is_cube:
            draw_cube(on, button.color, *mark.center, min(18, mark.h - 3))
        else:
            on.icon(button.icon, *mark.center, 24, color)
    if button.cubes and box.w >= _WIDE_ENOUGH_FOR_CUBES:
        pile, words = words.cut_left(min(44, box.w * 0.2), 5)
        for cube, at, size in heap(pile, button.cubes, 18):
            draw_cube(on, cube, *at, size)
    ticked = button.chosen and box.w > 110
    if ticked:
        on.icon("check-circle", box.right - 17, box.y + min(17, box.h / 2), 19, theme.GO)
    if button.detail:
        _draw_with_detail(on, words, button, color, theme.INK if lit else theme.MUTED, 22 if ticked else 0)
    else:
        words = words.inset(20, 0) if ticked and not button.icon else words
        on.text(button.label, words, LABEL_SIZE, color, bold=button.primary, centered=is_stacked or not button.icon)


def _draw_with_detail(
    on: Canvas, words: Box, button: Button, color: theme.Color, detail_color: theme.Color, tick: float
) -> None:
    box = on.box
    roomy = box.h >= 80
    size, heading = (16, 20) if roomy and box.w >= 300 else (14, 17) if roomy else (13, 16)
    if box.h >= 100:
        words = words.inset(2, 4 if box.h >= 112 else 0)
    else:
        words = words.sized(words.w, heading + 6 + on.height_of(button.detail, words.w, size))
    head, words = words.cut_top(heading + 5)
    head = head.cut_right(tick)[1]
    if box.w < _WIDE_ENOUGH_FOR_CUBES:
        for cube, _ in reversed(button.cubes):
            if on.fits(button.short or button.label, head.cut_right(15)[1], bold=True):
                place, head = head.cut_right(15)
                draw_mark(on, cube, *place.center, 9)
    label = button.short if button.short and not on.fits(button.label, head, 13, bold=True) else button.label
    on.text(label, head, heading, color, bold=True)
    on.text(button.detail, words, size, detail_color, top=True)


LOOKS: dict[Look, Callable[[Canvas, Box, Button], None]] = {
    Look.BUTTON: _draw_plain,
    Look.CUBE: _draw_plain,
    Look.TOOL: _draw_tool,
    Look.KEY: _draw_key,
    Look.GAP: _draw_gap,
    Look.SWITCH: _draw_switch,
    Look.LINE: entries.draw_step,
    Look.TURN: entries.draw_turn,
    Look.ENTRY: entries.draw_entry,
    Look.CARD: draw_card,
    Look.ROLE: draw_role_card,
}


def natural_width(on: Canvas, button: Button) -> float:
    """Measure a button in bold type, so that it does not grow when it becomes the primary one."""
    if button.look is Look.CUBE:
        return _NARROW
    if button.look is Look.TOOL:
        return max(48, on.width_of(button.label, 12 / theme.look.text_scale) + 8)
    marks = (30 if button.icon else 0) + (40 if button.chosen else 0)
    label = on.width_of(button.label, LABEL_SIZE, bold=True) + 20 + marks
    return min(220, max(60, label, on.width_of(button.detail, 12) + 16))


def add_from_right(on: Surface, box: Box, buttons: Sequence[Button]) -> Box:
    """Add buttons against a box's right edge, and return the room that is left."""
    share = (box.w - GAP * len(buttons)) / max(len(buttons), 1)
    for button in reversed(buttons):
        width = max(natural_width(on, button), 88 if button.primary else 0)
        place, box = box.cut_right(min(share, width), GAP)
        add_button(on, place, button)
    return box


def tool(key: str, icon: str, label: str) -> Button:
    return Button(key, label, look=Look.TOOL, icon=icon, tone=Tone.PLAIN)
