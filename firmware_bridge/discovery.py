"""Find the serial ports to listen to when none is given."""

from serial.tools import list_ports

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
