"""Devices on ptys, for any test that needs a table unit or a scanner.

with TableUnit(tmp_path) as unit:
    ...  # give unit.port to the bridge or the app
    unit.wait_until_linked()
    unit.press("undo")
    until(lambda: unit.lamps().outbreaks == 1)

A test with a Kivy app passes its own `idle` to `until` and `wait_until_linked`, to keep the app running.
"""

import contextlib
import json
import os
import select
import socket
import subprocess
import threading
import time
import tty
from dataclasses import dataclass
from pathlib import Path

from firmware_bridge.flash import lay_out
from tools.programs import need, path_of

BOARD = Path(__file__).with_name("board")
# These pins are those of the manual's wiring diagram.
BUTTON_PINS = {"next": 14, "undo": 15}
STRIP, BUZZER = "strip-16", "pwm-17"
# Only a failing test waits this long.
PATIENCE = 60


def until(condition, idle=lambda: time.sleep(0.005)):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        idle()
    return result


class Cable:
    """A serial port that can be pulled out and plugged in again under the same name."""

    def __init__(self, path):
        self.port = str(path)
        self._ends = None
        self._lock = threading.Lock()
        self.plug_in()

    def plug_in(self):
        device, computer = os.openpty()
        tty.setraw(computer)
        os.set_blocking(device, False)
        self._ends = device, computer
        Path(self.port).symlink_to(os.ttyname(computer))

    def unplug(self):
        with self._lock:
            ends, self._ends = self._ends, None
            Path(self.port).unlink(missing_ok=True)
            for end in ends or ():
                os.close(end)

    def offer(self, data):
        """Write what fits, and return how many bytes that was."""
        with self._lock, contextlib.suppress(BlockingIOError):
            return os.write(self._ends[0], data) if self._ends else 0
        return 0

    def send(self, data):
        while data:
            data = data[until(lambda rest=data: self.offer(rest)) :]

    def received(self):
        with self._lock, contextlib.suppress(BlockingIOError):
            return os.read(self._ends[0], 4096) if self._ends else b""
        return b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()


@dataclass(frozen=True)
class Lamps:
    colors: list

    def _lit(self, start, stop):
        return [index for index, color in enumerate(self.colors[start:stop]) if any(color)]

    @property
    def waiting(self):
        return self._lit(0, 26) == [0, 25] and len(set(self.colors[0])) == 1

    @property
    def outbreaks(self):
        return 0 if self.waiting else len(self._lit(0, 8))

    @property
    def rate_marker(self):
        return max(self._lit(8, 15), default=None)

    @property
    def diseases(self):
        return self.colors[15:20]

    @property
    def turn(self):
        return None if self.waiting else max(self._lit(20, 26), default=None)


class TableUnit:
    """The real firmware under MicroPython. A test spoils the line by replacing `to_computer` or `to_unit`."""

    def __init__(self, folder, firmware=None):
        need("micropython")
        self._board = folder / "board"
        self._board.mkdir()
        self._firmware = firmware or folder / "flash"
        if firmware is None:
            lay_out(self._firmware)
        for pin in BUTTON_PINS.values():
            (self._board / f"pin-{pin}").touch()
        self.to_computer = self.to_unit = lambda data: data
        self.cable = Cable(folder / "table-unit")
        self.port = self.cable.port
        self.power_on()

    def power_on(self):
        for pin in BUTTON_PINS.values():
            (self._board / f"pin-{pin}").write_text("")
        (self._board / STRIP).write_text("")
        self._usb, inner = socket.socketpair()
        with inner:
            self._process = subprocess.Popen(
                [path_of("micropython"), "-X", "heapsize=200K", "main.py"],
                cwd=self._firmware,
                env={"MICROPYPATH": f"{BOARD}:.frozen", "BOARD": str(self._board)},
                stdin=inner,
                stdout=inner,
            )
        self._relay = threading.Thread(target=self._carry, daemon=True)
        self._relay.start()
        until(lambda: self._log(STRIP))

    def power_off(self):
        self._process.kill()
        self._process.wait()
        self._relay.join()
        self._usb.close()

    def _carry(self):
        with contextlib.suppress(ConnectionError):
            while self._process.returncode is None:
                if select.select([self._usb], [], [], 0.005)[0] and (data := self._usb.recv(4096)):
                    self.cable.offer(self.to_computer(data))
                if data := self.cable.received():
                    self._usb.sendall(self.to_unit(data))

    def inject(self, data):
        """Send the unit bytes that do not come from the bridge."""
        self._usb.sendall(data)

    def wait_until_linked(self, **how):
        until(lambda: not self.lamps().waiting, **how)

    def press(self, button):
        """Press a button, with contact bounce on the way down and on the way up."""
        self.set_levels(button, "1" * 12 + "0100110" + "0" * 15 + "1011001" + "1" * 12)

    def set_levels(self, button, samples):
        """Feed a button's pin these samples, and wait until the firmware has read them all."""
        played = len(self._log("played"))
        with (self._board / f"pin-{BUTTON_PINS[button]}").open("a") as pin:
            pin.write(samples + ".")
        until(lambda: len(self._log("played")) > played)

    def lamps(self):
        return Lamps([tuple(color) for color in json.loads(self._log(STRIP)[-1])])

    def tones(self):
        """Return every note so far, in hertz; 0 is silence."""
        return [int(line) for line in self._log(BUZZER)[1:]]

    def _log(self, name):
        path = self._board / name
        return path.read_text().split("\n")[:-1] if path.exists() else []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.power_off()
        self.cable.unplug()
        assert not self._log("resets"), "The firmware crashed."
