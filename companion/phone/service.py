"""Keeps the server running for as long as the game at the table needs it, and no longer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from companion.phone import DEFAULT_PORT, EVERYWHERE
from companion.phone.desk import Desk
from companion.rules import Refusal
from companion.rules.language import tr

if TYPE_CHECKING:
    from companion.phone.server import Line, Server


@dataclass(frozen=True)
class Where:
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
    ) -> None:
        self._where, self._post, self._on_move, self._tell = where, post, on_move, tell
        self._desk: Desk | None = None
        self._server: Server | None = None
        self._problem = ""

    def follow(self, desk: Desk | None) -> None:
        """Call after every change, with the present game's desk if it has a Bio-Terrorist."""
        if desk is not self._desk:
            self.stop()
            self._desk, self._problem = desk, ""
        if desk:
            desk.publish()
        if not desk or desk.table.state.result:
            self.stop()
        elif not self._server and not self._problem:
            self._start()

    def tick(self) -> None:
        """Called several times a second."""
        self.follow(self._desk)

    def _start(self) -> None:
        from companion.phone.server import Server

        where = self._where
        try:
            self._server = Server(where.host, where.port, where.name, self._post, self._hear)
        except OSError as error:
            self._problem = str(error)

    def _hear(self, line: Line, message: dict[str, Any]) -> None:
        if self._desk and self._server:
            self._desk.hear(line, message)
            self._on_move()

    def link(self) -> str:
        """The page's address, or a refusal that says why there is none."""
        from companion.phone.address import for_phones

        if not self._server:
            self._start()
        if not self._server:
            raise Refusal(self._problem)
        address = self._where.name or for_phones(self._where.host)
        if not address:
            raise Refusal(
                tr("This computer is on no network. Join the phone's Wi-Fi, or use the hotspot under Devices.")
            )
        return f"http://{address}:{self._server.port}/"

    def stop(self) -> None:
        if self._server:
            self._server.stop()
            self._server = None
