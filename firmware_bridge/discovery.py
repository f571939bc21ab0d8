"""Find the serial ports to listen to."""

import os
from collections.abc import Sequence
from pathlib import Path

from serial.tools import list_ports

PINS = Path("/dev/pandemic-pins")
"""The port on a Pi's own pins. It exists if the kiosk was installed with --serial-pins."""

_MICROPYTHON_PICO = (0x2E8A, 0x0005)
# Opening a port restarts many boards and takes bytes from whoever is using it. These makers sell no scanners:
# Raspberry Pi, Arduino (twice), Prusa, u-blox, Quectel, SIMCom and Huawei.
_IGNORED_VENDORS = {0x2E8A, 0x2341, 0x2A03, 0x2C99, 0x1546, 0x2C7C, 0x1E0E, 0x12D1}


def picos() -> list[str]:
    """Return the port of every Pico with MicroPython. Only its `hello` frame shows whether one is a table unit."""
    return sorted(port.device for port in list_ports.comports() if (port.vid, port.pid) == _MICROPYTHON_PICO)


def candidates() -> dict[str, bool]:
    """Return the USB serial ports, and whether each may be a scanner. Scanners have too many vendor ids to list."""
    return {
        port.device: port.vid not in _IGNORED_VENDORS
        for port in sorted(list_ports.comports())
        if (port.vid, port.pid) == _MICROPYTHON_PICO or (port.vid is not None and port.vid not in _IGNORED_VENDORS)
    }


def wanted(named: Sequence[str]) -> dict[str, bool]:
    """Return the ports to open, and whether each may be a scanner. Naming ports leaves out all others but the Picos."""
    if not named:
        return candidates() | ({str(PINS): True} if PINS.exists() else {})
    taken = set(map(os.path.realpath, named))
    return dict.fromkeys(named, True) | {pico: False for pico in picos() if os.path.realpath(pico) not in taken}
