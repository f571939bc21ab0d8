"""The strips above the map: the reminders, and the banner that can take the status bar's place."""

from companion.scene.scenes import Banner, Reminders
from companion.screen import theme
from companion.screen.box import GAP, TOUCH
from companion.screen.canvas import Canvas
from companion.screen.drawings.buttons import add_from_right
from companion.screen.surface import Surface

_TALLEST_REMINDERS = 31
_REMINDER_SIZE = 12


def draw_banner(on: Surface, banner: Banner) -> None:
    on.cover(theme.ALERT_BAR)
    words = add_from_right(on, on.box.sized(on.box.w - GAP, TOUCH), banner.buttons)
    on.text(banner.text, words.inset(GAP, 1), 16, bold=True)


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
    on.text(text, box.inset(8, 0), _REMINDER_SIZE, theme.TEXT if alarming else theme.EVENT, centered=True)
