"""The table screen in the Bio-Terrorist's hands: his controls and his log."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.referee.lock import Lock
from companion.rules.model.seats import BT
from companion.screen import theme
from companion.screen.box import GAP, Box
from companion.screen.controls import Act, Tool
from companion.screen.curtain_view import CurtainView, SecretView
from companion.screen.game_view import GameView
from companion.screen.pairing_view import pair
from companion.screen.surface import Surface
from companion.table.terrorist import secret_log
from companion.table.terrorist.private import PrivateTable
from companion.text import N_, tr, who

if TYPE_CHECKING:
    from companion.screen.shell import Shell

_UNDOING = N_("This undo concerns him, and may take back a sighting or a card that has been seen.")


def curtain(shell: Shell, table: PrivateTable, lock: Lock) -> CurtainView:
    state = table.state
    heading = tr("For {player} only", player=who(state, BT)) if BT in state.names else tr("For the Bio-Terrorist only")
    lift = partial(shell.open, PrivateView(shell, table, lock))
    return CurtainView(shell, lock, heading, tr("Everyone else, look away."), lift)


def consent(shell: Shell, lock: Lock, act: Act, text: str = _UNDOING) -> CurtainView:
    return CurtainView(shell, lock, tr("The Bio-Terrorist must agree"), tr(text), act)


class HisView(SecretView):
    table: PrivateTable
    lock: Lock

    def draw_curtain(self) -> None:
        self.shell.show_game()
        self.shell.open(curtain(self.shell, self.table, self.lock))


class PrivateView(HisView, GameView):
    table: PrivateTable
    bar = theme.SECRET_BAR

    def __init__(self, shell: Shell, table: PrivateTable, lock: Lock) -> None:
        GameView.__init__(self, shell, table)
        self.lock = lock
        self._was_awaited = False

    def build(self, box: Box) -> Surface:
        if self._was_awaited and not self.table.is_awaited:
            self.draw_curtain()
            return self.shell.views[-1].build(box)
        self._was_awaited = self.table.is_awaited
        return super().build(box)

    def tools(self) -> list[Tool]:
        shell = self.shell
        return [
            Tool(
                "phone",
                "cellphone",
                tr("Phone"),
                partial(shell.run, partial(pair, shell, self.lock, self.draw_curtain)),
            ),
            Tool(
                "log", "book-open-variant", tr("Log"), partial(shell.open, SecretLogView(shell, self.table, self.lock))
            ),
        ]

    def corner(self) -> Tool:
        return Tool("hide", "eye-off", "", self.draw_curtain)

    def on_player(self) -> None:
        self.shell.open(SecretLogView(self.shell, self.table, self.lock))


class SecretLogView(HisView):
    def __init__(self, shell: Shell, table: PrivateTable, lock: Lock) -> None:
        super().__init__(shell)
        self.table, self.lock = table, lock

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Your log"))
        key, body = body.inset(14, GAP).cut_bottom(26)
        page.text(tr(secret_log.KEY), key, 14, theme.MUTED)
        cells = [row for column in body.columns(2, 16) for row in column.rows(15, 0)]
        for cell, (head, written) in zip(cells, secret_log.rows(self.table.sight.moves)[-len(cells) :], strict=False):
            number, notes = cell.cut_left(46)
            page.text(head, number, 16, theme.SECRET, bold=True)
            page.text(written, notes, 16, least=10)
        return page
