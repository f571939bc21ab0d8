"""The owner's settings. Their JSON file is replaced whole, so a power cut leaves either the old one or the new one."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

import msgspec

from companion.record.disk import set_aside, write_whole
from companion.record.journal import default_path
from companion.record.storage_errors import StorageError
from companion.text import LANGUAGES, tr

VERSION = 1
_MAX_BYTES = 100_000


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

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            raise ValueError(f"There is no language {self.language!r}.")


class _Header(msgspec.Struct):
    version: int


class SettingsFile:
    def __init__(self, path: Path | None) -> None:
        """With no path, settings last only as long as the process."""
        self.now, self._path = Settings(), path
        self._unsaved = False
        self.warning = ""
        """A sentence for the players, if the file could not be read in full."""
        try:
            if path and path.exists():
                self._read(path)
        except OSError as error:
            self._path = None
            self.warning = tr("The settings cannot be read ({why}), so the defaults apply.", why=error.strerror)

    def _read(self, path: Path) -> None:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES)
        try:
            # msgspec's own parser would refuse the whole file for an editor's byte order mark.
            stored = json.loads(data)
            version = msgspec.convert(stored, _Header).version
        except (ValueError, RecursionError):
            kept_as = set_aside(path).name
            self.warning = tr("The settings were damaged. They are kept as {file}; the defaults apply.", file=kept_as)
            return
        if version > VERSION:
            self._path = None
            self.warning = tr("The settings come from a newer release, so the defaults apply for now.")
            return
        valid = valid_settings(stored)
        self.now = Settings(**valid)
        if bad := [field.name for field in fields(Settings) if field.name in stored and field.name not in valid]:
            self.warning = tr("These settings were damaged and have been reset: {names}.", names=", ".join(bad))
            self._unsaved = True
            self.retry_save()

    def change(self, **changes: Any) -> None:
        """Change settings and save them. If saving raises `StorageError`, the change still holds for this run."""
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

    def retry_save(self) -> None:
        """Save the settings if the last attempt failed."""
        if self._unsaved:
            with suppress(StorageError):
                self.change()


def valid_settings(stored: dict[str, Any]) -> dict[str, Any]:
    """Return the stored settings that are valid. Each is checked alone, so that a bad one spoils no other."""
    valid = {}
    for field in fields(Settings):
        if field.name in stored:
            with suppress(msgspec.ValidationError):
                checked = msgspec.convert({field.name: stored[field.name]}, Settings)
                valid[field.name] = getattr(checked, field.name)
    return valid


def read_settings() -> SettingsFile:
    """Open the settings file in the saved games' folder."""
    return SettingsFile(default_path().with_name("settings.json"))
