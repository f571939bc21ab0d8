"""What a screen is made of. A surface is kept from scene to scene, and drawn again only when its data changes."""

from collections.abc import Callable

from companion.scene.pieces import Button
from companion.screen.box import Box
from companion.screen.canvas import Canvas
from companion.screen.theme import Color

_MOST_SPARE = 16
"""A surface keeps this many parts that have left the screen. Beyond that it drops the oldest."""


class Surface(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._spare: dict[object, Surface] = {}
        """Its parts that have left the screen, by key, from the one that left first."""
        self._shown: dict[object, Surface] = {}
        self.on_screen = False
        """While it is drawn, this says whether it was part of the previous screen too."""
        self._drawn: tuple[Box, Callable[..., None], tuple[object, ...]] | None = None
        self.memory: dict[str, object] = {}
        """What it remembers between drawings, such as where a pawn stood."""
        self.paging: dict[str, object] = {}
        """Which page of a list it is on. This is forgotten when it leaves the screen."""
        self._forget_the_drawing()

    def _forget_the_drawing(self) -> None:
        self.solid = False
        """Touches do not pass through it."""
        self.button: Button | None = None
        self.on_tap: Callable[[], None] | None = None
        """The action of a button that the screen handles itself, such as the one that turns a page."""
        self.cities: dict[str, tuple[float, float]] = {}
        """Where its cities are, if it is a map that can be tapped."""
        self.cities_repeat = False
        self.on_tick: Callable[[], None] | None = None
        """The root calls this several times a second while the surface is on the screen."""

    def show(self, box: Box, draw: Callable[..., None], *data: object) -> bool:
        """Have `draw(self, *data)` draw it, unless that is what it already shows. Return whether it was drawn."""
        if self._drawn == (box, draw, data):
            return False
        self._drawn = box, draw, data
        self.redraw()
        return True

    def redraw(self) -> None:
        assert self._drawn
        box, draw, data = self._drawn
        self.start_over(box)
        self._forget_the_drawing()
        before, self._shown = self._shown, {}
        self._spare |= before
        try:
            draw(self, *data)
        except BaseException:
            self._drawn = None
            raise
        finally:
            for key in before.keys() - self._shown.keys():
                before[key]._leave_the_screen()
            for key in list(self._spare)[:-_MOST_SPARE]:
                del self._spare[key]

    def part(self, key: object, box: Box, draw: Callable[..., None], *data: object) -> "Surface":
        """Show a part over what has been drawn so far. A key that was used before gets the same surface again."""
        while key in self._shown:
            key = key, "again"
        part = self._shown[key] = self._spare.pop(key) if key in self._spare else Surface()
        if part._drawn != (box, draw, data):
            part._drawn = box, draw, data
            part.redraw()
        part.on_screen = True
        return part

    def forget(self) -> None:
        """Drop all that it has drawn and remembered."""
        self._spare, self._shown, self._drawn, self.memory, self.paging = {}, {}, None, {}, {}

    def wipe(self) -> None:
        """Drop the drawings of it and all its parts, but keep what they remember."""
        self.runs, self._drawn = [], None
        for part in (*self._shown.values(), *self._spare.values()):
            part.wipe()

    def _leave_the_screen(self) -> None:
        self.on_screen, surfaces = False, self.shown()
        if any(surface.paging for surface in surfaces):
            for surface in surfaces:
                surface.paging, surface._drawn = {}, None

    def cover(self, color: Color | None = None) -> None:
        """Make it solid, on a background."""
        self.solid = True
        if color:
            self.fill(self.box, color)

    def shown(self) -> list["Surface"]:
        """Return this surface and all of its parts, from the bottom one to the top one."""
        surfaces = [self]
        for part in self._shown.values():
            if part._shown:
                surfaces += part.shown()
            else:
                surfaces.append(part)
        return surfaces
