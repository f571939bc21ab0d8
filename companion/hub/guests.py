"""The browsers at the table. Each has a client, which outlives its connections, so a reload finds the same page."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from time import monotonic, time
from typing import TYPE_CHECKING, Protocol

from companion.hub.client import Client, ClientHost
from companion.hub.door import Door, seat_of
from companion.hub.half_made import HalfMade
from companion.hub.page_words import preferred, words
from companion.hub.remote_screen import RemoteScreen
from companion.record.guest_list import GuestList
from companion.record.storage_errors import StorageError
from companion.referee.lock import digest, phones
from companion.referee.referee import Referee
from companion.rules import Refusal, Viewer
from companion.rules.model.seats import BT
from companion.scene.scenes import Keepsake
from companion.table.play.game_over import verdict
from companion.table.terrorist.private import terrorists_verdict
from companion.text import N_, Declined, say, speaking, tr, who
from companion.web import messages

if TYPE_CHECKING:
    from companion.web.connection import Connection

MOST_CONNECTIONS, MOST_TABS = 24, 4
RESULT_SECONDS = 600
"""For this long after the table has left a finished game, a phone that slept through the end is told the result."""
PRESENT_SECONDS = 3 * 3600
"""A phone that was connected this recently keeps its seat in a new game."""
RELOAD_SECONDS = 5


class GuestHost(ClientHost, Protocol):
    main: Client

    def connect(self, viewer: Viewer, language: str) -> Client: ...
    def disconnect(self, client: Client) -> None: ...
    def attend(self, client: Client) -> None: ...
    def seats_changed(self) -> None: ...


class Guests:
    def __init__(self, hub: GuestHost, guest_list: GuestList) -> None:
        self._hub, self.door = hub, Door(hub.library, guest_list)
        self.screens: list[RemoteScreen] = []
        self._clients: dict[str, Client] = {}
        self._half_made: dict[str, HalfMade] = {}
        self._referee = hub.library.referee
        self._ended: Referee | None = None
        self._ended_at = 0.0
        self._untold: set[str] = set()
        """The phones of a finished game that have yet to be sent its result."""
        self._publishing = False

    # What the server calls

    def post(self, act: Callable[[], None]) -> None:
        self._hub.post(act)

    def words(self, languages: Sequence[str]) -> messages.Words:
        return words(preferred(languages) or self._hub.settings.language)

    def on_hello(self, connection: Connection, hello: messages.Hello) -> None:
        key, language = digest(hello.credential), preferred(hello.languages)
        known = self.door.guests.get(key)
        with speaking((known and known.language) or language or self._hub.settings.language):
            try:
                self._admit(hello, key, language)
            except (Refusal, StorageError) as error:
                connection.send(self._farewell(key, say(error) if isinstance(error, Refusal) else str(error)))
                connection.close()
                return
        connection.credential = hello.credential
        self.door.note_presence(key)
        self.screens.append(RemoteScreen(connection, key, self._client_for(key)))
        self._hub.changed()

    def on_input(self, connection: Connection, message: messages.Input) -> None:
        if screen := self._screen_of(connection):
            with self._serving(screen.client):
                screen.take(message, self._half_made[screen.key])
                screen.publish()
            self._publish_soon()

    def on_photo(self, connection: Connection, photo: bytes, moment: str) -> None:
        from companion.hub.photos import take_photo

        if screen := self._screen_of(connection):
            with self._serving(screen.client):
                screen.client.touch()
                take_photo(screen.client, photo, moment)

    def on_closed(self, connection: Connection) -> None:
        if screen := self._screen_of(connection):
            self._drop(screen)
            self._hub.changed()

    def _screen_of(self, connection: Connection) -> RemoteScreen | None:
        return next((screen for screen in self.screens if screen.connection is connection), None)

    def tabs_of(self, key: str) -> list[RemoteScreen]:
        """One browser's connections, the oldest first."""
        return [screen for screen in self.screens if screen.key == key]

    @contextmanager
    def _serving(self, client: Client) -> Iterator[None]:
        """An error of the app's own is reported on the screen that met it, and the others play on."""
        try:
            with client.speaking():
                yield
        except Exception as error:
            client.rescue(error)

    # Coming and going

    def _admit(self, hello: messages.Hello, key: str, language: str) -> None:
        door = self.door
        for screen in self.tabs_of(key)[: 1 - MOST_TABS]:
            self._drop(screen)
        if len(self.screens) >= MOST_CONNECTIONS:
            raise Declined(tr("Too many pages are open: the limit is {n}. Close one.", n=MOST_CONNECTIONS))
        if (seat := door.redeem(hello.code, key, language, self._away())) is not None:
            self._forget(key)
            self._announce(seat, door.guests[key].table, N_("{device} is connected."))
            self._hub.seats_changed()
            return
        door.recognize(hello.credential, language)
        if door.viewer_of(key):
            return
        if door.is_spent(hello.code):
            raise Declined(tr("This link has been used, and works only once. Get a new code at the table."))
        if hello.code:
            raise Declined(tr("This code is no longer shown. Get a new one at the table."))
        raise Declined(_no_place())

    def _away(self) -> list[str]:
        """The table screens that are not connected, the longest gone first."""
        away = (key for key in self.door.table_screens() if not self.tabs_of(key))
        return sorted(away, key=lambda key: self.door.guests[key].seen)

    def _farewell(self, key: str, why: str) -> messages.ShutOut:
        ended = self._ended
        if not (ended and (seat := seat_of(key, ended))) or self.door.viewer_of(key):
            return messages.ShutOut(tr("Not connected"), why)
        self._untold.discard(key)
        heading = terrorists_verdict(ended.state) if seat == BT else verdict(ended.state)
        return messages.ShutOut(heading, f"{say(ended.state.ending)} {why}")

    def _announce(self, seat: str, number: int, sentence: str) -> None:
        """Everyone is told, since a phone that comes or goes changes who can see a hand."""
        referee = self._hub.library.referee
        for client in self._hub.clients:
            with client.speaking():
                if seat and referee:
                    device = tr("{player}'s phone", player=who(referee.state, seat))
                else:
                    device = tr("Table screen {number}", number=number)
                client.announce(tr(sentence, device=device))

    def remove(self, key: str) -> None:
        seat, number = seat_of(key, self._hub.library.referee), self.door.table_screens().get(key, 0)
        if not (seat or number):
            return
        self.door.remove(key)
        self.follow()
        self._announce(seat, number, N_("{device} has been removed."))
        self._hub.seats_changed()

    def _drop(self, screen: RemoteScreen) -> None:
        self.screens.remove(screen)
        self.door.note_presence(screen.key)
        screen.connection.close()
        screen.client.hold_city("")

    def _forget(self, key: str) -> None:
        """Close a browser's connections and its client. If it still has a place, it comes back by itself."""
        for screen in self.tabs_of(key):
            self._drop(screen)
        self._half_made.pop(key, None)
        if client := self._clients.pop(key, None):
            client.key = ""
            if client is self._hub.main:
                client.show_game()
                if client.table:
                    client.table.close()
                    client.table.peeking = ""
            else:
                self._hub.disconnect(client)

    def follow(self) -> None:
        """Shut out whoever has lost their place, and give a new client to whoever has another."""
        referee, last = self._hub.library.referee, self._referee
        if referee is not last:
            self._referee = referee
            self.door.invitations = {code: seat for code, seat in self.door.invitations.items() if not seat}
            if last:
                self._leave_game(last)
        for key, client in list(self._clients.items()):
            viewer = self.door.viewer_of(key)
            if viewer and viewer.id == client.viewer.id:
                continue
            if not viewer:
                with client.speaking():
                    for screen in self.tabs_of(key):
                        screen.connection.send(self._farewell(key, _no_place()))
            self._forget(key)

    def _leave_game(self, last: Referee) -> None:
        recent = {key for key, guest in self.door.guests.items() if 0 <= time() - guest.seen < PRESENT_SECONDS}
        self.door.keep_seats(last, recent | {screen.key for screen in self.screens})
        if last.state.result:
            self._ended, self._ended_at, self._untold = last, monotonic(), set(phones(last.lock).values())

    @property
    def are_expected(self) -> bool:
        """Whether any browser may want to connect."""
        door, referee = self.door, self._hub.library.referee
        owes_result = self._untold and monotonic() - self._ended_at < RESULT_SECONDS
        return bool(door.invitations or door.table_screens() or (referee and phones(referee.lock)) or owes_result)

    # Clients

    def _client_for(self, key: str) -> Client:
        if key not in self._clients:
            client = self._clients[key] = self._new_client(key)
            client.key, client.on_change, client.download = key, self._publish_soon, partial(self._download, key)
            self._half_made[key] = HalfMade(client, self.door.guests[key], is_main=client is self._hub.main)
            with self._serving(client):
                self._half_made[key].take_up()
        return self._clients[key]

    def _new_client(self, key: str) -> Client:
        hub, viewer, stored = self._hub, self.door.viewer_of(key), self.door.guest_list.now
        assert viewer
        if not viewer.is_shared:
            return hub.connect(viewer, self.door.guests[key].language)
        if hub.has_window or hub.main.key:
            return hub.connect(viewer, "")
        if key != stored.main and stored.main in self.door.table_screens() and hub.main.table and hub.main.table.draft:
            # That draft waits for the screen that began it.
            client = hub.connect(viewer, "")
            client.warn(hub.main.unread_warning)
            return client
        stored.main = key
        self.door.guest_list.save()
        return hub.main

    def shows(self, client: Client) -> bool:
        is_in_the_window = self._hub.has_window and client is self._hub.main
        return is_in_the_window or any(screen.client is client for screen in self.screens)

    def give_out_devices(self) -> None:
        """With no window, the camera and the table unit go to a table screen that is there to show what they do."""
        hub, guest = self._hub, self.door.guests.get(self._hub.attended.key)
        if self.shows(hub.main):
            hub.attend(hub.main)
        elif not (self.shows(hub.attended) or (guest and 0 <= time() - guest.seen < RELOAD_SECONDS)):
            hub.attend(next((screen.client for screen in self.screens if screen.client.is_shared), hub.attended))

    def _download(self, key: str, name: str, keepsake: Keepsake) -> None:
        for screen in self.tabs_of(key)[-1:]:
            screen.connection.send(messages.Download(name, keepsake))

    def _keep(self, key: str, client: Client) -> None:
        """Note a browser's language and its half-made entry, for a restart."""
        if guest := self.door.guests.get(key):
            language, guest.language = guest.language, client.own_language or guest.language
            if self._half_made[key].note() or language != guest.language:
                self.door.guest_list.save()

    # Sending

    def _publish_soon(self) -> None:
        if not self._publishing:
            self._publishing = True
            self._hub.post(self._publish)

    def _publish(self) -> None:
        self._publishing = False
        for screen in self.screens[:]:
            with self._serving(screen.client):
                screen.publish()
        for key, client in self._clients.items():
            self._keep(key, client)

    def to_table_screens(self, message: messages.ToBrowser, *, only_attended: bool = False) -> None:
        for screen in self.screens:
            if screen.client is self._hub.attended or (screen.client.is_shared and not only_attended):
                screen.connection.send(message)


def _no_place() -> str:
    return tr("This device has no place in the open game. Get a code at the table, under Menu, Phones.")
