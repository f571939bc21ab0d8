"""The table's screen in the Bio-Terrorist's hands: his controls and his log."""

from functools import partial

from msgspec.structs import replace

from companion.referee import pins
from companion.referee.lock import Lock
from companion.rules.model.seats import BT
from companion.rules.model.state import Power
from companion.scene.parts import Tiles
from companion.scene.pieces import Badge, Button, Buttons, Look, Tone
from companion.scene.scenes import Game, Sheet
from companion.table.app.lock_page import LockPage, SecretPage
from companion.table.game_page import GamePage
from companion.table.host import Act
from companion.table.page import Page, Session, Topic
from companion.table.prompt import Prompt
from companion.table.proposals import proposed
from companion.table.public import PublicTable
from companion.table.review.cards import CardsPage
from companion.table.seats.code_page import show_code
from companion.table.terrorist import secret_log
from companion.table.terrorist.private import PrivateTable
from companion.text import role_text, title, tr, who


def pass_the_screen(session: Session) -> None:
    table, lock = session.private_table, session.host.lock
    assert table and lock
    session.show_game()
    if not lock.has_pin:
        pins.check_handover(table.state, BT, awaited=table.is_awaited)
    session.open(_lock_page(session, table, lock))


def open_with_key(session: Session) -> None:
    table, lock = session.private_table, session.host.lock
    assert table and lock and session.table
    session.table.recent.mark_read()
    _open(session, table, lock)


def _open(session: Session, table: PrivateTable, lock: Lock) -> None:
    assert session.table
    session.open(PrivatePage(session, table, lock))
    session.table.on_start_awaited = table.start_as_planned
    session.play(table, table.take_screen)


def _lock_page(session: Session, table: PrivateTable, lock: Lock) -> Page:
    state = table.state
    heading = tr("For {player} only", player=who(state, BT)) if BT in state.names else tr("For the Bio-Terrorist only")
    unlock = partial(_open, session, table, lock)
    return LockPage(session, lock, heading, tr("Everyone else, look away."), unlock)


class PrivatePage(SecretPage, GamePage):
    table: PrivateTable

    def __init__(self, session: Session, table: PrivateTable, lock: Lock) -> None:
        GamePage.__init__(self, session, table)
        self.lock, self._was_awaited = lock, False

    def hide(self) -> None:
        self.session.show_game()
        if self._is_awaited:
            self.session.open(_lock_page(self.session, self.table, self.lock))
        elif not self.table.state.result:
            self.session.tell(tr("Hand the screen back."))

    @property
    def _is_awaited(self) -> bool:
        return self.table.is_awaited or (self.table.may_plan_start and not self.table.planned_start)

    def before_showing(self) -> None:
        if self._was_awaited and not self._is_awaited:
            self.hide()
        self._was_awaited = self._is_awaited

    def take_key(self) -> None:
        self.lock.set_key_card(True)
        self.session.tell(tr("Keep your role card with you: whoever shows it opens this screen."))

    def content(self) -> Game:
        prompt = self.table.prompt()
        if self.table.reads_cards and self.table.may_plan_start and not self.lock.has_key_card:
            prompt.detail = tr("First, to skip the PIN from now on, show the camera your role card.")
        return replace(self.game(prompt), proposed=proposed(self, self.table))

    def own_tools(self) -> Buttons:
        return (
            self.tool("phone", "cellphone", tr("Phone"), partial(show_code, self.session, BT, self.hide)),
            self.tool("log", "book-open-variant", tr("Log"), self._open_log),
            self.tool("cards", "cards", tr("Cards"), self.on_player),
        )

    def deck_of(self, prompt: Prompt) -> str:
        return "infection"

    def corner(self) -> Button:
        return self.tool("hide", "eye-off", "", self.hide)

    def on_player(self) -> None:
        assert self.session.table
        self.session.open(PublicCardsPage(self.session, self.session.table, self.hide))

    def _open_log(self) -> None:
        self.session.open(SecretLogPage(self.session, self.table, self.lock, self.hide))


class PublicCardsPage(SecretPage, CardsPage):
    """The players' Cards page. It counts as secret, since closing it shows the secret screen."""

    closes_for_cards = False

    def __init__(self, session: Session, table: PublicTable, on_idle: Act) -> None:
        CardsPage.__init__(self, session, table)
        self.on_idle = on_idle

    def hide(self) -> None:
        self.on_idle()

    def _explain(self, unit: type[Power], seat: str = "") -> None:
        self.session.show_help([Topic(unit.id, title(unit.id), role_text(unit, bool(self.table.state.lab)))])


def log_lines(table: PrivateTable) -> Tiles:
    badges = (Badge("incognito", Tone.SECRET),)
    lines = enumerate(secret_log.lines(table.sight.moves))
    return Tiles(
        tuple(Button(f"line:{number}", line, False, Look.LINE, badges=badges) for number, line in lines), from_end=True
    )


class SecretLogPage(SecretPage):
    def __init__(self, session: Session, table: PrivateTable, lock: Lock, on_idle: Act) -> None:
        super().__init__(session)
        self.table, self.lock, self.on_idle = table, lock, on_idle

    def hide(self) -> None:
        self.on_idle()

    def content(self) -> Sheet:
        log = log_lines(self.table)
        if not self.lock.has_key_card:
            note = tr("To skip the PIN, close this and show the camera your role card.")
            return self.sheet(tr("Your log"), log, note=note if self.table.reads_cards else "")
        only_pin = self.button("only-pin", tr("PIN only"), partial(self.lock.set_key_card, False))
        note = tr("Your role card opens this screen too.")
        return self.sheet(tr("Your log"), log, note=note, buttons=(only_pin,))
