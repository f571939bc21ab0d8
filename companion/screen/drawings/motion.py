"""Short animations. They only change how a finished screen is painted, so a tap never waits for one."""

from time import monotonic

from companion.screen import theme
from companion.screen.canvas import Motion
from companion.screen.surface import Surface

GLIDE_SECONDS = 0.25
FADE_SECONDS = 0.5


def glide(surface: Surface, start: tuple[float, float], end: tuple[float, float]) -> None:
    """Make a surface slide from `start` to its place at `end`."""
    if theme.look.animations:
        (x, y), (end_x, end_y) = surface.point(*start), surface.point(*end)
        surface.motion = Motion(monotonic(), GLIDE_SECONDS, offset=(x - end_x, y - end_y))


def fade_away(surface: Surface) -> None:
    surface.motion = Motion(monotonic(), FADE_SECONDS, fades=True)
