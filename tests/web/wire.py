"""The real server on loopback, with bare WebSocket clients that keep every byte that they are sent.

A connection drops a message that a newer one overtakes, and jobs race with the hub. So that a run can be repeated,
the hub does one thing at a time, each client reads all that it was sent before the next, and jobs run in between.
"""

import os
import socket
from collections import deque
from datetime import UTC, datetime
from math import inf
from queue import SimpleQueue
from types import SimpleNamespace
from urllib.parse import urlsplit

import msgspec

from companion.demo.user import UNHURRIED, User
from companion.hub.hub import Hub
from companion.web import Where
from tests.firmware_bridge.rig import PATIENCE

_TEXT, _MASKED, _PONG = 0x81, 0x80, b'{"type":"Pong"}'


class Line(User):
    """One browser. `heard` has the frames as they came, but for the answers to the pings of `read_all`."""

    def __init__(self, wire, link, credential):
        super().__init__(wire.hub)
        self.wire, self.heard, self.stamp = wire, [], 0
        address = urlsplit(link)
        self._socket = socket.create_connection((address.hostname, address.port), PATIENCE)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._file = self._socket.makefile("rb")
        self._socket.sendall(
            f"GET /line HTTP/1.1\r\nHost: {address.netloc}\r\nOrigin: http://{address.netloc}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n".encode()
        )
        assert b" 101 " in self._file.readline()
        while self._file.readline().strip():
            pass
        wire.lines.append(self)
        self._say("Hello", credential=credential, code=address.fragment)
        wire.serve()
        self.client = wire.web.guests.screens[-1].client

    def _say(self, kind, **fields):
        data = msgspec.json.encode({"type": kind, "at": 0, **fields})
        size = bytes([_MASKED | len(data)]) if len(data) < 126 else bytes([_MASKED | 126, *len(data).to_bytes(2)])
        # A mask of zeros leaves the data as it is.
        self._socket.sendall(bytes([_TEXT]) + size + bytes(4) + data)

    def _read(self):
        head = self._file.read(2)
        extended = self._file.read({126: 2, 127: 8}.get(head[1], 0))
        return head + extended, self._file.read(int.from_bytes(extended) if extended else head[1])

    def read_all(self):
        self._say("Ping")
        while (frame := self._read())[1] != _PONG:
            self.heard.append(b"".join(frame))
            if frame[1].startswith(b'{"type":"Shown"'):
                self.stamp = msgspec.json.decode(frame[1], type=_Stamped).stamp

    def _give(self, kind, **fields):
        self.pause(UNHURRIED)
        self._say(kind, stamp=self.stamp, **fields)
        self.wire.serve()

    def tap(self, key):
        assert self.sees(key), f"There is no '{key}' on {self.scene().context}: {self.client.notice}"
        self._give("Pick", key=key)

    def tap_city(self, city):
        self._give("TapCity", city=city)

    def hold(self, city):
        self._give("HoldCity", city=city)

    def close(self):
        self._file.close()
        self._socket.close()


class _Stamped(msgspec.Struct):
    stamp: int


class Wire:
    def __init__(self, journal, referee, jobs):
        self.hub, self.lines, self._posted, self._jobs = Hub(journal, referee), [], SimpleQueue(), jobs
        self.hub.has_window, self.hub.post = False, self._posted.put
        self.web = self.hub.start_web(Where("127.0.0.1", 0))

    def join(self, seat, credential=None):
        return Line(self, self.web.invite(seat), credential or os.urandom(16).hex())

    def serve(self):
        """Wait for one message, and let the hub do all that follows from it."""
        self._do(self._posted.get(timeout=PATIENCE))
        while self._jobs or not self._posted.empty():
            self._do(self._jobs.popleft() if self._posted.empty() else self._posted.get())

    def _do(self, act):
        act()
        for line in self.lines:
            line.read_all()

    def close(self):
        for line in self.lines:
            line.close()
        self.hub.close()


def take_time_out(monkeypatch):
    """Make runs independent of the clock and of other threads. Return the queue that jobs now wait in."""
    jobs = deque()

    def thread(target, args=(), **_):
        return SimpleNamespace(start=lambda: jobs.append(lambda: target(*args)))

    class Today(datetime):
        @classmethod
        def now(cls, _zone=None):
            return cls(2020, 1, 1, tzinfo=UTC)

    monkeypatch.setattr("companion.table.page.Thread", thread)
    monkeypatch.setattr("companion.table.overlays.Thread", thread)
    monkeypatch.setattr("companion.record.journal.datetime", Today)
    monkeypatch.setattr("companion.web.connection.MESSAGES_AT_ONCE", inf)
    monkeypatch.setattr("companion.hub.remote_screen.LATEST_TAP_SECONDS", inf)
    return jobs
