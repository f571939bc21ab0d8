"""A widget that draws shapes and text in design units, at any size of window."""

from collections.abc import Sequence
from typing import Any

from kivy.core.window import Window
from kivy.graphics import Color as Ink
from kivy.graphics import InstructionGroup, Rectangle, SmoothLine, SmoothRoundedRectangle
from kivy.uix.widget import Widget

from companion.screen import lettering, theme
from companion.screen.box import Box
from companion.screen.theme import Color
from companion.screen.window import SMALLEST

RADIUS = 9
SMALLEST_TEXT = 11


def scale() -> float:
    """Return the number of pixels in a design unit."""
    return float(min(Window.width / SMALLEST[0], Window.height / SMALLEST[1]))


def whole_screen() -> Box:
    return Box(0, 0, Window.width / scale(), Window.height / scale())


class Canvas(Widget):
    def __init__(self) -> None:
        super().__init__(size_hint=(None, None))
        self.ink = InstructionGroup()
        self.canvas.add(self.ink)
        self.box, self._scale, self._top = Box(0, 0, 0, 0), 1.0, 0
        self.texts: list[str] = []
        self.clipped: list[str] = []

    def start_over(self, box: Box) -> None:
        self.ink.clear()
        self.texts, self.clipped = [], []
        self.box, self._scale, self._top = box, scale(), Window.height
        self.pos, self.size = self.pixels(box)

    def point(self, x: float, y: float) -> tuple[float, float]:
        return x * self._scale, self._top - y * self._scale

    def pixels(self, box: Box) -> tuple[tuple[int, int], tuple[int, int]]:
        left, bottom = map(round, self.point(box.x, box.bottom))
        right, top = map(round, self.point(box.right, box.y))
        return (left, bottom), (right - left, top - bottom)

    def _draw(self, color: Color, shape: Any) -> None:
        self.ink.add(Ink(*color.rgba))
        self.ink.add(shape)

    def fill(self, box: Box, color: Color, radius: float = 0) -> None:
        pos, size = self.pixels(box)
        if radius:
            self._draw(color, SmoothRoundedRectangle(pos=pos, size=size, radius=[radius * self._scale]))
        else:
            self._draw(color, Rectangle(pos=pos, size=size))

    def framed(self, box: Box, color: Color, edge: Color, radius: float = RADIUS, width: float = 2) -> None:
        self.fill(box, edge, radius)
        self.fill(box.inset(width), color, radius - width)

    def picture(self, box: Box, texture: Any, color: Color = theme.WHITE) -> None:
        pos, size = self.pixels(box)
        self._draw(color, Rectangle(pos=pos, size=size, texture=texture))

    def line(self, points: Sequence[tuple[float, float]], color: Color, width: float = 1) -> None:
        flat = [coordinate for point in points for coordinate in self.point(*point)]
        self._draw(color, SmoothLine(points=flat, width=width * self._scale))

    def ring(self, x: float, y: float, radius: float, color: Color, width: float = 1.3) -> None:
        self._draw(color, SmoothLine(circle=(*self.point(x, y), radius * self._scale), width=width * self._scale))

    def stamp(self, label: Any, x: float, y: float, color: Color, anchor: float = 0.5) -> None:
        """Draw a label on whole pixels, which keeps it sharp. `anchor` is the share of its width left of x."""
        texture = label.texture
        pos = round(x - texture.width * anchor), round(y - texture.height / 2)
        self._draw(color, Rectangle(texture=texture, pos=pos, size=texture.size))

    def icon(self, name: str, x: float, y: float, size: float, color: Color = theme.TEXT) -> None:
        self.stamp(lettering.icon_label(name, round(size * self._scale)), *self.point(x, y), color)

    def word(self, text: str, x: float, y: float, size: float, color: Color, *, bold: bool = True) -> None:
        """Center a short text on a point. It has no room to grow, so the large text setting leaves it alone."""
        self.stamp(lettering.text_label(text, round(size * self._scale), bold), *self.point(x, y), color)

    def width_of(self, text: str, size: float, *, bold: bool = False) -> float:
        return lettering.width(text, round(size * self._scale * theme.look.text_scale), bold) / self._scale

    def _fit(self, text: str, box: Box, size: float, least: float, bold: bool) -> lettering.Fitted:
        unit = self._scale
        # A line may reach a little past its box, but large text must not reach into the next one.
        size = max(size, min(size * theme.look.text_scale, box.h / 1.05))
        return lettering.fit(text, box.w * unit, box.h * unit, round(size * unit), round(least * unit), bold)

    def fits(self, text: str, box: Box, size: float = SMALLEST_TEXT) -> bool:
        return not self._fit(text, box, size, size, False).clipped

    def height_of(self, text: str, width: float, size: float, *, bold: bool = False) -> float:
        return self._fit(text, Box(0, 0, width, 9999), size, size, bold).height / self._scale + 1

    def text(
        self,
        text: str,
        box: Box,
        size: float = 16,
        color: Color = theme.TEXT,
        *,
        bold: bool = False,
        centered: bool = False,
        top: bool = False,
        least: float = SMALLEST_TEXT,
    ) -> None:
        fitted = self._fit(text, box, size, least, bold)
        self.texts.append(text)
        if fitted.clipped:
            self.clipped.append(text)
        x, y = self.point(box.center[0] if centered else box.x, box.y if top else box.center[1])
        y += 0 if top else fitted.height / 2
        for number, line in enumerate(fitted.lines):
            middle = y - (number + 0.5) * fitted.size * lettering.LINE_HEIGHT
            self.stamp(lettering.text_label(line, fitted.size, bold), x, middle, color, 0.5 if centered else 0)
