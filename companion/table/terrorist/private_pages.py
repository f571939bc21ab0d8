"""The table's screen in the Bio-Terrorist's hands: his controls and his log."""

from functools import partial

from companion.referee import pins
from companion.referee.lock import Lock
from companion.rules.model.seats import BT
from companion.scene.parts import Step, Steps, Text, Weight
from companion.scene.pieces import Button, Buttons, Tone
from companion.scene.scenes import Sheet
from companion.table.app.lock_page import LockPage, SecretPage
from companion.table.game_page import GamePage
from companion.table.host import Act
from companion.table.page import Page, Session
from companion.table.terrorist import secret_log
from companion.table.terrorist.pairing import pair
from companion.table.terrorist.private import PrivateTable
from companion.text import tr, who


def pass_the_screen(session: Session) -> None:
    table, lock = session.private_table, session.host.lock
    assert table and lock
    session.show_game()
    if not lock.has_pin:
        pins.check_handover(table.state, BT, awaited=table.is_awaited)
    session.open(_lock_page(session, table, lock))


def _lock_page(session: Session, table: PrivateTable, lock: Lock) -> Page:
    state = table.state
    heading = tr("For {player} only", player=who(state, BT)) if BT in state.names else tr("For the Bio-Terrorist only")
    unlock = partial(session.open, PrivatePage(session, table, lock))
    return LockPage(session, lock, heading, tr("Everyone else, look away."), unlock)


class PrivatePage(SecretPage, GamePage):
    table: PrivateTable

    def __init__(self, session: Session, table: PrivateTable, lock: Lock) -> None:
        GamePage.__init__(self, session, table)
        self.lock, self._was_awaited = lock, False

    def hide(self) -> None:
        self.session.show_game()
        self.session.open(_lock_page(self.session, self.table, self.lock))

    def before_showing(self) -> None:
        if self._was_awaited and not self.table.is_awaited:
            self.hide()
        self._was_awaited = self.table.is_awaited

    def own_tools(self) -> Buttons:
        return (
            self.tool("phone", "cellphone", tr("Phone"), partial(pair, self.session, self.lock, self.hide)),
            self.tool("log", "book-open-variant", tr("Log"), self.on_player),
        )

    def corner(self) -> Button:
        return self.tool("hide", "eye-off", "", self.hide)

    def on_player(self) -> None:
        self.session.open(SecretLogPage(self.session, self.table, self.hide))


class SecretLogPage(SecretPage):
    def __init__(self, session: Session, table: PrivateTable, on_idle: Act) -> None:
        super().__init__(session)
        self.table, self.on_idle = table, on_idle

    def hide(self) -> None:
        self.on_idle()

    def content(self) -> Sheet:
        lines = (Step(notes, Tone.SECRET, mark=head) for head, notes in secret_log.rows(self.table.sight.moves))
        return self.sheet(
            tr("Your log"), Steps(tuple(lines)), Text(tr(secret_log.KEY), Weight.NOTE, Tone.MUTED, centered=False)
        )
