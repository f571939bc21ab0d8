"""The phone's server runs while someone is pairing or a paired phone needs it, and no longer."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from companion.hub.phone import PhoneRequests
from companion.table.terrorist.phone_view import page_texts
from companion.text import Declined, speaking, tr
from companion.web import DEFAULT_PORT, EVERYWHERE

if TYPE_CHECKING:
    from companion.web.server import Connection, Server

RESULT_SECONDS = 600


class Where(Struct, frozen=True):
    host: str = EVERYWHERE
    port: int = DEFAULT_PORT
    name: str = ""
    """What the pairing link calls this computer, in place of its address."""


class PhoneService:
    def __init__(
        self,
        where: Where,
        post: Callable[[Callable[[], None]], None],
        on_move: Callable[[], None],
        tell: Callable[[str], None],
        language: Callable[[], str],
    ) -> None:
        self._language = language
        self._where, self._post, self._on_move, self._tell = where, post, on_move, tell
        self._requests: PhoneRequests | None = None
        self._server: Server | None = None
        self._ended: PhoneRequests | None = None
        """A game that the table has left before its phone, which may be asleep, has shown the result."""
        self._ended_at = 0.0
        self._pairing = False
        self._problem = ""
        self._told = False
        """Whether the table has been told that the paired phone cannot connect."""

    def follow(self, requests: PhoneRequests | None) -> None:
        """The hub calls this after every change. `requests` is None unless the game has a Bio-Terrorist."""
        if requests is not self._requests:
            if self._requests:
                self._requests.disconnect()
                if self._requests.owes_result:
                    self._ended, self._ended_at = self._requests, monotonic()
            self._requests, self._pairing, self._told = requests, False, False
        if self._ended and (not self._ended.owes_result or monotonic() - self._ended_at > RESULT_SECONDS):
            self._ended.disconnect()
            self._ended = None
        if requests:
            requests.publish()
        if not (self._pairing or self._ended or (requests and requests.lock.has_phone)):
            self.stop()
        elif not self._server:
            self._start()
            if not self._pairing:
                self._report()

    def tick(self) -> None:
        """The hub calls this several times a second, so a busy port is tried again."""
        self.follow(self._requests)

    def _start(self) -> None:
        from companion.web.server import Server

        where = self._where
        try:
            self._server = Server(where.host, where.port, where.name, self._post, self._hear, self._texts)
        except OSError as error:
            self._problem = tr("{problem} The app keeps trying.", problem=error)

    def _texts(self) -> dict[str, str]:
        with speaking(self._language()):
            return page_texts()

    def _report(self) -> None:
        told, self._told = self._told, not self._server
        if self._server and told:
            self._tell(tr("The phone page is working again."))
        elif not self._server and not told:
            self._tell(self._problem)

    def _hear(self, connection: Connection, message: dict[str, Any]) -> None:
        requests = self._requests
        if self._ended and self._is_for_ended_game(self._ended, connection, message):
            if "revision" not in message:
                self._ended.hear(connection, message)
        elif not requests:
            connection.close()
        elif self._server and connection.open:
            requests.hear(connection, message)
            if "revision" in message:
                self._on_move()

    def _is_for_ended_game(self, ended: PhoneRequests, connection: Connection, message: dict[str, str]) -> bool:
        shown = {"credential": connection.credential} if connection.credential else message
        wants_open_game = shown.get("token") or (self._requests and self._requests.credential_in(shown))
        return not wants_open_game and bool(ended.credential_in(shown))

    def link(self) -> str:
        """Listen until `end_pairing`. Return the page's address, or raise a refusal that says why there is none."""
        from companion.web.address import for_phones

        self._pairing = True
        if not self._server:
            self._start()
        if not self._server:
            raise Declined(self._problem)
        address = self._where.name or for_phones(self._where.host)
        if not address:
            raise Declined(
                tr("This computer is on no network. Join the phone's Wi-Fi, or use the hotspot under Devices.")
            )
        return f"http://{address}:{self._server.port}/"

    def end_pairing(self) -> None:
        self._pairing = False
        self.tick()

    def stop(self) -> None:
        if self._server:
            self._server.stop()
            self._server = None
