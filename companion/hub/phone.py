"""What the phone may do, on the game's thread: pair, identify itself, and tap."""

from __future__ import annotations

import json
from hashlib import sha256
from time import monotonic
from typing import TYPE_CHECKING, Any

from companion.record.storage_errors import StorageError
from companion.referee.lock import Lock
from companion.rules.model.cities import CITIES
from companion.table.terrorist.phone_view import payload
from companion.table.terrorist.private import PrivateTable

if TYPE_CHECKING:
    from companion.web.server import Connection


LATEST_TAP_SECONDS = 2


def _clock() -> dict[str, str]:
    """The page dates its taps by this clock."""
    return {"clock": str(monotonic())}


def _is_late(tap: dict[str, str]) -> bool:
    """A network that stalls delivers a tap when it recovers, by which time the player has given up on it."""
    try:
        return "at" in tap and monotonic() - float(tap["at"]) > LATEST_TAP_SECONDS
    except ValueError:
        return True


class PhoneRequests:
    def __init__(self, table: PrivateTable, lock: Lock) -> None:
        self.table, self.lock = table, lock
        self._connections: list[Connection] = []
        self._revision = ""
        self._result_seen = ""
        """The revision of the last result that the page has confirmed."""

    @property
    def owes_result(self) -> bool:
        return (
            bool(self.table.state.result) and self.lock.has_phone and self._result_seen != self._current()["revision"]
        )

    def credential_in(self, greeting: dict[str, str]) -> str:
        """A phone brings one credential for each game that it was paired with. Return this game's, or ""."""
        return next(filter(self.lock.admits, greeting.get("credential", "").split()), "")

    def _current(self) -> dict[str, Any]:
        view = payload(self.table)
        # The revision is a hash of the view, so that it holds over a restart of the app.
        return {"view": view, "revision": sha256(json.dumps(view).encode()).hexdigest()[:16]}

    def hear(self, connection: Connection, message: dict[str, str]) -> None:
        if not connection.credential:
            self._greet(connection, message)
        elif "revision" not in message:
            self._result_seen = message.get("seen", self._result_seen)
            connection.send(_clock())
        elif self.lock.admits(connection.credential):
            # A tap names the view that it was made on, so one that is sent twice does nothing.
            if _is_late(message):
                connection.send({"late": "yes"})
            elif message["revision"] == self._current()["revision"]:
                self._act(message)
            self.publish(answering=connection)

    def _greet(self, connection: Connection, message: dict[str, str]) -> None:
        credential = self.credential_in(message)
        try:
            paired = self.lock.pair(message.get("token", ""))
        except StorageError:
            paired = None
        if paired:
            credential = paired
            connection.send({"credential": credential})
        if credential:
            self.publish()
            connection.credential = credential
            self._connections.append(connection)
            current = self._current()
            self._revision = current["revision"]
            connection.send(current | _clock())
        else:
            connection.send({"denied": "yes"})
            connection.close()

    def _act(self, message: dict[str, str]) -> None:
        table, key = self.table, message.get("key", "")
        if message.get("city") in CITIES:
            table.tap_city(message["city"])
        elif key == "undo":
            table.undo()
        elif key == "redo":
            table.redo()
        elif act := next((choice.act for choice in table.prompt().choices() if choice.key == key), None):
            table.do(act)

    def disconnect(self) -> None:
        """Close the connections when another game is opened. The phone stays paired with this game."""
        for connection in self._connections:
            connection.close()
        self._connections = []

    def publish(self, answering: Connection | None = None) -> None:
        """Shut out a phone that is no longer the paired one, and send the other whatever has changed."""
        for connection in self._connections:
            if not self.lock.admits(connection.credential):
                connection.send({"denied": "yes"})
                connection.close()
        self._connections = [connection for connection in self._connections if connection.open]
        current = self._current() if self._connections else {"revision": ""}
        for connection in self._connections:
            if connection is answering or current["revision"] != self._revision:
                connection.send(current | _clock())
        self._revision = current["revision"]
