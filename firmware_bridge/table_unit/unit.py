"""The unit's side of the protocol, and its main loop."""

import select
import sys

from . import wire
from .button import Button
from .buzzer import Buzzer
from .clock import Stopwatch, pause
from .strip import LampStrip

NEXT_PIN, UNDO_PIN, STRIP_PIN, BUZZER_PIN = 14, 15, 16, 17
SAMPLE_MS = 2
RESEND_MS = 200
MAX_WAITING_PRESSES = 16


def _send(*words: object) -> None:
    sys.stdout.buffer.write(wire.frame(*words))


class Unit:
    def __init__(self) -> None:
        self._buttons = {"next": Button(NEXT_PIN), "undo": Button(UNDO_PIN)}
        self._strip = LampStrip(STRIP_PIN)
        self._buzzer = Buzzer(BUZZER_PIN)
        self._reader = wire.Reader()
        self._input = select.poll()
        self._input.register(sys.stdin, select.POLLIN)
        self._since_received, self._since_hello, self._since_press_sent = Stopwatch(), Stopwatch(), Stopwatch()
        self._set_link(wire.NO_LINK)

    def run(self) -> None:
        while True:
            self._receive()
            if self._link != wire.NO_LINK and self._since_received.passed(wire.SILENCE_MS):
                self._set_link(wire.NO_LINK)
            for name, button in self._buttons.items():
                if button.pressed():
                    self._queue_press(name)
            if self._since_press_sent.passed(RESEND_MS):
                self._send_press()
            if self._since_hello.passed(wire.HEARTBEAT_MS):
                self._send_hello()
            self._buzzer.step()
            pause(SAMPLE_MS)

    def _set_link(self, link: str) -> None:
        """Start a new link, and drop the waiting presses so that none is sent after a reconnect."""
        self._link = link
        self._presses: list[str] = []
        self._press_number = 1
        if link == wire.NO_LINK:
            self._strip.show_waiting()
        self._send_hello()

    def _send_hello(self) -> None:
        _send("hello", wire.VERSION, self._link)
        self._since_hello.restart()

    def _queue_press(self, name: str) -> None:
        if self._link == wire.NO_LINK or len(self._presses) == MAX_WAITING_PRESSES:
            self._buzzer.play("refusal")
            return
        self._presses.append(name)
        if len(self._presses) == 1:
            self._send_press()

    def _send_press(self) -> None:
        if self._presses:
            _send("press", self._link, self._press_number, self._presses[0])
        self._since_press_sent.restart()

    def _receive(self) -> None:
        # readline() would block on half a line, so read single bytes. The limit keeps a flood from stalling the loop.
        for _ in range(wire.MAX_FRAME_BYTES):
            if not self._input.poll(0):
                return
            for words in self._reader.feed(sys.stdin.buffer.read(1)):
                try:
                    self._handle_frame(words[0], words[1:])
                except (LookupError, TypeError, ValueError):
                    continue

    def _handle_frame(self, verb: str, arguments: list[str]) -> None:
        if verb == "link" and arguments[0] == wire.VERSION:
            if arguments[1] != self._link:
                self._set_link(arguments[1])
        elif self._link == wire.NO_LINK or arguments[0] != self._link:
            return
        elif verb == "lights":
            self._strip.show_game(*arguments[1:6])
        elif verb == "beep":
            self._buzzer.play(arguments[1])
        elif verb == "ack" and self._presses and int(arguments[1]) == self._press_number:
            self._presses.pop(0)
            self._press_number += 1
            self._send_press()
        self._since_received.restart()
