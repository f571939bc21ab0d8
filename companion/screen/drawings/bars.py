"""The bars above the map: whose turn it is, the tracks and supplies, and the reminders."""

from companion.scene.pieces import Button, Pawn
from companion.scene.scenes import Banner, Figure, Reminders, Status
from companion.screen import theme
from companion.screen.box import GAP, TOUCH, Box
from companion.screen.canvas import Canvas
from companion.screen.drawings.buttons import add_button, add_from_right
from companion.screen.drawings.pieces import draw_cube, draw_pawn
from companion.screen.surface import Surface

_TRACK_WIDTHS = (72, 46, 68, 50)
_MOST_PIPS = 5
_TALLEST_REMINDERS = 31
_REMINDER_SIZE = 12


def draw_banner(on: Surface, banner: Banner) -> None:
    on.cover(theme.ALERT_BAR)
    words = add_from_right(on, on.box.sized(on.box.w - GAP, TOUCH), banner.buttons)
    on.text(banner.text, words.inset(GAP, 1), 16, bold=True, least=10)


def draw_status(on: Surface, status: Status, corner: Button, background: theme.Color) -> None:
    on.cover(background)
    last, box = on.box.cut_right(TOUCH + 4)
    supplies, box = box.cut_right(max(212, 50 * len(status.supplies)) if status.supplies else 0, 6)
    tracks, player = box.cut_right(sum(_TRACK_WIDTHS), 4)
    on.part(
        "player",
        player,
        _draw_player,
        status.player,
        status.pawn,
        status.actions_left,
        status.actions,
        status.actions_text,
    )
    for number, (figure, width) in enumerate(zip(status.tracks, _TRACK_WIDTHS, strict=True)):
        cell, tracks = tracks.cut_left(width)
        on.part(number, cell, _draw_track, figure)
    for cell, figure in zip(supplies.columns(len(status.supplies), 0), status.supplies, strict=True):
        on.part(figure.color, cell, _draw_supply, figure)
    add_button(on, last, corner)


def _draw_player(on: Surface, player: Button, pawn: Pawn | None, left: int, actions: int, in_words: str) -> None:
    on.button = player
    if not pawn:
        on.text(player.label, on.box.inset(12, 0), 18, bold=True)
        return
    mark, box = on.box.cut_left(44)
    pips, words = box.cut_right(74)
    draw_pawn(on, pawn, *mark.center, 28)
    name, role = words.inset(0, 3).cut_top(21)
    on.text(player.label, name, 17, bold=True, least=13)
    on.text(player.detail, role, 13, theme.MUTED, least=9)
    if actions > _MOST_PIPS:
        on.text(in_words, pips, 17, theme.GO, bold=True, centered=True)
        return
    for number, cell in enumerate(pips.inset(2).columns(actions, 0)):
        on.icon("circle" if number < left else "circle-outline", *cell.center, 15, theme.GO)


def _draw_track(on: Surface, figure: Figure) -> None:
    label, number = on.box.inset(0, 3).cut_top(15)
    on.text(figure.name, label, 11.5, theme.MUTED, centered=True, least=9)
    on.text(figure.value, number, 18, theme.ALERT if figure.worrying else theme.TEXT, bold=True, centered=True)


def _draw_supply(on: Surface, figure: Figure) -> None:
    label, amount = on.box.inset(0, 3).cut_top(15)
    if figure.cured:
        on.fill(label.inset(3, 0), theme.GO, 7)
    on.text(figure.name, label, 11.5, theme.INK if figure.cured else theme.MUTED, centered=True, least=9)
    x, y = amount.center
    draw_cube(on, figure.color, x - 14, y, 13)
    on.text(
        figure.value, Box(x - 3, amount.y, 26, amount.h), 18, theme.ALERT if figure.worrying else theme.TEXT, bold=True
    )


def reminders_text(ruler: Canvas, reminders: Reminders, width: float) -> tuple[str, float]:
    """Return the fullest text that fits the strip, and its height, which may be 0."""
    text, height = "", 0.0
    for notes in (reminders.explained, reminders.brief):
        text = "  ·  ".join((*reminders.alarms, *notes))
        height = ruler.height_of(text, width - 16, _REMINDER_SIZE) if text else 0
        if height <= _TALLEST_REMINDERS:
            break
    return text, min(_TALLEST_REMINDERS, height + 3) if text else 0


def draw_reminders(on: Surface, text: str, alarming: bool) -> None:
    on.cover(theme.ALERT_BAR if alarming else theme.PANEL)
    box = on.box
    if alarming:
        mark, box = box.cut_left(22)
        on.icon("alert", mark.right - 9, mark.center[1], 15, theme.ALERT)
    on.text(text, box.inset(8, 0), _REMINDER_SIZE, theme.TEXT if alarming else theme.EVENT, centered=True, least=8)
