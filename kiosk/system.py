"""Run the system's programs, and store the kiosk's own settings."""

import os
import subprocess
from pathlib import Path

from device_sentences import Sentence as _


class KioskError(Exception):
    """The error's text says, in plain words, what could not be done and why."""


class NotInstalled(KioskError):
    pass


class ProgramFailed(KioskError):
    def __init__(self, text: str, stderr_line: str) -> None:
        super().__init__(text)
        self.stderr_line = stderr_line
        """The first line of the program's error output, which is always English."""


def is_appliance() -> bool:
    """Return whether the kiosk's systemd unit started us. `companion --kiosk` on a laptop does not count."""
    return bool(os.environ.get("PANDEMIC_KIOSK_STATE"))


def require_appliance(refusal: str) -> None:
    if not is_appliance():
        raise KioskError(refusal)


def flag_path(name: str) -> Path:
    """A flag is an empty file that exists or does not. udev can test that, and a power cut cannot damage it."""
    return Path(os.environ["PANDEMIC_KIOSK_STATE"], name)


def save_flag(name: str, on: bool) -> None:
    try:
        if on:
            flag_path(name).touch()
        else:
            flag_path(name).unlink(missing_ok=True)
        sync_folder(flag_path(name).parent)
    except OSError as error:
        raise KioskError(_("Could not save the setting: {reason}.").format(reason=error.strerror)) from error


def sync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def english_environment() -> dict[str, str]:
    """Return the environment for a program whose output is parsed, since the owner's locale may not be English."""
    return os.environ | {"LC_ALL": "C"}


def run(failure: str, *command: str, timeout: float = 30) -> str:
    """Run a command and return its output. If it fails, raise the sentence `failure` with its {reason} filled in."""
    program = command[0]
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            env=english_environment(),
        )
    except FileNotFoundError:
        raise NotInstalled(failure.format(reason=_("{program} is not installed").format(program=program))) from None
    except OSError as error:
        raise KioskError(failure.format(reason=error.strerror)) from error
    except subprocess.TimeoutExpired:
        raise KioskError(failure.format(reason=_("{program} did not answer").format(program=program))) from None
    if done.returncode:
        stderr_line = done.stderr.strip().partition("\n")[0].rstrip(".")
        reason = stderr_line or _("{program} failed").format(program=program)
        raise ProgramFailed(failure.format(reason=reason), stderr_line)
    return done.stdout
