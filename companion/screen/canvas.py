"""Shapes and text in design units, at any size of window."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from math import floor
from typing import Any, NamedTuple

from kivy.core.window import Window

from companion.screen import lettering, quads, silhouettes, theme
from companion.screen.atlas import ATLAS, Sprite
from companion.screen.box import Box
from companion.screen.quads import Run
from companion.screen.silhouettes import Profile
from companion.screen.theme import Color
from companion.screen.window import SMALLEST

RADIUS = 9
SMALLEST_TEXT = 12
_GROWTH = 0.65
"""A larger window makes everything larger by this power of its size, and gives the rest as room."""
_off_screen: list[tuple[float, int]] = []


@cache
def window_measures() -> tuple[float, int]:
    """Return the scale and the window's height. Kivy is slow to give them, so the root says when to ask again."""
    if _off_screen:
        return _off_screen[-1]
    return float(min(Window.width / SMALLEST[0], Window.height / SMALLEST[1]) ** _GROWTH), Window.height


@contextmanager
def measuring(unit: float, height: int) -> Iterator[None]:
    """Draw for a picture with this scale and this height, in place of the window."""
    _off_screen.append((unit, height))
    window_measures.cache_clear()
    try:
        yield
    finally:
        _off_screen.pop()
        window_measures.cache_clear()


def scale() -> float:
    """Return the number of pixels in a design unit."""
    return window_measures()[0]


def whole_screen() -> Box:
    return Box(0, 0, Window.width / scale(), Window.height / scale())


class Pose(NamedTuple):
    """How a drawing differs from its look at rest, at one moment of an animation. The distances are in pixels."""

    right: float = 0
    up: float = 0
    opacity: float = 1
    zoom: float = 1
    """It grows from the middle of its box."""


class Motion(NamedTuple):
    began: float
    """It may lie ahead. Until then the drawing keeps its first pose."""
    seconds: float
    pose: Callable[[float], Pose]
    """The pose for each share of the time, from 0 to 1."""


