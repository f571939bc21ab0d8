"""Time a redraw of the window."""

from statistics import median
from time import perf_counter

from kiosk.graphics import Graphics


def show(widget: object) -> None:
    """Draw one frame of a widget, with no app running."""
    from kivy.base import EventLoop
    from kivy.core.window import Window

    Window.add_widget(widget)
    EventLoop.ensure_window()
    EventLoop.idle()


def measure() -> Graphics:
    from kivy.core.window import Window
    from kivy.graphics.opengl import GL_RENDERER, glFinish, glGetString

    seconds = []
    for _ in range(3):
        started = perf_counter()
        Window.dispatch("on_draw")
        glFinish()
        seconds.append(perf_counter() - started)
    return Graphics(glGetString(GL_RENDERER).decode(), median(seconds) * 1000)
