"""Open one serial port, work out which device is on it, and notice when that is unplugged."""

import contextlib
import errno
from collections.abc import Callable

import serial

from firmware_bridge.device import Device, Kind, Problem
from firmware_bridge.lights import Lights
from firmware_bridge.link import Link
from firmware_bridge.scanner import SerialScanner
from firmware_bridge.table_unit import wire

BAUD = 9600
MAX_READ_BYTES = 4096

_PROBLEMS: dict[int, Problem] = {
    errno.ENOENT: "unplugged",
    errno.EACCES: "forbidden",
    errno.EAGAIN: "busy",
    errno.EBUSY: "busy",
}


def _problem_of(error: Exception) -> Problem:
    if number := getattr(error, "errno", None):
        return _PROBLEMS.get(number, "not serial")
    # On Windows, pyserial only quotes the system's error. A port that is in use is denied there.
    if "PermissionError(" in str(error):
        return "busy"
    return "unplugged" if "FileNotFoundError(" in str(error) else "not serial"


class Port:
    def __init__(self, name: str, on_press: Callable[[str], None]) -> None:
        self._name = name
        self._on_press = on_press
        self._serial: serial.Serial | None = None
        self._kind: Kind = "unknown"
        self._problem: Problem | None = None

    @property
    def device(self) -> Device:
        return Device(self._name, self._kind, self._problem)

    @property
    def is_open(self) -> bool:
        return self._serial is not None

    def open(self, may_be_scanner: bool) -> None:
        try:
            self._serial = serial.Serial(self._name, BAUD, timeout=0, write_timeout=0.5, exclusive=True)
        # Besides its own errors, pyserial lets termios.error and ValueError through.
        except Exception as error:
            self._problem = _problem_of(error)
            return
        self._kind, self._problem = "unknown", None
        self._link = Link(self._serial.write, self._on_press)
        self._scanner = SerialScanner() if may_be_scanner else None

    def close(self) -> None:
        port, self._serial = self._serial, None
        if port is None:
            return
        # Closing would otherwise wait half a minute for a hung device to take what was written.
        with contextlib.suppress(Exception):
            port.reset_output_buffer()
        with contextlib.suppress(OSError):
            port.close()
        self._problem = "unplugged"

    def exchange(self, lights: Lights, beeps: list[str], now: float) -> list[str]:
        """Read what has arrived, send what is due, and return the scans."""
        if self._serial is None:
            return []
        try:
            data = self._serial.read(MAX_READ_BYTES)
            self._link.receive(data, now)
            self._link.show(lights, now)
            for kind in beeps:
                self._link.beep(kind)
        except OSError:
            self.close()
            return []
        if self._link.version is not None or self._kind == "table unit":
            self._update_unit_status()
            return []
        scans = self._scanner.feed(data, now) if self._scanner else []
        if scans:
            self._kind = "scanner"
        return scans

    def _update_unit_status(self) -> None:
        if self._link.established:
            self._kind, self._problem = "table unit", None
        elif self._link.version is None:
            self._problem = "silent"
        elif self._link.version != wire.VERSION:
            self._kind, self._problem = "table unit", "other version"
