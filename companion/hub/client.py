"""One screen's connection to the hub: inputs come in, and scenes go out in that screen's language.

Pages are imported where they are opened, because a resumed game starts sooner without them.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import Protocol

from companion.record.storage_errors import StorageError
from companion.rules import PLAYERS, Viewer
from companion.scene.scenes import Notice, Scene, Style
from companion.table.host import Host
from companion.table.lab.sequence_page import unchecked_card
from companion.table.page import Page, Result, Session, Topic
from companion.table.public import PublicTable
from companion.table.table import Request
from companion.table.table_page import TablePage
from companion.table.terrorist.private import PrivateTable
from companion.text import Declined, speaking, tr

NOTICE_SECONDS = 8


class ClientHost(Host, Protocol):
    """What a client needs of the hub beyond what its pages do."""

    @property
    def dimmed(self) -> bool: ...
    def wake(self) -> bool: ...
    def typed(self, text: str) -> None: ...


class Client(Session):
    host: ClientHost

    def __init__(self, host: ClientHost, viewer: Viewer = PLAYERS, language: str = "", *, main: bool = False) -> None:
        """A client with no language follows the settings. Only the main client's draft survives a restart."""
        super().__init__(host, viewer)
        self._language, self._main = language, main
        self.on_change: Callable[[], None] = lambda: None
        self.lasting = ""
        """A notice that stays until the next input."""
        self._scene: Scene | None = None

    @property
    def language(self) -> str:
        return self._language or self.host.settings.language

    @contextmanager
    def speaking(self) -> Iterator[None]:
        with speaking(self.language):
            yield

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
        if act := self.pages[-1].acts.get(key):
            with self.speaking():
                self.run(act)

    def tap_city(self, city: str) -> None:
        with self.speaking():
            self.pages[-1].on_city(city)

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
            self.tell("")

    def start_afresh(self) -> None:
        if self.pages:
            self.show_game()
            self.pages[0].on_close()
        self.table = self.private_table = None
        if referee := self.referee:
            self.table = PublicTable(referee, self.viewer, keeps_bookmark=self._main)
            self.table.on_request = self._answer
            self.table.compute = partial(self._compute, self.table)
            self.table.with_consent = partial(self._with_consent, self.table)
            if referee.state.terrorist and self.is_shared:
                self.private_table = PrivateTable(referee)
        self.pages = [TablePage(self, self.table) if self.table else self._new_game_page()]
        self.refresh()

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
        page, settings = self.pages[-1], self.host.settings
        page.acts = {}
        name = type(page).__name__
        notice = Notice(self.notice, self.refused) if self.notice else None
        if page.warning:
            notice = Notice(page.warning, refused=True, stops_taps=True)
        dimmed = self._main and self.host.dimmed
        style = Style(settings.light, settings.large_text, settings.animations, dimmed, self.language)
        return Scene(name, f"{name} {page.context()}", page.content(), notice, style, page.secret)

    def _tell_remarks(self, table: PublicTable) -> None:
        """Everyone is told what was taken back, as soon as the screen is the table's."""
        if remarks := " ".join(table.untold_remarks()):
            self.notice, self.told_at = f"{remarks} {self.notice}".strip(), monotonic()
            if self._main:
                self.host.devices.cue("refusal")
                self.host.devices.say(remarks)
