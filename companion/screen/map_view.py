"""The map: coast and links beneath, and cubes, pawns and stations over them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import dist
from typing import Any

from kivy.core.image import Image

from companion.assets import ASSETS, COAST_BOTTOM, COAST_TOP, PLACES
from companion.rules import State
from companion.rules.model.cities import CITIES
from companion.rules.model.happenings import CubesPlaced, Happening, Outbreak, Sighting
from companion.rules.model.state import MAX_CUBES
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.motion import fade_away, glide
from companion.screen.pieces import draw_cube, draw_empty_city, draw_pawn, draw_station
from companion.screen.surface import Surface
from companion.table.prompt import Prompt, short_title
from companion.table.recent_changes import cube_changes
from companion.text import title

REACH = 38
"""A tap goes to the nearest city within this distance."""
_MOST_RINGS = 24
_NORTH, _SOUTH = min(y for _, y in PLACES.values()), max(y for _, y in PLACES.values())
_LONGEST_NAME = 14


@cache
def _coast() -> Any:
    return Image(str(ASSETS / "coast.png"))


def _y(box: Box, fraction: float) -> float:
    return box.y + 27 + (fraction - _NORTH) / (_SOUTH - _NORTH) * (box.h - 27 - 28)


def places(box: Box) -> dict[str, tuple[float, float]]:
    return {city: (box.x + x * box.w, _y(box, y)) for city, (x, y) in PLACES.items()}


def link(box: Box, start: tuple[float, float], end: tuple[float, float]) -> list[tuple[float, float]]:
    """From one city toward another, leaving by the edge where the link crosses the Pacific."""
    if abs(start[0] - end[0]) > box.w / 2:
        end = (end[0] + box.w * (1 if end[0] < start[0] else -1), end[1])
    return [start, end]


class Backdrop(Surface):
    """What never changes, and so is kept from frame to frame. It spills over its box; the bars cover that."""

    def __init__(self, box: Box) -> None:
        super().__init__(box, theme.SEA)
        top, bottom = _y(box, COAST_TOP), _y(box, COAST_BOTTOM)
        self.picture(Box(box.x, top, box.w, bottom - top), _coast().texture, theme.LAND)
        at = places(box)
        for city in CITIES:
            for other in CITIES[city].links:
                line = link(box, at[city], at[other])
                if city < other or line[1] != at[other]:
                    self.line(line, theme.LINK, 0.7)

    def discard(self) -> None:
        """It may be shown again."""


def _team_stations(state: State) -> dict[str, str]:
    return state.teams.stations if state.teams else {}


class MapView(Surface):
    def __init__(
        self,
        box: Box,
        state: State,
        prompt: Prompt,
        changes: Mapping[tuple[str, str], int],
        news: Sequence[Happening],
        on_city: Callable[[str], None],
        before: State | None = None,
    ) -> None:
        """What differs from `before` is animated."""
        super().__init__(box)
        before = before or state
        if prompt.only_color:
            state = state.copy()
            state.cubes = {key: cubes for key, cubes in state.cubes.items() if key[1] == prompt.only_color}
        self.pawns, self._came_from = state.places, before.places
        self.at = {city: (self._inside(state, city, x), y) for city, (x, y) in places(box).items()}
        self.on_city = on_city
        self._outbreaks(news)
        # When nearly every city is possible, rings would say nothing.
        for city in prompt.targets if len(prompt.targets) <= _MOST_RINGS else ():
            self.icon("circle", *self.at[city], 38, theme.faded(theme.GO, 0.16))
            self.ring(*self.at[city], 16, theme.GO)
        for city in CITIES:
            self._name(state, city)
        for city in CITIES:
            self._cubes(state, city)
        for city in {*state.stations, *_team_stations(state).values(), *self.pawns.values()}:
            self._tokens(state, city)
        self._badges(state, prompt, changes)
        changed = {place for place, _ in cube_changes(before, state) if place in CITIES}
        if changed and not prompt.only_color:
            rings = Surface(box)
            for city in changed:
                rings.ring(*self.at[city], 22, theme.TEXT, 2.5)
            self.add_widget(fade_away(rings))

    def _outbreaks(self, news: Sequence[Happening]) -> None:
        for happening in news:
            if isinstance(happening, Outbreak | Sighting):
                self.icon("circle", *self.at[happening.city], 56, theme.faded(theme.ALERT, 0.4))
            for city, _ in happening.cubes if isinstance(happening, CubesPlaced) and happening.source else ():
                for start, end in ((happening.source, city), (city, happening.source)):
                    self.line(link(self.box, self.at[start], self.at[end]), theme.ALERT, 1.6)

    def _name(self, state: State, city: str) -> None:
        (x, y), name = self.at[city], title(city)
        if len(name) > _LONGEST_NAME:
            name = short_title(city)
        busy = bool(state.colors_at(city)) or city in self.pawns.values()
        size = 13 if theme.look.large_text else 11.5
        half = self.width_of(name, size / theme.look.text_scale, bold=busy) / 2 + 2
        x = min(max(x, self.box.x + half), self.box.right - half)
        color = theme.TEXT if busy else theme.MUTED
        self.fill(Box.around(x, y + 20, 2 * half, 12), theme.faded(theme.SEA, 0.55))
        self.word(name, x, y + 20, size, color, bold=busy)

    def _cubes(self, state: State, city: str) -> None:
        (x, y), colors = self.at[city], state.colors_at(city)
        if not colors:
            draw_empty_city(self, CITIES[city].color, x, y, 11)
        size, step = ((22, 0), (19, 21), (17, 18), (15, 14), (14, 12))[max(len(colors), 1) - 1]
        if any(state.cubes_at(city, color) == MAX_CUBES for color in colors):
            glow = Box.around(x, y, 30 + step * (len(colors) - 1), 30)
            self.framed(glow, theme.ALERT_BAR, theme.ALERT, 15, 1.5)
        for number, color in enumerate(colors):
            across = x + (number - (len(colors) - 1) / 2) * step
            draw_cube(self, color, across, y - 2 * (color == "yellow"), size, state.cubes_at(city, color))

    def _side(self, state: State, city: str) -> float:
        """How far from a city's middle its station and pawns stand."""
        return (17, 22, 31, 37, 39, 41)[len(state.colors_at(city))]

    def _inside(self, state: State, city: str, x: float) -> float:
        """Where a city is drawn so that all it holds stays on the screen."""
        side = self._side(state, city)
        left = side + 9 if city in (*state.stations, *_team_stations(state).values()) else side - 6
        right = side + 13 if city in self.pawns.values() or state.colors_at(city) else 0
        return min(max(x, self.box.x + left), self.box.right - right)

    def _tokens(self, state: State, city: str) -> None:
        """One or two pawns stand beside the city, and more in a row above it. The current player's is ringed."""
        (x, y), side = self.at[city], self._side(state, city)
        if city in state.stations:
            draw_station(self, x - side, y - 1, 17)
        for team in (team for team, there in _team_stations(state).items() if there == city):
            draw_station(self, max(x - side - 19 * (city in state.stations), 9), y - 1, 19, team)
        seats = [seat for seat, here in self.pawns.items() if here == city]
        if len(seats) <= 2:
            size, spots = 17, [(x + side, y - 1), (x + side * 0.65, y - 18)]
        else:
            half = (len(seats) - 1) * 7.5
            left = min(max(x - half, self.box.x + 10), self.box.right - 2 * half - 10)
            size, spots = 15, [(left + 15 * number, y - 19) for number in range(len(seats))]
        for seat, spot in sorted(zip(seats, spots, strict=False), key=lambda pawn: pawn[0] == state.turn):
            origin = self._came_from.get(seat, city)
            on = self if origin == city else Surface(self.box)
            if seat == state.turn:
                on.icon("circle", *spot, size * 1.2 + 8, theme.GO)
            draw_pawn(on, state, seat, *spot, size)
            if on is not self:
                self.add_widget(glide(on, link(self.box, (x, y), self.at[origin])[1], (x, y)))

    def _badges(self, state: State, prompt: Prompt, changes: Mapping[tuple[str, str], int]) -> None:
        totals: dict[str, int] = {}
        for (place, _), change in changes.items():
            totals[place] = totals.get(place, 0) + change
        for city in {*prompt.picked, *totals}.intersection(CITIES):
            (x, y), side = self.at[city], self._side(state, city)
            pawns = [*self.pawns.values()].count(city)
            if pawns in (1, 2):
                badge = Box.around(x - side * 0.6, y - 18, 22, 16)
            else:
                badge = Box.around(x + side + 2, y - 2, 22, 16)
            if times := prompt.picked.count(city):
                self.fill(badge, theme.GO, 8)
                if times == 1:
                    self.icon("check", *badge.center, 15, theme.INK)
                else:
                    self.word(str(times), *badge.center, 13, theme.INK)
            elif change := totals[city]:
                self.fill(badge, theme.ALERT if change > 0 else theme.GO, 8)
                self.word(f"{change:+}".replace("-", "\N{MINUS SIGN}"), *badge.center, 13, theme.INK)

    def _city_at(self, position: tuple[float, float]) -> str | None:
        city = min(CITIES, key=lambda city: dist(self.point(*self.at[city]), position))
        return city if dist(self.point(*self.at[city]), position) <= REACH * self._scale else None

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False
        touch.grab(self)
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        city = self._city_at(touch.opos)
        if city and city == self._city_at(touch.pos) and self.get_root_window():
            self.on_city(city)
        return True
