"""The app's side of the table unit's protocol. It has no clock and does no I/O of its own."""

import secrets
from collections.abc import Callable

from firmware_bridge.lights import Lights, frame_arguments
from firmware_bridge.table_unit import wire

BUTTONS = ("next", "undo")


class Link:
    """A link sends nothing until the other end has sent a table unit's `hello`."""

    def __init__(self, send: Callable[[bytes], object], on_press: Callable[[str], None]) -> None:
        self._send = send
        self._on_press = on_press
        self._reader = wire.Reader()
        self._received_at = self._shown_at = 0.0
        self.version: str | None = None
        """The unit's protocol version, for as long as its heartbeat goes on."""
        self._reset()

    def _reset(self) -> None:
        self.established = False
        self._name = secrets.token_hex(4)
        self._last_press = 0
        self._shown: Lights | None = None

    def receive(self, data: bytes, now: float) -> None:
        for words in self._reader.feed(data):
            match words:
                case ["hello", version, *details]:
                    self._received_at = now
                    self._handle_hello(version, details[:1] == [self._name])
                case ["press", self._name, number, button, *_] if number.isdecimal():
                    self._received_at = now
                    self._handle_press(int(number), button)
        if self.version is not None and now - self._received_at > wire.SILENCE_MS / 1000:
            self.version = None
            self._reset()

    def show(self, lights: Lights, now: float) -> None:
        """Send the lights if they have changed or a heartbeat is due. So the next frame repairs a damaged one."""
        if self.established and (lights != self._shown or now - self._shown_at >= wire.HEARTBEAT_MS / 1000):
            self._send(wire.frame("lights", self._name, *frame_arguments(lights)))
            self._shown, self._shown_at = lights, now

    def beep(self, kind: str) -> None:
        if self.established:
            self._send(wire.frame("beep", self._name, kind))

    def _handle_hello(self, version: str, has_our_link_name: bool) -> None:
        self.version = version
        if has_our_link_name:
            self.established = True
            return
        if self.established:
            self._reset()
        if version == wire.VERSION:
            self._send(wire.frame("link", wire.VERSION, self._name))

    def _handle_press(self, number: int, button: str) -> None:
        self.established = True
        if number > self._last_press:
            self._last_press = number
            if button in BUTTONS:
                self._on_press(button)
        self._send(wire.frame("ack", self._name, number))
