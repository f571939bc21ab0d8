"""Saving and reading files on a USB stick, or in Documents on a computer without one. These calls are slow."""

import shutil
from collections.abc import Mapping
from pathlib import PurePath

from platformdirs import user_documents_path

from companion.record.notation import MAX_BYTES
from companion.referee import archive
from companion.text import device_text, tr, trn
from kiosk import KioskError, is_appliance, sticks


def needed_stick() -> sticks.Stick:
    if not (found := sticks.find()):
        raise KioskError(tr("No USB stick is plugged in."))
    return found[0]


def _stick() -> sticks.Stick | None:
    if is_appliance():
        return needed_stick()
    return next(iter(sticks.find()), None) if shutil.which("udisksctl") else None


def save(files: Mapping[str, bytes]) -> str:
    """Write files by name, replacing none, and say where they are."""
    if stick := _stick():
        return trn(
            "Saved {n} file in the {folder} folder of {stick}. It can be pulled out.",
            "Saved {n} files in the {folder} folder of {stick}. It can be pulled out.",
            len(sticks.save(stick, files)),
            folder=sticks.FOLDER,
            stick=device_text(stick.label),
        )
    folder = user_documents_path() / sticks.FOLDER
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            sticks.write_new(folder, name, data)
    except OSError as error:
        raise KioskError(tr("Cannot write to {folder}: {reason}.", folder=folder, reason=error.strerror)) from error
    return trn("Saved {n} file in {folder}.", "Saved {n} files in {folder}.", len(files), folder=folder)


def short_name(path: str) -> str:
    """Shorten a long file name in the middle, since similar names differ at their ends."""
    name = PurePath(path).stem.removeprefix(archive.PREFIX)
    return name if len(name) <= 24 else f"{name[:11]}… {name[-11:]}"


def _read(suffix: str, most_bytes: int) -> tuple[dict[str, bytes], str]:
    """The files by name, and where they were looked for."""
    if stick := _stick():
        return sticks.read(stick, suffix, most_bytes), device_text(stick.label)
    folder = user_documents_path() / sticks.FOLDER
    return sticks.read_folder(folder, suffix, most_bytes), str(folder)


def records() -> dict[str, bytes]:
    """The text files that could be records, by name."""
    found, place = _read(".txt", MAX_BYTES)
    if not found:
        raise KioskError(tr("There is no .txt file to import in {place}.", place=place))
    return found


def backups() -> dict[str, bytes]:
    found, place = _read(archive.SUFFIX, archive.MOST_BYTES)
    if not found:
        raise KioskError(tr("There is no backup in {place}.", place=place))
    return found
