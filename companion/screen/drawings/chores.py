"""An epidemic or a chain of outbreaks as numbered changes to make on the board."""

from companion.scene.parts import Step
from companion.scene.pieces import Button, Tone
from companion.scene.scenes import Chores
from companion.screen import theme
from companion.screen.box import GAP, TOUCH, Box
from companion.screen.drawings.board import SHORTCUT_WIDTH, places
from companion.screen.drawings.buttons import add_button, add_own_button
from companion.screen.surface import Surface

WIDTH = 316
_SIZE = 15


def _is_bold(step: Step) -> bool:
    return step.tone not in (Tone.PLAIN, Tone.MUTED)


def _place(board: Box, height: float, chores: Chores, beside_shortcuts: bool) -> Box:
    """Find the place where the list hides the fewest of the cities that its steps are about."""
    room, at = board.inset(GAP), places(board)
    if beside_shortcuts:
        room = room.cut_left(SHORTCUT_WIDTH + GAP)[1]
    cities = {at[city] for step in chores.steps for city in step.cities}
    spots = [
        Box(room.x + across * (room.w - WIDTH), y, WIDTH, height)
        for across in (0.5, 1, 0, 0.75, 0.25)
        for y in (room.bottom - height, room.y)
    ]
    return min(spots, key=lambda spot: sum(spot.inset(-34, -26).holds(*city) for city in cities))


def draw_chores(on: Surface, chores: Chores, beside_shortcuts: bool) -> None:
    first = on.paging.get("first") if on.paging.get("chores") == chores else None
    if not isinstance(first, int):
        first = 0
    heights: list[float] = []
    for step in chores.steps[first:]:
        height = max(22, on.height_of(step.text, WIDTH - 52, _SIZE, bold=_is_bold(step))) + 5
        if heights and sum(heights) + height > on.box.h - 2 * GAP - TOUCH - 22:
            break
        heights.append(height)
    box, following = _place(on.box, sum(heights) + TOUCH + 22, chores, beside_shortcuts), first + len(heights)
    on.part("panel", box, _draw_panel, chores.steps[first:following], first, tuple(heights))
    cell = box.inset(10, 8).cut_bottom(TOUCH)[0]
    if following == len(chores.steps):
        add_button(on, cell, chores.done)
        return

    def go_on() -> None:
        on.paging.update(chores=chores, first=following)
        on.redraw()

    more = Button("more steps", f"{chores.more} ({len(chores.steps) - following})", primary=True)
    add_own_button(on, cell, more, go_on)


def _draw_panel(on: Surface, steps: tuple[Step, ...], first: int, heights: tuple[float, ...]) -> None:
    on.cover()
    on.framed(on.box, theme.PANEL, theme.ALERT, width=1.5)
    rest = on.box.inset(10, 8)
    for number, (step, height) in enumerate(zip(steps, heights, strict=True), first + 1):
        row, rest = rest.cut_top(height)
        on.icon("circle", row.x + 11, row.y + 10, 24, theme.BUTTON)
        if step.done:
            on.icon("check", row.x + 11, row.y + 10, 15, theme.GO)
        else:
            on.word(str(number), row.x + 11, row.y + 10, 12, theme.TEXT)
        on.text(step.text, row.cut_left(32)[1], _SIZE, theme.TONES[step.tone], bold=_is_bold(step), top=True)
