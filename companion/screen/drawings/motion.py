"""Short animations. They only change how a finished screen is painted, so a tap never waits for one."""

from kivy.animation import Animation
from kivy.graphics import PopMatrix, PushMatrix, Translate

from companion.screen import theme
from companion.screen.surface import Surface

GLIDE_SECONDS = 0.25
FADE_SECONDS = 0.5


def glide(surface: Surface, start: tuple[float, float], end: tuple[float, float]) -> None:
    """Make all that is drawn before `end_glide` slide from `start` to its place at `end`."""
    if theme.look.animations:
        (x, y), (end_x, end_y) = surface.point(*start), surface.point(*end)
        offset = surface.memory["offset"] = Translate(x - end_x, y - end_y)
        surface.ink.add(PushMatrix())
        surface.ink.add(offset)
        Animation(x=0, y=0, duration=GLIDE_SECONDS, transition="out_quad").start(offset)


def end_glide(surface: Surface) -> None:
    if surface.memory.pop("offset", None):
        surface.ink.add(PopMatrix())


def fade_away(surface: Surface) -> None:
    Animation.cancel_all(surface)
    surface.opacity = 1
    Animation(opacity=0, duration=FADE_SECONDS).start(surface)
