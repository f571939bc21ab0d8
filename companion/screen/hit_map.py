"""What lies under each point of a finished screen, kept after its widgets are gone."""

from math import dist

from kivy.uix.widget import Widget

from companion.screen.box import Box
from companion.screen.map_view import REACH, MapView
from companion.screen.surface import Surface, TouchButton
from companion.screen.tap_guard import Control, Point


class HitMap:
    def __init__(self, screen: Widget, context: object) -> None:
        self._context = context
        self._areas: list[tuple[Box, str | dict[str, Point]]] = []
        """The topmost first: a button's key, nothing for a panel, or the map's cities."""
        self._add(screen)

    def _add(self, widget: Widget) -> None:
        for child in widget.children:
            self._add(child)
        if isinstance(widget, TouchButton):
            self._areas.append((widget.box, widget.key if widget.act else ""))
        elif isinstance(widget, MapView):
            self._areas.append((widget.box, widget.at))
        elif isinstance(widget, Surface) and widget.solid:
            self._areas.append((widget.box, ""))

    def __call__(self, point: Point) -> Control | None:
        found = next((what for box, what in self._areas if box.holds(*point)), "")
        if isinstance(found, dict):
            places = found
            city = min(places, key=lambda city: dist(places[city], point))
            found = f"city:{city}" if dist(places[city], point) <= REACH else ""
        if not found:
            return None
        # A keyboard changes its case by itself, and Undo means the same in every step.
        return Control(found.lower(), None if found in ("undo", "redo") else self._context)
