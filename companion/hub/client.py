"""One screen's connection to the hub: inputs come in, and scenes go out in that screen's language.

Pages are imported where they are opened, because a resumed game starts sooner without them.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext
from functools import partial
from itertools import takewhile
from math import inf
from time import monotonic
from typing import Protocol

from companion.record.storage_errors import StorageError
from companion.referee.lock import shared_viewer
from companion.referee.referee import Referee
from companion.rules import PLAYERS, TABLE, TERRORIST, Entry, Viewer
from companion.scene.scenes import Notice, Scene, Style
from companion.table.game_page import GamePage
from companion.table.host import Act, Host
from companion.table.lab.sequence_page import unchecked_card
from companion.table.page import Page, Result, Session, Topic
from companion.table.play.reordering import is_reordering
from companion.table.public import PublicTable, moved_on_elsewhere
from companion.table.table import Request, Table
from companion.table.table_page import TablePage
from companion.table.terrorist.private import PrivateTable
from companion.text import Declined, tr
from vision.codes import Scan

NOTICE_SECONDS = 8
REACTION_SECONDS = 0.5
"""A tap that comes this soon after another screen's move was meant for the game as it stood before."""


class ClientHost(Host, Protocol):
    """What a client needs of the hub beyond what its pages do."""

    clock: Callable[[], float]

    @property
    def clients(self) -> Sequence["Client"]: ...
    @property
    def attended(self) -> "Client": ...
    @property
    def dimmed(self) -> bool: ...
    def wake(self) -> bool: ...
    def typed(self, text: str) -> None: ...
    def on_beep(self, scan: Scan, client: "Client | None" = None) -> None: ...


