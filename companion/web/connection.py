"""One browser's WebSocket. Whatever it is slow to take is replaced by newer news, so it holds nobody up."""

import asyncio
from contextlib import suppress
from math import inf
from threading import Lock
from time import monotonic

import msgspec
from aiohttp import WSMsgType, web

from companion.web.messages import FromBrowser, ToBrowser

LONGEST_MESSAGE = 4096
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 30, 90
_DECODER = msgspec.json.Decoder(FromBrowser)


class Connection:
    """`send`, `close` and `delay_of` may be called from any thread."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket, self._loop = socket, asyncio.get_running_loop()
        self.credential = ""
        """The hub sets it when it lets the browser in."""
        self.open = True
        self._unsent: dict[type, bytes] = {}
        """The latest message of each kind."""
        self._lock, self._due = Lock(), asyncio.Event()
        self._allowance, self._allowed_at = float(MESSAGES_AT_ONCE), monotonic()
        self._clock_difference = inf

    def send(self, message: ToBrowser) -> None:
        data = msgspec.json.encode(message)
        with self._lock:
            self._unsent[type(message)] = data
        self._wake_writer()

    def close(self) -> None:
        """Close it once its last messages have gone out."""
        self.open = False
        self._wake_writer()

    def delay_of(self, at: float) -> float:
        """How much longer a message has been on its way than the quickest one took."""
        return monotonic() - at - self._clock_difference

    def forget_clock(self) -> None:
        self._clock_difference = inf

    def _wake_writer(self) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._due.set)

    async def write(self) -> None:
        with suppress(ConnectionError):
            while self.open or self._unsent:
                await self._due.wait()
                self._due.clear()
                with self._lock:
                    unsent, self._unsent = self._unsent, {}
                for data in unsent.values():
                    await self._socket.send_frame(data, WSMsgType.TEXT)
            await self._socket.close()

    async def read(self) -> FromBrowser | None:
        """Return None if the browser has gone, or has sent something that is malformed, too long or too fast."""
        received = await self._socket.receive()
        if received.type is not WSMsgType.TEXT or not self._is_within_rate():
            return None
        try:
            message: FromBrowser = _DECODER.decode(received.data)
        except (msgspec.DecodeError, RecursionError):
            return None
        self._clock_difference = min(self._clock_difference, monotonic() - message.at)
        return message

    def _is_within_rate(self) -> bool:
        now = monotonic()
        self._allowance = min(MESSAGES_AT_ONCE, self._allowance + (now - self._allowed_at) * MESSAGES_A_SECOND) - 1
        self._allowed_at = now
        return self._allowance >= 0
