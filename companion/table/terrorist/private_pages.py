"""The table's screen in the Bio-Terrorist's hands: his controls and his log."""

from functools import partial

from companion.referee import pins
from companion.referee.lock import Lock
from companion.rules.model.seats import BT
from companion.scene.parts import Step, Steps, Text, Weight
from companion.scene.pieces import Button, Buttons, Tone
from companion.scene.scenes import Sheet
from companion.table.app.curtain import CurtainPage, SecretPage
from companion.table.game_page import GamePage
from companion.table.host import Act
from companion.table.page import Page, Session
from companion.table.terrorist import secret_log
from companion.table.terrorist.pairing import pair
from companion.table.terrorist.private import PrivateTable
from companion.text import tr, who


def pass_the_screen(session: Session) -> None:
    table, lock = session.secret_table, session.host.lock
    assert table and lock
    session.show_game()
    if not lock.has_pin:
        pins.check_handover(table.state, BT, awaited=table.is_awaited)
    session.open(_curtain(session, table, lock))


def _curtain(session: Session, table: PrivateTable, lock: Lock) -> Page:
    state = table.state
    heading = tr("For {player} only", player=who(state, BT)) if BT in state.names else tr("For the Bio-Terrorist only")
    lift = partial(session.open, PrivatePage(session, table, lock))
    return CurtainPage(session, lock, heading, tr("Everyone else, look away."), lift)


class PrivatePage(SecretPage, GamePage):
    table: PrivateTable

    def __init__(self, session: Session, table: PrivateTable, lock: Lock) -> None:
        GamePage.__init__(self, session, table)
        self.lock, self._was_awaited = lock, False

    def draw_curtain(self) -> None:
        self.session.show_game()
        self.session.open(_curtain(self.session, self.table, self.lock))

    def before_showing(self) -> None:
        if self._was_awaited and not self.table.is_awaited:
            self.draw_curtain()
        self._was_awaited = self.table.is_awaited

    def own_tools(self) -> Buttons:
        return (
            self.tool("phone", "cellphone", tr("Phone"), partial(pair, self.session, self.lock, self.draw_curtain)),
            self.tool("log", "book-open-variant", tr("Log"), self.on_player),
        )

    def corner(self) -> Button:
        return self.tool("hide", "eye-off", "", self.draw_curtain)

    def on_player(self) -> None:
        self.session.open(SecretLogPage(self.session, self.table, self.draw_curtain))


class SecretLogPage(SecretPage):
    def __init__(self, session: Session, table: PrivateTable, on_idle: Act) -> None:
        super().__init__(session)
        self.table, self.on_idle = table, on_idle

    def draw_curtain(self) -> None:
        self.on_idle()

    def content(self) -> Sheet:
        lines = (Step(notes, Tone.SECRET, mark=head) for head, notes in secret_log.rows(self.table.sight.moves))
        return self.sheet(
            tr("Your log"), Steps(tuple(lines)), Text(tr(secret_log.KEY), Weight.NOTE, Tone.MUTED, centered=False)
        )
