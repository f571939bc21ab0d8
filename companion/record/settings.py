"""The owner's settings, in a JSON file that is replaced whole so that a pulled plug leaves the old or the new."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from companion.record.disk import set_aside, write_whole
from companion.record.journal import StorageError, default_path
from companion.text import LANGUAGES, tr

VERSION = 1
_MOST_BYTES = 100_000


@dataclass(frozen=True)
class Settings:
    language: str = "en"
    light: bool = False
    large_text: bool = False
    animations: bool = True
    sound: bool = True
    speech: bool = False
    odds: bool = True
    warnings: bool = True
    whereabouts: bool = True
    toured: bool = False


class SettingsFile:
    def __init__(self, path: Path | None) -> None:
        """With no path, settings last only as long as the process."""
        self.now, self._path = Settings(), path
        self._unsaved = False
        self.warning = ""
        """What went wrong in reading them, for the players."""
        try:
            if path and path.exists():
                self._read(path)
        except OSError as error:
            self._path = None
            self.warning = tr("The settings cannot be read ({why}), so the usual ones apply.", why=error.strerror)

    def _read(self, path: Path) -> None:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES)
        try:
            stored = json.loads(data)
            if stored["version"] > VERSION:
                self._path = None
                self.warning = tr("The settings come from a newer release, so the usual ones apply for now.")
                return
        except (ValueError, TypeError, KeyError, RecursionError):
            spare = set_aside(path).name
            self.warning = tr("The settings were damaged. They are kept as {file}; the usual ones apply.", file=spare)
            return
        valid = valid_settings(stored)
        self.now = Settings(**valid)
        if bad := [field.name for field in fields(Settings) if field.name in stored and field.name not in valid]:
            self.warning = tr("These settings were damaged and have been reset: {names}.", names=", ".join(bad))
            self._unsaved = True
            self.catch_up()

    def change(self, **changes: Any) -> None:
        """The change holds for this run even if it cannot be saved."""
        self.now = replace(self.now, **changes)
        if not self._path:
            return
        self._unsaved = True
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self._path, json.dumps({"version": VERSION, **asdict(self.now)}, indent=2).encode())
        except OSError as error:
            text = tr("This setting holds until the app stops, but cannot be saved: {why}.", why=error.strerror)
            raise StorageError(text) from error
        self._unsaved = False

    def catch_up(self) -> None:
        """Try again to save what could not be."""
        if self._unsaved:
            with suppress(StorageError):
                self.change()


def valid_settings(stored: dict[str, Any]) -> dict[str, Any]:
    valid = {
        each.name: stored[each.name] for each in fields(Settings) if type(stored.get(each.name)) is type(each.default)
    }
    if valid.get("language") not in LANGUAGES:
        valid.pop("language", None)
    return valid


def read_settings() -> SettingsFile:
    """Those beside the saved games."""
    return SettingsFile(default_path().with_name("settings.json"))
