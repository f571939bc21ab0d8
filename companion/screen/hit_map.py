"""What lies under each point of a screen, kept after the screen has changed."""

from math import dist

from companion.screen.box import Box
from companion.screen.surface import Surface
from companion.screen.tap_guard import Control, Point

REACH = 38
"""A tap goes to the nearest city within this distance."""


class HitMap:
    def __init__(self, surfaces: list[Surface], context: str) -> None:
        """`surfaces` run from the bottom one to the top one."""
        self._context = context
        self._cities_repeat = any(surface.cities and surface.cities_repeat for surface in surfaces)
        self._areas: list[tuple[Box, Control | None, dict[str, Point]]] = [
            (surface.box, self._control(surface), surface.cities)
            for surface in reversed(surfaces)
            if surface.button or surface.cities or surface.solid
        ]

    def _control(self, surface: Surface) -> Control | None:
        button = surface.button
        if not button or not button.enabled:
            return None
        return Control(button.key, "" if button.repeats else self._context, button.repeats)

    def __call__(self, point: Point) -> Control | None:
        for box, control, cities in self._areas:
            if not box.holds(*point):
                continue
            if not cities:
                return control
            distance, city = min((dist(place, point), city) for city, place in cities.items())
            return Control(city, self._context, self._cities_repeat, is_city=True) if distance <= REACH else None
        return None
