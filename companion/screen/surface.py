"""The widget that a screen is made of. It is kept from scene to scene, and drawn again only when its data changes."""

from collections.abc import Callable

from companion.scene.pieces import Button
from companion.screen.box import Box
from companion.screen.canvas import Canvas
from companion.screen.theme import Color

_MOST_SPARE = 16
"""A surface keeps this many parts that have left the screen. Beyond that it reuses the oldest widget."""


class Surface(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._parts: dict[object, Surface] = {}
        """Its parts by key, in the order in which they were last shown."""
        self._shown: list[Surface] = []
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
        self.on_tick: Callable[[], None] | None = None
        """The root calls this several times a second while the surface is on the screen."""

    def show(self, box: Box, draw: Callable[..., None], *data: object) -> None:
        """Have `draw(self, *data)` draw it, unless that is what it already shows."""
        if self._drawn != (box, draw, data):
            self._drawn = box, draw, data
            self.redraw()

    def redraw(self) -> None:
        assert self._drawn
        box, draw, data = self._drawn
        self.start_over(box)
        self._forget_the_drawing()
        before, self._shown = self._shown, []
        try:
            draw(self, *data)
        except BaseException:
            self._drawn = None
            raise
        finally:
            self._arrange(before)

    def part(self, key: object, box: Box, draw: Callable[..., None], *data: object) -> "Surface":
        """Show a part over what has been drawn so far. A key that was used before gets the same widget again."""
        while self._parts.get(key) in self._shown:
            key = key, "again"
        part = self._parts.pop(key, None) or self._spare() or Surface()
        self._parts[key] = part
        self._shown.append(part)
        part.show(box, draw, *data)
        return part

    def _spare(self) -> "Surface | None":
        gone = [key for key, part in self._parts.items() if not part.parent and part not in self._shown]
        if len(gone) < _MOST_SPARE:
            return None
        part = self._parts.pop(gone[0])
        part.forget()
        return part

    def forget(self) -> None:
        """Drop all that it has drawn and remembered."""
        self.clear_widgets()
        self._parts, self._shown, self._drawn, self.memory, self.paging = {}, [], None, {}, {}

    def _arrange(self, before: list["Surface"]) -> None:
        if before == self._shown:
            return
        wanted = set(self._shown)
        staying = [part for part in before if part in wanted]
        in_order = 0
        while in_order < len(staying) and staying[in_order] is self._shown[in_order]:
            in_order += 1
        keeping = set(staying[:in_order])
        for part in before:
            if part not in keeping:
                self.remove_widget(part)
            if part not in wanted:
                part._turn_pages_back()
        for part in self._shown[in_order:]:
            self.add_widget(part)

    def _turn_pages_back(self) -> None:
        surfaces = self.shown()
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
        return [self, *(each for part in self._shown for each in part.shown())]
