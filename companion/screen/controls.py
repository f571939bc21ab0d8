"""Buttons, and the scene's choices laid out in rows and grids."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from companion.rules import State
from companion.screen import theme
from companion.screen.box import GAP, TOUCH, Box
from companion.screen.pieces import draw_card, draw_cube, draw_pawn, draw_sequence
from companion.screen.surface import RADIUS, Surface, TouchButton
from companion.table.prompt import Choice
from companion.text import tr

Act = Callable[[], None]
Runner = Callable[[Act], None]
"""Carries out a choice and shows what came of it."""

LABEL_SIZE = 17
_NARROW = 68


class Tool(NamedTuple):
    key: str
    icon: str
    label: str
    act: Act | None
    color: theme.Color = theme.TEXT


def icon_button(
    box: Box, key: str, icon: str, label: str, act: Act | None, color: theme.Color = theme.TEXT
) -> TouchButton:
    button = TouchButton(box, key, act)
    color = color if act else theme.faded(theme.MUTED, 0.4)
    x, y = box.center
    button.icon(icon, x, y - 7 * bool(label), 24 if label else 28, color)
    if label:
        button.text(label, Box.around(x, y + 13, box.w - 3, 15), 11, color, centered=True, least=9)
    return button


def choice_button(box: Box, choice: Choice, run: Runner, state: State | None = None, icon: str = "") -> TouchButton:
    button = TouchButton(box, choice.key, partial(run, choice.act) if choice.act else None)
    if choice.kind == "card":
        draw_card(button, box, choice.value, choice.label, chosen=choice.chosen)
        return button
    if choice.kind == "sequence" and state:
        draw_sequence(button, box, state, choice.value)
        return button
    if choice.kind == "gap":
        button.framed(box, theme.BAR, theme.BUTTON, RADIUS - 2, 1.5)
        size, color = (22, theme.TEXT) if choice.label.isdigit() else (14, theme.MUTED)
        button.text(choice.label, box.inset(3), size, color, centered=True)
        return button
    if choice.kind == "switch":
        return _switch(button, choice)
    if choice.chosen:
        button.framed(box, theme.BUTTON, theme.GO, width=2.5)
    elif choice.kind == "color":
        button.framed(box, theme.BUTTON, theme.DISEASES[choice.value].edge)
    else:
        button.fill(box, theme.GO if choice.primary else theme.PANEL if choice.dimmed else theme.BUTTON, RADIUS)
    lit = choice.primary and choice.kind != "color"
    color = theme.INK if lit else theme.MUTED if choice.dimmed else theme.TEXT
    words = box.inset(8 if box.w > 70 else 2, 4)
    if icon or choice.kind in ("color", "seat"):
        mark, words = words.cut_left(26, 4) if box.w > _NARROW + 20 else words.cut_top(23)
        if icon:
            button.icon(icon, *mark.center, 24, color)
        elif choice.kind == "color":
            draw_cube(button, choice.value, *mark.center, 18)
        elif state:
            draw_pawn(button, state, choice.value, *mark.center, 23)
    if choice.chosen and box.w > 110:
        button.icon("check-circle", box.right - 17, box.y + min(17, box.h / 2), 19, theme.GO)
    if choice.detail:
        roomy = box.h >= 80
        size, heading = (16, 20) if roomy and box.w >= 300 else (14, 17) if roomy else (13, 16)
        if box.h >= 100:
            words = words.inset(2, 4 if box.h >= 112 else 0)
        else:
            words = words.sized(words.w, heading + 6 + button.height_of(choice.detail, words.w, size))
        head, words = words.cut_top(heading + 5)
        button.text(choice.label, head.cut_right(22 * (choice.chosen and box.w > 110))[1], heading, color, bold=True)
        button.text(choice.detail, words, size, theme.INK if lit else theme.MUTED, top=True)
    else:
        words = words.inset(20, 0) if choice.chosen and box.w > 110 and not icon else words
        button.text(choice.label, words, LABEL_SIZE, color, bold=choice.primary, centered=not icon)
    return button


def _switch(button: TouchButton, choice: Choice) -> TouchButton:
    button.fill(button.box, theme.PANEL, RADIUS)
    track, words = button.box.inset(12, 6).cut_right(56, 10)
    head, detail = words.cut_top(26)
    button.text(choice.label, head, 18, bold=True)
    button.text(choice.detail, detail, 14, theme.MUTED, top=True)
    track = track.sized(56, 30)
    button.fill(track, theme.GO if choice.chosen else theme.LINK, 15)
    x, y = track.right - 15 if choice.chosen else track.x + 15, track.center[1]
    button.icon("circle", x, y, 29, theme.INK)
    button.icon("check" if choice.chosen else "close", x, y, 16, theme.GO if choice.chosen else theme.MUTED)
    return button


def natural_width(on: Surface, choice: Choice) -> float:
    if choice.kind == "color":
        return _NARROW
    return min(210, max(60, on.width_of(choice.label, LABEL_SIZE, bold=choice.primary) + 20))


def add_from_right(on: Surface, box: Box, choices: Sequence[Choice], run: Runner, state: State | None = None) -> Box:
    """Add buttons against a box's right edge, and return the room that is left."""
    share = (box.w - GAP * len(choices)) / max(len(choices), 1)
    for choice in reversed(choices):
        place, box = box.cut_right(min(share, max(natural_width(on, choice), 88 * choice.primary)), GAP)
        on.add_widget(choice_button(place, choice, run, state))
    return box


class Grid(Surface):
    """As many choices as fit a box, with pages for the rest."""

    def __init__(self, box: Box, choices: Sequence[Choice], run: Runner, state: State | None = None) -> None:
        super().__init__(box)
        self.choices, self.run, self.state = choices, run, state
        self.turn_to(0)

    def _shape(self) -> tuple[int, int, float]:
        """Columns, the most rows, and the greatest height of a row."""
        number = len(self.choices)
        longest = max((len(choice.detail) for choice in self.choices), default=0)
        if longest > 90:
            return 3, int(self.box.h // 100), 130
        if longest:
            return 3 if number <= 12 else 4, int(self.box.h // 62), 84
        rows = int((self.box.h + 3) // (TOUCH + 3))
        if number <= 9 and all(choice.kind == "card" for choice in self.choices):
            return max(number, 6), 1, 130
        return min(12, max(4, ceil(number / rows))), rows, 64

    def turn_to(self, page: int) -> None:
        self.clear_widgets()
        box, (columns, most_rows, tallest) = self.box, self._shape()
        size = columns * most_rows
        if len(self.choices) > size:
            side, box = box.cut_right(TOUCH + 4, GAP)
            pages = ceil(len(self.choices) / size)
            turn = partial(self.turn_to, (page + 1) % pages)
            self.add_widget(
                icon_button(
                    side, "more", "chevron-right", tr("{number} of {total}", number=page + 1, total=pages), turn
                )
            )
        shown = self.choices[page * size : (page + 1) * size]
        rows = ceil(min(size, len(self.choices)) / columns)
        gap = 3 if rows > 5 or (columns > 6 and rows > 1) else GAP
        box = box.sized(box.w, rows * (tallest + gap) - gap)
        if rows == 1:
            box, columns = box.sized(box.w * len(shown) / columns, box.h), len(shown)
        for cell, choice in zip(box.grid(columns, rows, gap), shown, strict=False):
            self.add_widget(choice_button(cell, choice, self.run, self.state))