class Client(Session):
    host: ClientHost

    def __init__(self, host: ClientHost, viewer: Viewer = PLAYERS, language: str = "", *, main: bool = False) -> None:
        """A client with no language follows the settings. The journal keeps only the main client's draft."""
        super().__init__(host, viewer)
        self.own_language, self._main = language, main
        self.on_change: Callable[[], None] = lambda: None
        self.lasting = ""
        """A notice that stays until the next input."""
        self._scene: Scene | None = None
        self._overtaken_at = -inf

    def others(self) -> list["Client"]:
        return [client for client in self.host.clients if client is not self]

    @property
    def own_table(self) -> Table | None:
        return self.private_table if self.viewer == TERRORIST else self.table

    # What a screen calls

    def scene(self) -> Scene:
        if not self._scene:
            with self.speaking():
                self._scene = self._readable_scene()
        return self._scene

    def touch(self) -> bool:
        """Note that a finger has come down. Return False if the touch only woke a dim screen."""
        self.touched = monotonic()
        return not self.host.wake()

    def pick(self, key: str) -> None:
        """A key that the present scene does not offer does nothing."""
        self.scene()
        if self._is_overtaken:
            self.say_overtaken()
        elif act := self.pages[-1].acts.get(key):
            with self.speaking():
                self.run(act)

    def tap_city(self, city: str) -> None:
        if self._is_overtaken:
            self.say_overtaken()
            return
        with self.speaking():
            self.pages[-1].on_city(city)

    @property
    def _is_overtaken(self) -> bool:
        return isinstance(self.pages[-1], GamePage) and self.host.clock() - self._overtaken_at < REACTION_SECONDS

    def say_overtaken(self) -> None:
        with self.speaking():
            self.tell(tr("The game moved on just before your tap, so the tap did nothing."), refused=True)

    def hold_city(self, city: str) -> None:
        """Show what is known of a city. No city ends that, on whichever page it began."""
        for page in self.pages[-1:] if city else self.pages:
            page.on_hold(city)
        self.refresh()

    def type(self, text: str) -> None:
        with self.speaking():
            if not self.pages[-1].on_typed(text):
                self.host.typed(text)

    def rescue(self, error: Exception) -> None:
        from companion.table.app import error_page

        with self.speaking():
            error_page.rescue(self, error)

    # What the hub and the pages call

    def refresh(self) -> None:
        self._scene = None
        self.on_change()

    def tick(self) -> None:
        with self.speaking():
            self.pages[-1].tick()
        if self.notice not in ("", self.lasting) and monotonic() - self.told_at > NOTICE_SECONDS:
            self.announce("")

    @property
    def unread_warning(self) -> str:
        return self.lasting if self.notice.startswith(self.lasting) else ""

    def warn(self, text: str) -> None:
        """Show a notice that stays until the next input."""
        self.lasting = text
        self.tell(text, refused=bool(text))

    def announce(self, text: str) -> None:
        """Tell something that nobody here has asked for. It does not push a lasting notice aside."""
        warning = self.unread_warning
        self.tell(f"{warning} {text}".strip(), refused=bool(warning))

    def start_afresh(self) -> None:
        if self.pages:
            self.show_game()
            self.pages[0].on_close()
        self.table = self.private_table = None
        self.pages = [self._sit_at(self.referee) if self.referee else self._new_game_page()]
        self.refresh()

    def _sit_at(self, referee: Referee) -> Page:
        if self.is_shared:
            self.viewer = shared_viewer(referee.lock, referee.state)
            if referee.state.terrorist:
                self.private_table = PrivateTable(referee)
            return TablePage(self, self._serve(PublicTable(referee, self.viewer, keeps_bookmark=self._main)))
        from companion.table.seats.seat_pages import SeatPage, TerroristSeatPage
        from companion.table.seats.seat_table import SeatTable

        if self.viewer == TERRORIST:
            self._serve(PublicTable(referee, TABLE, keeps_bookmark=False))
            self.private_table = PrivateTable(referee)
            return TerroristSeatPage(self, self.private_table)
        return SeatPage(self, self._serve(SeatTable(referee, self.viewer, keeps_bookmark=False)))

    def _serve(self, table: PublicTable) -> PublicTable:
        table.on_request = self._answer
        table.compute = partial(self._compute, table)
        table.with_consent = partial(self._with_consent, table)
        table.ask_for_card = partial(self._ask_for_card, table)
        table.is_reordered_elsewhere = lambda: any(each.table and is_reordering(each.table) for each in self.others())
        self.table = table
        return table

    def follow_seats(self) -> None:
        referee = self.referee
        if self.is_shared and referee and self.viewer != shared_viewer(referee.lock, referee.state):
            assert self.table
            begun, notice = (self.table.sight.bookmark, self.table.by_result.statement), self.notice
            kept = self.pages[1:]
            if not (kept and kept[0].is_apart_from_game):
                kept = list(takewhile(lambda page: page.outlasts_table, kept))
            del self.pages[1 : 1 + len(kept)]
            self.start_afresh()
            self.pages += kept
            self.table.take_up(*begun)
            self.tell(notice)

    def _shared_with_others(self, table: Table, act: Act) -> None:
        """The Bio-Terrorist's moves are left out, since the other tables must learn only what shows of them."""
        others = [(other, other.table) for other in self.others() if other.table]
        if not others or table is not self.table:
            act()
            return
        before = table.sight.moves
        with ExitStack() as stack:
            for other, watching in others:
                stack.enter_context(other.speaking())
                stack.enter_context(watching.watching(self.table))
            with self.speaking():
                act()
        if table.sight.moves is not before and table.sight.last is not before[-1]:
            for other, watching in others:
                other._overtaken_at = self.host.clock()
                if watching.notice or other.refused:
                    other.tell(watching.notice)
                other._close_lapsed_pages()

    def _close_lapsed_pages(self) -> None:
        if first := next((number for number, page in enumerate(self.pages) if page.lapses), 0):
            self._close_down_to(first)
            with self.speaking():
                self.tell(moved_on_elsewhere())

    def _ask_for_card(self, table: PublicTable, wish: Entry) -> None:
        from companion.table.seats.appeals import ask_for_card

        ask_for_card(self, table, wish)

    def new_game(self) -> None:
        self.show_game()
        if self.table:
            self.open(self._new_game_page())

    def _new_game_page(self) -> Page:
        from companion.table.setup.lineup import Lineup
        from companion.table.setup.new_game import NewGamePage

        table = self.table
        return NewGamePage(self, Lineup.like(table.sight.moves, table.sight.dealt) if table else None)

    def show_tour(self) -> None:
        from companion.table.setup.tour import TourPage

        self.show_game()
        self.open(TourPage(self))

    def show_help(self, topics: Sequence[Topic]) -> None:
        from companion.table.app.help import HelpPage

        self.open(HelpPage(self, topics))

    def _compute(self, table: PublicTable, job: Callable[[], Result], then: Callable[[Result], None]) -> None:
        self.work(job, lambda result: self.play(table, partial(then, result)), tr("Working…"))

    def _with_consent(self, table: PublicTable, why: str, act: Callable[[], None]) -> None:
        from companion.table.terrorist.consent import with_consent

        if not self.is_shared:
            raise Declined(tr("Only the shared screen can do that."))
        if self.host.lock and self.host.lock.has_pin:
            with_consent(self, partial(self.play, table, act), why)
        else:
            act()

    def _answer(self, request: Request) -> None:
        from companion.table.review.replay import ReplayPage
        from companion.table.review.timeline import turns
        from companion.table.setup.lineup import Lineup
        from companion.table.setup.starting import start
        from companion.table.teams.score_page import ScorePage
        from companion.table.terrorist.consent import with_consent
        from companion.table.terrorist.private_pages import pass_the_screen
        from companion.table.terrorist.reveal_page import reveal

        table = self.table
        assert table
        if request not in (Request.REPLAY, Request.SCORE) and not self.is_shared:
            raise Declined(tr("Only the shared screen can do that."))
        match request:
            case Request.REPLAY:
                self.open(ReplayPage(self, turns(table.sight.moves)))
            case Request.SCORE:
                self.open(ScorePage(self, table))
            case Request.SAME_AGAIN:
                start(self, Lineup.like(table.sight.moves, table.sight.dealt))
            case Request.CONSENT:
                with_consent(self, partial(self.act_on, table, table.undo_with_consent))
            case Request.PRIVATE:
                pass_the_screen(self)
            case Request.REVEAL:
                reveal(self)

    def _readable_scene(self) -> Scene:
        """A page whose saved games cannot be read is closed, with the reason as the notice."""
        try:
            return self._make_scene()
        except StorageError as error:
            if len(self.pages) == 1:
                raise
            self.back()
            self.tell(str(error), refused=True)
            return self._readable_scene()

    def _make_scene(self) -> Scene:
        for table in filter(None, (self.table, self.private_table)):
            table.reads_cards = self.host.devices.reads_cards
        self.pages[-1].before_showing()
        if self.table and len(self.pages) == 1:
            self._tell_remarks(self.table)
            if self.is_shared and (page := unchecked_card(self, self.table)):
                self.pages.append(page)
        if not self.is_shared:
            self._hear_appeals()
        page, settings = self.pages[-1], self.host.settings
        page.acts = {}
        name = type(page).__name__
        notice = Notice(self.notice, self.refused) if self.notice else None
        if page.warning:
            notice = Notice(page.warning, refused=True, stops_taps=True)
        dimmed = self._main and self.host.dimmed
        style = Style(settings.light, settings.large_text, settings.animations, dimmed, self.language)
        secret = page.secret or (self.viewer == TERRORIST and not page.shows_under_cover)
        with page.table.being_shown() if isinstance(page, GamePage) else nullcontext():
            return Scene(name, f"{name} {page.context()}", page.content(), notice, style, secret, page.photo_for())

    def _hear_appeals(self) -> None:
        from companion.table.seats.appeals import AnswerPage, appeal_to

        if not isinstance(self.pages[-1], AnswerPage) and (page := appeal_to(self)):
            self.pages.append(page)

    def _tell_remarks(self, table: PublicTable) -> None:
        """Everyone is told what was taken back, as soon as the screen is the table's."""
        if remarks := " ".join(table.untold_remarks()):
            self.notice, self.told_at = f"{remarks} {self.notice}".strip(), monotonic()
            if self is self.host.attended:
                self.host.devices.cue("refusal")
                self.host.devices.say(remarks)
