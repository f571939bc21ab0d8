"""Running the system's programs, and where the appliance keeps its settings."""

import os
import subprocess
from pathlib import Path

from device_sentences import Sentence as _


class KioskError(Exception):
    """Its text says, in plain words, what could not be done and why."""


class NotInstalled(KioskError):
    pass


class ProgramFailed(KioskError):
    def __init__(self, text: str, complaint: str) -> None:
        super().__init__(text)
        self.complaint = complaint
        """The program's own words, which are always English."""


def is_appliance() -> bool:
    """True under the kiosk's systemd unit, and never for `companion --kiosk` on someone's laptop."""
    return bool(os.environ.get("PANDEMIC_KIOSK_STATE"))


def require_appliance(refusal: str) -> None:
    if not is_appliance():
        raise KioskError(refusal)


def setting(name: str) -> Path:
    """A setting is an empty file that is there or not, which udev can test and a power cut cannot garble."""
    return Path(os.environ["PANDEMIC_KIOSK_STATE"], name)


def remember(name: str, on: bool) -> None:
    try:
        if on:
            setting(name).touch()
        else:
            setting(name).unlink(missing_ok=True)
        sync_folder(setting(name).parent)
    except OSError as error:
        raise KioskError(_("Could not save the setting: {reason}.").format(reason=error.strerror)) from error


def sync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def plain_environment() -> dict[str, str]:
    """For a program whose output is parsed. In the C locale it ignores LANGUAGE."""
    return os.environ | {"LC_ALL": "C"}


def run(failure: str, *command: str, timeout: float = 30) -> str:
    """The command's output. `failure` is the sentence to raise, with a {reason} field."""
    program = command[0]
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            env=plain_environment(),
        )
    except FileNotFoundError:
        raise NotInstalled(failure.format(reason=_("{program} is not installed").format(program=program))) from None
    except OSError as error:
        raise KioskError(failure.format(reason=error.strerror)) from error
    except subprocess.TimeoutExpired:
        raise KioskError(failure.format(reason=_("{program} did not answer").format(program=program))) from None
    if done.returncode:
        complaint = done.stderr.strip().partition("\n")[0].rstrip(".")
        reason = complaint or _("{program} failed").format(program=program)
        raise ProgramFailed(failure.format(reason=reason), complaint)
    return done.stdout
