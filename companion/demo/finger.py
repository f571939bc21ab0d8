"""A finger on the window: real touch events, aimed at what is on the screen."""

import time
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
from companion.demo.user import UNHURRIED, User
from companion.hub.hub import Hub
from companion.screen import theme
from companion.screen.canvas import scale
from companion.screen.root import Root
from companion.screen.surface import Surface
from companion.table.app.keyboard import LAYOUTS

_MOST_PAGES = 12


class _Touch(MotionEvent):
    def __init__(self, number: int, x: float, y: float) -> None:
        super().__init__("finger", number, (x / (Window.width - 1), y / (Window.height - 1)), True, "touch")

    def depack(self, args: Any) -> None:
        self.sx, self.sy = args
        self.profile = ["pos"]
        super().depack(args)


class Closed(Exception):
    """The viewer closed the window."""


class Finger(User):
    def __init__(self, hub: Hub, pace: float = 0, root: Root | None = None) -> None:
        """`pace` is how many real seconds each tap takes, for someone who watches."""
        super().__init__(hub, root.client if root else None)
        self.pace, self.root = pace, root or Root(hub, self.client)
        self.root.taps.clock = hub.clock
        if not self.root.parent:
            Window.add_widget(self.root)
        self.settle()

    def leave(self) -> None:
        Window.remove_widget(self.root)
        self.root.close()

    def step(self) -> None:
        """The widgets are brought up to date, but nothing is painted unless someone is watching."""
        Clock.tick()
        Clock.tick_draw()

    def pause(self, seconds: float) -> None:
        super().pause(seconds)
        self.wait(seconds * self.pace)

    def wait(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            EventLoop.idle()
            Window.mainloop()
            if EventLoop.quit:
                raise Closed

    def surfaces(self) -> list[Surface]:
        return self.root.surfaces

    def texts(self) -> list[str]:
        return [text for surface in self.surfaces() for text in surface.texts]

    def buttons(self) -> dict[str, Surface]:
        """The buttons that can be tapped, by key."""
        return {each.button.key: each for each in self.surfaces() if each.button and each.button.enabled}

    def button(self, key: str) -> Surface | None:
        return self.buttons().get(key)

    def label(self, key: str) -> str:
        return next((each.button.label for each in self.surfaces() if each.button and each.button.key == key), "")

    def map(self) -> Surface | None:
        return next((surface for surface in self.surfaces() if surface.cities), None)

    def sees(self, key: str) -> bool:
        return bool(self.button(key) or (key == "steps" and self.button("more steps")))

    def sees_map(self) -> bool:
        return self.map() is not None

    def touch(self, x: float, y: float, after: float = UNHURRIED) -> None:
        """Touch a point, `after` seconds after the last input."""
        self.now += after
        if self.pace:
            mark = InstructionGroup()
            mark.add(Color(*theme.TEXT.rgba))
            mark.add(SmoothLine(circle=(x, y, 24 * scale()), width=2.5 * scale()))
            self.wait(self.pace * 0.6)
            Window.canvas.after.add(mark)
            self.wait(self.pace * 0.4)
            Window.canvas.after.remove(mark)
        self.release(self.hold(x, y))

    def hold(self, x: float, y: float) -> MotionEvent:
        self.taps += 1
        touch = _Touch(self.taps, x, y)
        EventLoop.post_dispatch_input("begin", touch)
        return touch

    def release(self, touch: MotionEvent) -> None:
        EventLoop.post_dispatch_input("end", touch)
        self.settle()

    def tap(self, key: str) -> None:
        """Tap a button, turning pages to find it."""
        for _ in range(_MOST_PAGES):
            if button := self.button(key):
                self.touch(*button.center)
                return
            if not (more := self.button("more steps" if key == "steps" else "more")):
                break
            self.touch(*more.center)
        raise Unreachable(f"there is no '{key}' button on the screen")

    def city_point(self, city: str) -> tuple[float, float]:
        if not (board := self.map()):
            raise Unreachable("the map is not on the screen")
        return board.point(*board.cities[city])

    def tap_city(self, city: str) -> None:
        self.touch(*self.city_point(city))

    def type(self, text: str) -> None:
        """Type on the on-screen keyboard, and on a real one for the letters that it lacks."""
        for letter in text:
            if not any(letter in row + row.upper() + " " for layout in LAYOUTS for row in layout):
                Window.dispatch("on_textinput", letter)
                self.settle()
                continue
            key = f"key:{letter.lower()}"
            if not self.sees(key):
                self.tap("layout")
            if letter != " " and letter != self.label(key):
                self.tap("shift")
            self.tap(key)

    def picture(self) -> Image.Image:
        Window.dispatch("on_draw")
        pixels = glReadPixels(0, 0, Window.width, Window.height, GL_RGBA, GL_UNSIGNED_BYTE)
        picture = Image.frombytes("RGBA", tuple(Window.size), pixels).convert("RGB")
        return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def screenshot(self, path: Path) -> None:
        self.picture().save(path)
