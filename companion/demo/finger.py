"""A finger on the window: real touch events, aimed at what is on the screen."""

import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics import Color, InstructionGroup, SmoothLine
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
from kivy.input.motionevent import MotionEvent
from PIL import Image

from companion.demo import Unreachable
from companion.screen import theme
from companion.screen.keyboard_view import LAYOUTS
from companion.screen.map_view import MapView
from companion.screen.shell import Shell
from companion.screen.surface import Surface, TouchButton, scale
from companion.table.play.camera_gate import TO_DRAW, TO_SPEND
from vision.codes import Scan
from vision.in_view import Group, InView, LyingCard

UNHURRIED = 1.0
_MOST_PAGES = 12
_FRAME = 0.2
_showings = count(-1, -1)
"""A real camera numbers its showings upward."""


class _Touch(MotionEvent):
    def __init__(self, number: int, x: float, y: float) -> None:
        super().__init__("finger", number, (x / (Window.width - 1), y / (Window.height - 1)), True, "touch")

    def depack(self, args: Any) -> None:
        self.sx, self.sy = args
        self.profile = ["pos"]
        super().depack(args)


class Closed(Exception):
    """The viewer closed the window."""


class Finger:
    def __init__(self, shell: Shell, pace: float = 0) -> None:
        self.shell, self.pace = shell, pace
        self.taps = self.scans = 0
        self.now = 0.0
        """The finger keeps its own time, so that it is as unhurried on a fast machine as on a slow one."""
        shell.taps.clock = lambda: self.now
        Window.add_widget(shell)
        self.settle()

    def leave(self) -> None:
        Window.remove_widget(self.shell)
        self.shell.close()

    def settle(self) -> None:
        """Let the app take its input and rebuild its widgets. Nothing is painted unless someone is watching."""
        Clock.tick()
        Clock.tick_draw()

    def wait(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            EventLoop.idle()
            Window.mainloop()
            if EventLoop.quit:
                raise Closed

    def surfaces(self) -> Iterator[Surface]:
        return (widget for widget in self.shell.walk(restrict=True) if isinstance(widget, Surface))

    def texts(self) -> list[str]:
        return [text for surface in self.surfaces() for text in surface.texts]

    def button(self, key: str) -> TouchButton | None:
        return next(
            (each for each in self.surfaces() if isinstance(each, TouchButton) and each.key == key and each.act), None
        )

    def map(self) -> MapView | None:
        return next((surface for surface in self.surfaces() if isinstance(surface, MapView)), None)

    def touch(self, x: float, y: float, after: float = UNHURRIED) -> None:
        """Touch a point, so many seconds after the last input."""
        self.now += after
        if self.pace:
            mark = InstructionGroup()
            mark.add(Color(*theme.TEXT.rgba))
            mark.add(SmoothLine(circle=(x, y, 24 * scale()), width=2.5 * scale()))
            self.wait(self.pace * 0.6)
            Window.canvas.after.add(mark)
            self.wait(self.pace * 0.4)
            Window.canvas.after.remove(mark)
        self.taps += 1
        touch = _Touch(self.taps, x, y)
        EventLoop.post_dispatch_input("begin", touch)
        EventLoop.post_dispatch_input("end", touch)
        self.settle()

    def tap(self, key: str) -> None:
        """Tap a button, turning pages to find it."""
        for _ in range(_MOST_PAGES):
            if button := self.button(key) or self.button("more"):
                self.touch(*button.center)
                if button.key == key:
                    return
        raise Unreachable(f"there is no '{key}' button on the screen")

    def tap_city(self, city: str) -> None:
        for _ in range(_MOST_PAGES):
            board = self.map()
            if not board:
                raise Unreachable("the map is not on the screen")
            point = board.point(*board.at[city])
            if not any(surface.solid and surface.collide_point(*point) for surface in self.surfaces()):
                break
            self.tap("steps")
        self.touch(*point)

    def type(self, text: str) -> None:
        """On the on-screen keyboard, and on a real one for the letters that it lacks."""
        for letter in text:
            layouts = ["".join(rows) + " " for rows in LAYOUTS]
            on = [layout for layout in layouts if letter in layout + layout.upper()]
            if not on:
                Window.dispatch("on_textinput", letter)
                self.settle()
                continue
            if not any(self.button(f"key:{case}") for case in (letter.lower(), letter.upper())):
                self.tap("layout")
            if not self.button(f"key:{letter}"):
                self.tap("shift")
            self.tap(f"key:{letter}")

    def show(self, *card_ids: str) -> None:
        """Put cards under the camera until they have counted, saying yes if asked, and take them away again."""
        self.scans += len(card_ids)
        numbers = [next(_showings) for _ in card_ids]
        for frame in range(round(TO_SPEND / _FRAME) + 2):
            cards = (LyingCard(card, n, n, frame * _FRAME) for card, n in zip(card_ids, numbers, strict=True))
            self.film(Group(tuple(cards)))
            proposal = self.shell.proposal
            if proposal and not proposal.needs:
                self.tap("card:yes")
            if frame * _FRAME > TO_DRAW and not self.shell.proposal:
                break
        self.film()

    def film(self, *groups: Group) -> None:
        """One more look of the camera's at the table."""
        self.now += _FRAME
        self.wait(_FRAME * self.pace)
        self.shell.post_cards(InView(self.now, groups))
        self.settle()

    def beep(self, *card_ids: str) -> None:
        """Cards, by the path that a scanner's take."""
        self.now += UNHURRIED
        self.scans += len(card_ids)
        self.shell.post_scan(Scan(card_ids))
        self.settle()

    def picture(self) -> Image.Image:
        Window.dispatch("on_draw")
        pixels = glReadPixels(0, 0, Window.width, Window.height, GL_RGBA, GL_UNSIGNED_BYTE)
        picture = Image.frombytes("RGBA", tuple(Window.size), pixels).convert("RGB")
        return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def screenshot(self, path: Path) -> None:
        self.picture().save(path)
