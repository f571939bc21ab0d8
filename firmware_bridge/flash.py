"""Copy the firmware to a Pico."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from firmware_bridge import discovery

FIRMWARE = Path(__file__).with_name("table_unit")


class FlashError(Exception):
    """The error's text says what went wrong and what to do."""


def lay_out(folder: Path) -> None:
    """Put the firmware in `folder` as it is laid out on the Pico."""
    shutil.copytree(FIRMWARE, folder / "table_unit", ignore=shutil.ignore_patterns("__pycache__", "main.py"))
    shutil.copy(FIRMWARE / "main.py", folder)


def only_pico() -> str:
    match discovery.picos():
        case [port]:
            return port
        case []:
            raise FlashError(
                "No Pico with MicroPython is plugged in. For a new Pico, hold BOOTSEL while you plug it in, "
                "and copy MicroPython's .uf2 file to the drive that appears."
            )
        case ports:
            raise FlashError(f"More than one Pico is plugged in ({', '.join(ports)}). Name one with --serial.")


def flash(port: str) -> None:
    # main.py goes last, so that a new Pico does not run half a firmware if the copy is interrupted.
    steps = ["resume", "fs", "--recursive", "cp", "table_unit", ":", "+", "cp", "main.py", ":", "+", "reset"]
    device = str(Path(port).resolve()) if Path(port).exists() else port
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{device}", *steps]
    with tempfile.TemporaryDirectory() as folder:
        lay_out(Path(folder))
        try:
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=120)
        except subprocess.TimeoutExpired:
            raise FlashError(f"{port} does not answer. Is it a Pico with MicroPython?") from None
    if done.returncode:
        reason = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
        raise FlashError(f"Could not copy the firmware to {port}. Check the cable, and close the app.\n{reason}")