class Canvas:
    def __init__(self) -> None:
        self.opacity = 1.0
        self.start_over(Box(0, 0, 0, 0))

    def start_over(self, box: Box) -> None:
        self.runs: list[Run] = []
        self.motion: Motion | None = None
        self.texts: list[str] = []
        self.clipped: list[str] = []
        self.box = box
        self._scale, self._top = window_measures()

    def is_moving(self, now: float) -> bool:
        return self.motion is not None and now < self.motion.began + self.motion.seconds

    def runs_at(self, now: float) -> list[Run]:
        """Return its quads as they look at this moment."""
        pose = Pose()
        if motion := self.motion:
            pose = motion.pose(min(1, max(0, (now - motion.began) / motion.seconds)))
        if not pose.opacity:
            return []
        if pose == Pose() and self.opacity == 1:
            return self.runs
        x, y = self.center
        right, up = pose.right + x * (1 - pose.zoom), pose.up + y * (1 - pose.zoom)
        return [quads.altered(run, right, up, pose.opacity * self.opacity, pose.zoom) for run in self.runs]

    # Where it is in the window's pixels, with y running up

    def point(self, x: float, y: float) -> tuple[float, float]:
        return x * self._scale, self._top - y * self._scale

    def pixels(self, box: Box) -> tuple[int, int, int, int]:
        """Return a box's left, bottom, width and height."""
        (x, y, w, h), unit = box, self._scale
        left, bottom = round(x * unit), round(self._top - (y + h) * unit)
        return left, bottom, round((x + w) * unit) - left, round(self._top - y * unit) - bottom

    @property
    def pos(self) -> tuple[int, int]:
        return self.pixels(self.box)[:2]

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels(self.box)[2:]

    @property
    def center(self) -> tuple[float, float]:
        return Box(*self.pixels(self.box)).center

    def collide_point(self, x: float, y: float) -> bool:
        return Box(*self.pixels(self.box)).holds(x, y)

    # Drawing

    def _draw(self, quad: bytes, texture: Any = None) -> None:
        runs = self.runs
        if runs and texture in (None, runs[-1].texture):
            runs[-1].quads.extend(quad)
        else:
            runs.append(Run(texture, bytearray(quad)))

    def fill(self, box: Box, color: Color, radius: float = 0) -> None:
        self._draw(quads.rounded(*self.pixels(box), radius * self._scale, color.rgba))

    def shade(self, box: Box, top: Color, bottom: Color, radius: float = 0) -> None:
        self._draw(quads.shaded(*self.pixels(box), radius * self._scale, top.rgba, bottom.rgba))

    def facet(self, x: float, y: float, one: tuple[float, float], other: tuple[float, float], color: Color) -> None:
        """Fill a parallelogram around a point. `one` and `other` lead to the middles of two of its sides."""
        unit = self._scale
        sides = (one[0] * unit, -one[1] * unit), (other[0] * unit, -other[1] * unit)
        self._draw(quads.slanted(*self.point(x, y), *sides, color.rgba))

    def glow(self, box: Box, color: Color) -> None:
        texture, _, _, edges = ATLAS.corner(silhouettes.glow)
        self._draw(quads.textured(*self.pixels(box), edges, color.rgba, quads.MASK), texture)

    def silhouette(
        self, profile: Profile, x: float, y: float, height: float, color: Color, rim: float = 0, start: float = 0
    ) -> None:
        unit = self._scale
        sprite = ATLAS.sprite(silhouettes.silhouette, profile, round(height * unit), rim * unit, start)
        self._stamp(sprite, *self.point(x, y), color)

    def framed(self, box: Box, color: Color, edge: Color, radius: float = RADIUS, width: float = 2) -> None:
        self.fill(box, edge, radius)
        self.fill(box.inset(width), color, radius - width)

    def picture(self, box: Box, texture: Any, tint: Color | None = None) -> None:
        """With a tint, the texture is a gray mask that says how much of that color each pixel gets."""
        left, bottom, _, _, right, top, _, _ = texture.tex_coords
        color, kind = (tint, quads.MASK) if tint else (theme.WHITE, quads.PICTURE)
        self._draw(quads.textured(*self.pixels(box), (left, bottom, right, top), color.rgba, kind), texture)

    def _reach(self, width: float) -> float:
        """Return how many pixels a line of this width covers on each side of its middle."""
        return max(0.6, width * self._scale - 0.4)

    def line(self, points: Sequence[tuple[float, float]], color: Color, width: float = 1) -> None:
        for start, end in pairwise(points):
            self._draw(quads.segment(*self.point(*start), *self.point(*end), self._reach(width), color.rgba))

    def ring(self, x: float, y: float, radius: float, color: Color, width: float = 1.3) -> None:
        (x, y), reach = self.point(x, y), self._reach(width)
        outer = round(radius * self._scale + reach)
        self._draw(
            quads.rounded(round(x) - outer, round(y) - outer, 2 * outer, 2 * outer, outer, color.rgba, 2 * reach)
        )

    def _stamp(self, sprite: Sprite, x: float, y: float, color: Color, anchor: float = 0.5) -> tuple[int, int]:
        """Draw on whole pixels, which keeps a sprite sharp. `anchor` is the share of its width left of x."""
        texture, width, height, edges = sprite
        left, bottom = floor(x - width * anchor + 0.5), floor(y - height / 2 + 0.5)
        self._draw(quads.textured(left, bottom, width, height, edges, color.rgba, quads.MASK), texture)
        return left, bottom

    def write(
        self, line: str, size: int, bold: bool, x: float, y: float, color: Color, anchor: float
    ) -> tuple[int, int]:
        """Draw one line of text, all in pixels, and return its lower left corner."""
        return self._stamp(ATLAS.sprite(lettering.text_mask, line, size, bold), x, y, color, anchor)

    def icon(self, name: str, x: float, y: float, size: float, color: Color = theme.TEXT) -> None:
        self._stamp(ATLAS.sprite(lettering.icon_mask, name, round(size * self._scale)), *self.point(x, y), color)

    def word(self, text: str, x: float, y: float, size: float, color: Color, *, bold: bool = True) -> None:
        """Center a short text on a point. It has no room to grow, so the large text setting leaves it alone."""
        self.write(text, round(size * self._scale), bold, *self.point(x, y), color, 0.5)

    def width_of(self, text: str, size: float, *, bold: bool = False) -> float:
        return lettering.width(text, round(size * self._scale * theme.look.text_scale), bold) / self._scale

    def _fit(self, text: str, box: Box, size: float, least: float, bold: bool) -> lettering.Fitted:
        unit = self._scale
        # A line may reach a little past its box, but large text must not reach into the next one.
        size = max(size, min(size * theme.look.text_scale, box.h / 1.05))
        largest, smallest = (round(max(each, SMALLEST_TEXT) * unit) for each in (size, least))
        return lettering.fit(text, box.w * unit, box.h * unit, largest, smallest, bold)

    def fits(self, text: str, box: Box, size: float = SMALLEST_TEXT, *, bold: bool = False) -> bool:
        return not self._fit(text, box, size, size, bold).clipped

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
            self.write(line, fitted.size, bold, x, middle, color, 0.5 if centered else 0)
