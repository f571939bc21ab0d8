"""The hub owns the open game, its clients and its devices. All that changes them runs on one thread."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic
from typing import TYPE_CHECKING, Any

from companion.hub import scans
from companion.hub.client import Client
from companion.hub.devices import Devices
from companion.record.journal import Journal
from companion.record.settings import Settings, SettingsFile
from companion.referee.library import Library
from companion.referee.lock import Lock
from companion.referee.referee import Referee
from companion.referee.saved import open_games
from companion.rules import PLAYERS, Viewer
from companion.table.host import Act
from companion.table.learning.tutor import Tutor
from companion.text import speaking, tr
from companion.web import Where
from kiosk import watchdog
from kiosk.backlight import Dimmer
from vision.codes import Scan
from vision.in_view import InView
from vision.learned.store import Store

if TYPE_CHECKING:
    from companion.hub.web_service import WebService

DEVICE_SECONDS = 0.25
LIBRARY_SECONDS = 5
DOUBLE_PRESS = 0.5


class Hub:
    """Whoever runs it calls `pump` after each `on_post`, and `tick` several times a second."""

    def __init__(
        self,
        journal: Journal,
        referee: Referee | None,
        warning: str = "",
        settings: SettingsFile | None = None,
        learned: Store | None = None,
    ) -> None:
        self.settings_file = settings or SettingsFile(None)
        self.learned = learned or Store()
        self.library, self.devices = Library(journal, referee), Devices(self)
        self.lock: Lock | None = None
        self.has_window = True
        self.guest_list: Path | None = None
        self._tutor: Tutor | None = None
        self.dimmer: Dimmer | None = None
        self.clock: Callable[[], float] = monotonic
        self.on_post: Callable[[], None] = lambda: None
        """Any thread calls this after it has posted something."""
        self.on_stop: Callable[[], None] = lambda: None
        self._inbox: SimpleQueue[Act] = SimpleQueue()
        self._devices_due, self._library_due = 0.0, monotonic() + LIBRARY_SECONDS
        self._pressed = -DOUBLE_PRESS
        self.main = Client(self, main=True)
        """The window's client, or with no window the first table screen's. The journal keeps its draft."""
        self.attended = self.main
        """The screen that the camera and the table unit serve."""
        self._in_view = InView(0)
        self.clients = [self.main]
        self.game_opened()
        self.main.warn(warning)

    @classmethod
    def open(cls, games: Path) -> Hub:
        """Take up the stored games and settings. A first run begins with the tour."""
        settings = SettingsFile(games.with_name("settings.json"))
        with speaking(settings.now.language):
            journal, referee, warning = open_games(games)
        hub = cls(journal, referee, f"{warning} {settings.warning}".strip(), settings, Store.beside(games))
        if not journal.leaves_files_alone:
            hub.guest_list = games.with_name("guests.json")
        if not (referee or settings.now.toured or hub.main.notice):
            hub.main.show_tour()
        return hub

    def connect(self, viewer: Viewer = PLAYERS, language: str = "") -> Client:
        client = Client(self, viewer, language)
        with client.speaking():
            client.start_afresh()
        self.clients.append(client)
        return client

    def disconnect(self, client: Client) -> None:
        self.clients.remove(client)
        if client is self.attended:
            self.attend(self.main)
        client.show_game()
        client.pages[0].on_close()

    def attend(self, client: Client) -> None:
        """Give the devices to another screen. The cards that already lie under the camera do not count again."""
        if client is not self.attended:
            self.attended = client
            client.cards.forget(self._in_view)
            self._call_tutor()

    def start_web(self, where: Where) -> WebService:
        from companion.hub.web_service import WebService

        web = self.devices.web = WebService(self, where, self.guest_list)
        self.changed()
        return web

    def stop(self) -> None:
        self.on_stop()

    def close(self) -> None:
        for client in self.clients:
            client.pages[0].on_close()
        self.devices.stop()
        self.settings_file.retry_save()
        self.library.close()

    # Settings and the open game

    @property
    def settings(self) -> Settings:
        return self.settings_file.now

    def change(self, **settings: Any) -> None:
        language = self.settings.language
        try:
            self.settings_file.change(**settings)
        finally:
            if self.settings.language != language:
                for client in self.clients:
                    if not client.own_language:
                        client.drop_worded_questions()
            self.changed()

    def game_opened(self) -> None:
        """Reset every client after the library has opened another game, or closed the last one."""
        referee = self.library.referee
        self.lock = Lock(referee) if referee and referee.state.terrorist else None
        if self.devices.web:
            self.devices.web.guests.follow()
        for client in self.clients:
            with client.speaking():
                client.start_afresh()
        self._call_tutor()
        self.changed()

    def seats_changed(self) -> None:
        """A phone that takes or leaves a hidden hand changes what the shared screens may know."""
        table = self.attended.table
        for client in self.clients:
            with client.speaking():
                client.follow_seats()
        if self.attended.table is not table:
            self._call_tutor()
        self.changed()

    def _call_tutor(self) -> None:
        self._tutor, client = None, self.attended
        if (referee := self.library.referee) and client.table:
            self._tutor = Tutor(self.learned, referee, client.table, client.cards, lambda: self.clock())

    def changed(self) -> None:
        """Bring the screens, the voice, the lamps and the browsers up to date."""
        for client in self.clients:
            client.refresh()
        table = self.main.table
        with self.main.speaking():
            self._learn()
            if table:
                self.devices.say(table.news())
            self.devices.show(table.state if table else None)
            if self.devices.web:
                self.devices.web.follow()

    def _learn(self) -> None:
        try:
            if self._tutor:
                self._tutor.follow()
        except OSError as error:
            self.attended.add_notice(tr("The learned cards cannot be changed: {reason}.", reason=error.strerror))

    # The loop

    def post(self, act: Act) -> None:
        """Queue a call for the hub's thread. This is the only method that other threads may call."""
        self._inbox.put(act)
        self.on_post()

    def pump(self) -> None:
        while True:
            try:
                act = self._inbox.get_nowait()
            except Empty:
                return
            with self.main.speaking():
                act()

    def tick(self) -> None:
        now = monotonic()
        for client in self.clients[:]:
            client.tick()
        with self.main.speaking():
            if now >= self._devices_due:
                self._devices_due = now + DEVICE_SECONDS
                self._tend_devices(now)
            if now >= self._library_due:
                self._library_due = now + LIBRARY_SECONDS
                self.tend_files()

    def _tend_devices(self, now: float) -> None:
        watchdog.beat()
        self.devices.typed("")
        if web := self.devices.web:
            web.follow()
            if preview := self.devices.preview():
                web.show_camera(preview)
        if self.dimmer and not self.dimmer.dimmed:
            self.dimmer.tick(now)
            if self.dimmed:
                self.main.refresh()

    def tend_files(self) -> None:
        """Save what could not be saved before, and keep the backups up to date."""
        self.settings_file.retry_save()
        if notice := self.library.tick():
            self.attended.add_notice(notice)

    # The devices' inputs

    @property
    def dimmed(self) -> bool:
        return bool(self.dimmer and self.dimmer.dimmed)

    def wake(self) -> bool:
        """Note that someone is there. Return True if the screen was dim."""
        woken = bool(self.dimmer and self.dimmer.wake(monotonic()))
        if woken:
            self.main.refresh()
        return woken

    def typed(self, text: str) -> None:
        self.devices.typed(text)

    def tell(self, text: str) -> None:
        self.attended.announce(text)

    def on_beep(self, scan: Scan, client: Client | None = None) -> None:
        if self._tutor:
            self._tutor.overlook()
        self.devices.has_scanner = True
        scans.beep(client or self.attended, scan)

    def on_cards(self, view: InView) -> None:
        client, self._in_view = self.attended, view
        # A card that is about to count says so first, which needs a screen.
        if (web := self.devices.web) and not web.guests.shows(client):
            client.cards.forget(view)
            return
        if self._tutor:
            self._tutor.see(view, in_play=len(client.pages) == 1)
        scans.look(client, view)

    def on_press(self, button: str) -> None:
        """Handle a button of the table unit. If another page is open, the press only brings the game back."""
        client, now = self.attended, self.clock()
        self.wake()
        if button == "next":
            # Next means something else after every press, so a second one at once is an accident.
            if 0 <= now - self._pressed < DOUBLE_PRESS:
                return
            self._pressed = now
        if len(client.pages) > 1:
            client.show_game()
        elif table := client.table:
            client.act_on(table, table.undo if button == "undo" else table.press_next)
