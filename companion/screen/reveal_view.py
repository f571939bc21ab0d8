"""The Bio-Terrorist's route, replayed over the map after the game."""

from __future__ import annotations

from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from companion.rules.model.seats import BT
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.controls import add_from_right
from companion.screen.map_view import Backdrop, MapView, link, places
from companion.screen.surface import Surface
from companion.screen.view import View
from companion.table.prompt import Choice, Prompt
from companion.table.terrorist.reveal import Round
from companion.text import title, tr, who

if TYPE_CHECKING:
    from companion.screen.shell import Shell


class RevealView(View):
    def __init__(self, shell: Shell, rounds: list[Round]) -> None:
        super().__init__(shell)
        self.rounds, self.index = rounds, 0

    def _step(self, key: str, label: str, index: int | None) -> Choice:
        there = index is not None and 0 <= index < len(self.rounds)
        act = partial(setattr, self, "index", index) if there else None
        return Choice(key, label, act, primary=there and key == "later", dimmed=not there)

    def build(self, box: Box) -> Surface:
        shown, screen = self.rounds[self.index], Surface(box)
        state = shown.state
        header, rest = box.cut_top(52)
        footer, board = rest.cut_bottom(96)
        screen.add_widget(Backdrop(board))
        routes, at = Surface(board), places(board)
        earlier = [(each.paths.get(BT, []), theme.faded(theme.SECRET, 0.45), 1.3) for each in self.rounds[: self.index]]
        now = [
            (path, theme.SECRET if seat == BT else theme.pawn_color(state, seat), 2.4)
            for seat, path in shown.paths.items()
        ]
        for path, color, width in earlier + now:
            for one, other in pairwise(path):
                routes.line(link(board, at[one], at[other]), color, width)
                routes.line(link(board, at[other], at[one]), color, width)
        screen.add_widget(routes)
        screen.add_widget(MapView(board, state, Prompt(""), {}, [], lambda _city: None))
        heading = tr(
            "Turn {number} of {total}: {player}, then the Bio-Terrorist",
            number=self.index + 1,
            total=len(self.rounds),
            player=who(state, shown.seat),
        )
        screen.add_widget(self.page(header, heading)[0])

        bar = Surface(footer, theme.BAR, solid=True)
        misses = (n for n, each in enumerate(self.rounds) if each.near_misses and n > self.index)
        steps = [
            self._step("miss", tr("Next near miss"), next(misses, None)),
            self._step("earlier", tr("Back"), self.index - 1),
            self._step("later", tr("Next"), self.index + 1),
        ]
        near, footer = footer.inset(10, 6).cut_top(28, 4)
        words = add_from_right(bar, footer, steps, self.shell.run)
        first = list(shown.near_misses)[:2]
        bar.text(
            tr("Near miss: {misses}.", misses="; ".join(first)) if first else tr("No near miss."),
            near,
            17,
            theme.ALERT if first else theme.MUTED,
        )
        place = tr("He was in {city}.", city=title(state.bt.city)) if state.bt.city else ""
        bar.text(
            tr("His turn: {moves}", moves=shown.notation) if shown.notation else place,
            words,
            19,
            theme.SECRET,
            bold=True,
        )
        screen.add_widget(bar)
        return screen
