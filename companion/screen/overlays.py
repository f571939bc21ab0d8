"""What can be laid over the map: the odds, or where the Bio-Terrorist could be. Both come from the public view."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.analysis.odds import Odds, turn_odds, turns_left
from companion.rules import State
from companion.rules.model.seats import BT
from companion.screen import theme
from companion.screen.box import TOUCH, Box
from companion.screen.map_view import MapView
from companion.screen.surface import RADIUS, Surface, TouchButton
from companion.table.public import PublicTable
from companion.table.terrorist.trail import Tracker
from companion.text import tr, trn

if TYPE_CHECKING:
    from companion.screen.shell import Shell

_worker = ThreadPoolExecutor(1, "overlay")
_LAYERS = {"odds": {"infected": "percent", "outbreak": "flare"}, "whereabouts": {"whereabouts": "map-marker-path"}}
"""Each button steps through its layers, which have these icons, and then back to none."""
_NOTABLE = 0.05


def percent(chance: float, known: bool = True) -> str:
    """Neither 0 nor 100 unless it is certain, and marked if it is a guess."""
    number = round(100 * chance)
    if not known:
        return f"~{min(max(number, 1), 99)}"
    return "<1" if chance and not number else ">99" if number == 100 and chance < 1 else str(number)


class Layer(Surface):
    """Drawn when its figures arrive, which are worked out off the UI thread."""

    def __init__(self, box: Box, figures: Future[Any], draw: Callable[[Surface, Any], None]) -> None:
        super().__init__(box)
        self._figures, self._paint, self.drawn = figures, draw, False
        self.update()

    def update(self) -> None:
        if not self.drawn and self._figures.done():
            self.drawn = True
            self._paint(self, self._figures.result())


class Overlays:
    def __init__(self, shell: Shell, table: PublicTable) -> None:
        self.shell, self.table, self.shown = shell, table, ""
        self._tracker = Tracker()
        self._asked: tuple[str, State, Future[Any]] | None = None

    def _offered(self) -> list[str]:
        state, settings = self.table.state, self.shell.settings
        if state.step.in_setup or state.result:
            return []
        hidden = bool(state.terrorist) and state.terrorist_status == "hidden"
        return ["odds"] * (settings.odds and state.turn != BT) + ["whereabouts"] * (settings.whereabouts and hidden)

    def _figures(self, button: str, work: Callable[[], object]) -> Future[Any]:
        state = self.table.state
        if not self._asked or self._asked[0] != button or self._asked[1] is not state:
            if self._asked:
                self._asked[2].cancel()
            self._asked = button, state, _worker.submit(work)
        return self._asked[2]

    def _layer(self, button: str, board: MapView) -> Layer:
        state = self.table.state
        if button == "odds":
            draw = partial(_draw_odds, board, state, self.shown == "outbreak")
            return Layer(board.box, self._figures(button, partial(turn_odds, state)), draw)
        work = partial(self._tracker.cities, list(self.table.sight.moves))
        return Layer(board.box, self._figures(button, work), partial(_draw_whereabouts, board))

    def _step(self, button: str) -> None:
        order = ["", *_LAYERS[button], ""]
        self.shown = order[order.index(self.shown if self.shown in order else "") + 1]

    def add_to(self, screen: Surface, board: MapView) -> None:
        for number, name in enumerate(self._offered()):
            layers = _LAYERS[name]
            if on := self.shown in layers:
                screen.add_widget(self.shell.watch(self._layer(name, board)))
            box = Box(board.box.w * 0.315 + 48 * number, board.box.bottom - TOUCH, TOUCH, TOUCH)
            button = TouchButton(box, name, partial(self.shell.run, partial(self._step, name)))
            button.framed(box.inset(4), theme.GO if on else theme.PANEL, theme.GO if on else theme.LINK, 18, 1.5)
            icon = layers[self.shown if on else next(iter(layers))]
            button.icon(icon, *box.center, 22, theme.INK if on else theme.MUTED)
            screen.add_widget(button)


def _legend(on: Surface, lines: int) -> list[Box]:
    """Rows on a panel over Siberia, where there is no city."""
    panel = Box(on.box.w * 0.617, on.box.y + 3, 130, 15 * lines + 6)
    on.framed(panel, theme.PANEL, theme.LINK, RADIUS - 3, 1)
    return panel.inset(5, 3).rows(lines, 0)


def _pill(on: Surface, x: float, y: float, text: str, color: theme.Color) -> None:
    on.fill(Box.around(x, y, 7 * len(text) + 8, 15), color, 7)
    on.word(text, x, y, 12, theme.MUTED if color is theme.BAR else theme.INK, bold=color is not theme.BAR)


def _draw_odds(board: MapView, state: State, outbreak: bool, on: Surface, odds: Odds) -> None:
    color, chances = (theme.ALERT, odds.outbreak) if outbreak else (theme.TEXT, odds.infected)
    for city, chance in chances.items():
        x, y = board.at[city]
        y = max(on.box.y + 8, y - (19 if state.colors_at(city) else 14))
        _pill(on, x, y, percent(chance, odds.known), color if chance >= _NOTABLE else theme.BAR)
    facts = [
        tr("Epidemic: {percent}%", percent=percent(odds.epidemic, odds.epidemic_known)),
        trn("{n} turn left", "{n} turns left", turns_left(state)),
        *[tr("Loss: {percent}%", percent=percent(odds.loss, odds.known))] * bool(odds.loss),
    ]
    if not odds.known:
        facts.append(tr("~ order not known"))
    elif not odds.exact:
        facts.append(tr("Approximate"))
    key, *rows = _legend(on, len(facts) + 1)
    mark, words = key.cut_left(16, 4)
    _pill(on, *mark.center, "%", color)
    on.text(tr("breaks out") if outbreak else tr("is infected"), words, 12.5, color, bold=True, least=9)
    for row, fact in zip(rows, facts, strict=True):
        on.text(fact, row, 12.5, least=9)


def _draw_whereabouts(board: MapView, on: Surface, cities: frozenset[str]) -> None:
    for city in cities:
        x, y = board.at[city]
        on.icon("circle", x - 13, y - 13, 22, theme.SECRET)
        on.icon("incognito", x - 13, y - 14, 13, theme.INK)
    first, second = _legend(on, 2)
    text = trn("He can only be in {n} city.", "He is in one of {n} cities.", len(cities))
    on.text(text, first._replace(h=first.h + second.h), 12.5, bold=True, centered=True, least=9)
