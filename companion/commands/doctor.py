"""Check the screen, graphics, camera, serial devices, sound, storage and network port, and say how to fix each."""

import argparse
import os
import queue
import subprocess
import sys
import textwrap
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from companion.commands import link, port_number
from companion.web import DEFAULT_PORT
from kiosk import KioskError, display, graphics, health, hotspot

# A table unit sends its hello a few times within this wait.
GREETING_SECONDS = 2.0
CAMERA_SECONDS = 12.0
SLOW_REDRAW_MS = 100
HELD_BY_THE_KIOSK = "The kiosk has it. To test it here, first run: sudo systemctl stop pandemic-companion"


class Absent(KioskError):
    """Something optional is missing or cannot be tested now. The doctor reports it as a note."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--camera", metavar="INDEX|VIDEO", help="check this camera")
    parser.add_argument("--serial", metavar="PORT", action="append", default=[], help="check this port; repeatable")
    parser.add_argument("--port", type=port_number, default=DEFAULT_PORT, help="check this network port (%(default)s)")
    parser.add_argument("--host", metavar="ADDRESS", default="", help="check the port on this address only")


def run(args: argparse.Namespace) -> int:
    import platformdirs

    data = health.DATA if health.installed() else Path(platformdirs.user_data_dir("pandemic-companion"))
    checks: dict[str, Callable[[], str]] = {
        "screen": health.screen,
        "graphics": _graphics,
        "camera": lambda: _camera(args.camera),
        "serial": lambda: _serial(args.serial),
        "sound": _sound,
        "storage": lambda: health.storage(data),
        "port": lambda: health.port(args.port, args.host),
    }
    if health.screenless():
        # Browsers draw the picture and play the sound, and the page's check covers the port that the kiosk uses.
        unused = {"screen", "graphics", "sound"}
        if health.running() and args.port == DEFAULT_PORT:
            unused.add("port")
        checks = {name: check for name, check in checks.items() if name not in unused}
        checks = {"page": lambda: _page(args.host), **checks}
        if health.hotspot_is_wanted():
            checks = {"hotspot": _hotspot, **checks}
    if health.installed():
        checks = {"kiosk": health.service, **checks}
    status = 0
    for name, check in checks.items():
        try:
            verdict, text = "ok", check()
        except Absent as error:
            verdict, text = "note", str(error)
        except KioskError as error:
            verdict, text, status = "FIX", str(error), 1
        print(f"{verdict:<6}{name:<9}{textwrap.indent(text, ' ' * 15).lstrip()}", flush=True)
    return status


def _wait(done: Callable[[], object], seconds: float) -> None:
    end = time.monotonic() + seconds
    while not done() and time.monotonic() < end:
        time.sleep(0.02)


def _hotspot() -> str:
    if not os.access(hotspot.CREDENTIALS, os.R_OK) and hotspot.CREDENTIALS.exists():
        raise Absent(link.NEEDS_SUDO)
    return health.wanted_hotspot()


def _page(host: str) -> str:
    from companion.web.address import own_addresses

    if not health.running():
        raise Absent("There is none until the kiosk runs.")
    try:
        address = urlsplit(link.stored())
    except PermissionError:
        raise Absent(link.NEEDS_SUDO) from None
    except OSError:
        address = urlsplit("")
    hosts = [host] if host else own_addresses()
    if not (address.port and any(health.page_answers(each, address.port) for each in hosts)):
        raise KioskError(
            f"The kiosk serves no page. Read why with: sudo journalctl -b -u {health.UNIT.stem}\n"
            "If another program has its port, choose another with --port in /etc/pandemic-companion/options."
        )
    if address.hostname == "localhost":
        raise KioskError(link.NO_NETWORK)
    return f"It is at http://{address.netloc}/\nTo let a browser in, run: sudo companion link"


def _measure_graphics() -> graphics.Graphics:
    if health.running():
        try:
            return graphics.Graphics.from_json(graphics.REPORT.read_text())
        except (OSError, ValueError):
            raise Absent("The kiosk has not said yet. Run this with sudo, once the app is on the screen.") from None
    if not display.has_desktop():
        raise Absent("This is measured on a desktop, or by the running kiosk.")
    done = subprocess.run([sys.executable, "-m", "companion.commands._redraw"], capture_output=True, text=True)
    if done.returncode:
        raise KioskError("No window could be opened. On Debian: sudo apt-get install libgl1 libegl1 libgl1-mesa-dri")
    return graphics.Graphics.from_json(done.stdout.splitlines()[-1])


def _graphics() -> str:
    found = _measure_graphics()
    text = f"{found.renderer} redraws the screen in {found.redraw_ms:.0f} ms."
    if found.in_software:
        text += "\nThat is software, not the graphics chip. On a Pi 5 with a ribbon display: sudo apt full-upgrade"
    if found.redraw_ms > SLOW_REDRAW_MS:
        raise KioskError(f"{text}\nThat is slow. Switch animations off under Menu, Settings.")
    if found.in_software:
        raise Absent(text)
    return text


def _sound() -> str:
    try:
        return health.sound()
    except KioskError as error:
        raise Absent(str(error)) from error


def _camera(source: str | None) -> str:
    if health.running():
        raise Absent(HELD_BY_THE_KIOSK)
    from vision.feed import Feed
    from vision.sources import NoCameraError

    feed = Feed(int(source) if source and source.isdecimal() else source)
    try:
        first = feed.items.get(timeout=CAMERA_SECONDS)
    except queue.Empty:
        first = None
    feed.closed.set()
    feed.thread.join(2)
    if isinstance(first, NoCameraError):
        raise Absent("There is none, so cards are tapped. For a ribbon camera, install with --ribbon-camera.")
    if not isinstance(first, tuple):
        problem = first or "The camera sends no pictures."
        raise KioskError(
            f"{problem}\nPlug it in again, close other programs, and see that this user is in group video."
        )
    return f"It sends pictures of {first[0].shape[1]}x{first[0].shape[0]}."


def _serial(ports: list[str]) -> str:
    if health.running():
        raise Absent(HELD_BY_THE_KIOSK)
    from firmware_bridge import Bridge, discovery

    picos = discovery.picos()
    if not discovery.wanted(ports):
        raise Absent("No table unit or serial scanner is plugged in. If one is, try a cable that carries data.")
    bridge = Bridge(ports, lambda text: None, lambda button: None, lambda message: None)
    bridge.start()
    _wait(bridge.devices, 10)
    _wait(lambda: all(device.problem or device.kind != "unknown" for device in bridge.devices()), GREETING_SECONDS)
    devices = bridge.devices()
    bridge.stop()
    lines, faulty = [], False
    for device in devices:
        if device.problem:
            lines.append(f"{device}.")
            faulty = True
        elif device.kind != "unknown":
            lines.append(f"{device}.")
        elif device.port in picos:
            lines.append(f"{device.port} is a Pico but no table unit. To make it one, run: companion flash")
            faulty = True
        else:
            lines.append(f"{device}. Try a scan with: companion listen")
    if faulty:
        raise KioskError("\n".join(lines))
    return "\n".join(lines)
