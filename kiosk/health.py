"""Checks for `companion doctor`. Each returns what it found, or raises a `KioskError` that says what to do."""

import contextlib
import errno
import os
import shutil
import socket
import sys
import tempfile
from pathlib import Path

from kiosk import display, hotspot, speaker, volume
from kiosk.system import KioskError, run

UNIT = Path("/etc/systemd/system/pandemic-companion.service")
DATA = Path("/var/lib/pandemic-companion")
MIN_FREE_MB = 100
PAGE_SECONDS = 10


def installed() -> bool:
    return UNIT.exists()


def screenless() -> bool:
    """Return whether the kiosk was installed with --no-screen."""
    return installed() and "kiosk.launch serve" in UNIT.read_text(errors="replace")


def hotspot_is_wanted() -> bool:
    return (DATA / "kiosk" / hotspot.FLAG).exists()


def running() -> bool:
    with contextlib.suppress(KioskError):
        return installed() and run("{reason}", "systemctl", "is-active", UNIT.name).strip() == "active"
    return False


def service() -> str:
    if not running():
        raise KioskError(
            f"The kiosk is not running. Start it with: sudo systemctl start {UNIT.stem}\n"
            f"If it stops again, read why with: sudo journalctl -b -u {UNIT.stem}"
        )
    return "The kiosk is running, with no screen of its own." if screenless() else "The kiosk is running."


def wanted_hotspot() -> str:
    found = hotspot.current()
    if not found.on:
        raise KioskError(
            f"{found.name} is off. It starts with the Pi, so after installing, run: sudo reboot\n"
            "If it is still off then, read why with: sudo journalctl -b -u pandemic-hotspot"
        )
    return f"{found.name} is on, and the Pi is {found.address} there."


def page_answers(host: str, number: int) -> bool:
    """Return whether the app's page is served at an address of this computer's. Another program's does not count."""
    from http.client import HTTPConnection, HTTPException

    with (
        contextlib.suppress(OSError, HTTPException),
        contextlib.closing(HTTPConnection(host, number, timeout=PAGE_SECONDS)) as connection,
    ):
        connection.request("GET", "/")
        answer = connection.getresponse()
        return answer.status == 200 and f"ws://{host}" in answer.getheader("Content-Security-Policy", "")
    return False


def screen() -> str:
    if display.has_desktop():
        return "The app will open in a window."
    screens = display.connected_screens()
    if not screens:
        raise KioskError(
            "No screen was found. Check its cable and its power, with the computer off for a ribbon cable.\n"
            "On a Pi, /boot/firmware/config.txt needs the line dtoverlay=vc4-kms-v3d."
        )
    found = ", ".join(f"{name} is {width}x{height}" for name, (width, height) in screens.items())
    if not any(max(size) >= 800 and min(size) >= 480 for size in screens.values()):
        raise KioskError(f"{found}. Use a screen of at least 800x480.")
    if len(screens) > 1:
        return f"{found}. The kiosk uses {display.touch_panel(screens)} alone."
    return f"{found}."


def sound() -> str:
    if sys.platform != "linux":
        return "The system looks after sound."
    if installed():
        return _kiosk_sound()
    try:
        percent = volume.current()
    except KioskError as error:
        raise KioskError(f"{error}\nSound needs the alsa-utils package, and a speaker.") from error
    if not percent:
        raise KioskError("The sound is off. Turn it up under Menu, Devices, or with alsamixer.")
    return f"The volume is {percent}%."


def _kiosk_sound() -> str:
    card = speaker.find()
    if not card:
        raise KioskError("No sound card can play. Plug in a USB speaker, or an HDMI screen that has one.")
    found = f"Sound goes to the card {card.id} ({card.kind})."
    if card.kind == "jack":
        found += " Whether a speaker is in the jack cannot be told."
    try:
        percent = volume.current(card)
    except KioskError as error:
        return f"{found} {error}"
    if not percent:
        raise KioskError(f"{found} It is muted: turn it up under Menu, Devices.")
    return f"{found} The volume is {percent}%."


def storage(folder: Path) -> str:
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as probe:
            probe.write(b"test")
            os.fsync(probe.fileno())
    except OSError as error:
        advice = {
            errno.EROFS: "The card may be failing: copy the games off it, and replace it.",
            errno.ENOSPC: "Delete some files.",
        }.get(error.errno or 0, "Make it a folder of this user's; for the kiosk's folder, run the doctor with sudo.")
        raise KioskError(f"Games cannot be saved in {folder}: {error.strerror}.\n{advice}") from error
    free = shutil.disk_usage(nearest).free // 1_000_000
    if free < MIN_FREE_MB:
        raise KioskError(f"Only {free} MB is free for {folder}. Delete some files, or use a larger card.")
    return f"Games are saved in {folder}, with {free} MB free."


def port(number: int, host: str = "") -> str:
    try:
        with socket.socket() as probe:
            # The server sets this too, so that connections which are just closing do not block the port.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, number))
    except OSError as error:
        if error.errno == errno.EADDRINUSE and running():
            return f"Port {number} is in use, as it is when the kiosk serves a phone."
        raise KioskError(
            f"Port {number} cannot be used: {error.strerror}.\n"
            "Close the program that has it (sudo ss -ltnp names it), or choose another above 1023."
        ) from error
    return f"Port {number} is free for a phone to connect to."
