"""Read and write files on a USB stick, through udisks. This is slow, so keep it off the UI thread."""

import contextlib
import errno
import itertools
import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from device_sentences import Sentence as _
from kiosk.system import KioskError, run, sync_folder

FOLDER = "Pandemic"
MOUNTED_UNDER = ("/media/", "/run/media/")
MAX_FILES = 200
MAX_TOTAL_BYTES = 20_000_000

_FILESYSTEMS = {"vfat", "exfat", "ntfs", "ext2", "ext3", "ext4"}


@dataclass(frozen=True)
class Stick:
    device: str
    label: str


def find() -> list[Stick]:
    return [Stick(volume["path"], volume["label"] or _("USB stick")) for volume in _volumes()]


def save(stick: Stick, files: Mapping[str, bytes]) -> list[str]:
    """Write the files without replacing any, and return their paths. The stick can then be pulled out."""
    try:
        with mounted(stick) as top:
            (top / FOLDER).mkdir(exist_ok=True)
            written = [f"{FOLDER}/{write_new(top / FOLDER, name, data)}" for name, data in files.items()]
            sync_folder(top / FOLDER)
            sync_folder(top)
    except OSError as error:
        problems = {
            errno.ENOSPC: _("The USB stick is full."),
            errno.EROFS: _("The USB stick is write-protected."),
            errno.EACCES: _("The app has no permission to write to the USB stick. Use one formatted as FAT or exFAT."),
        }
        other = _("Could not write to the USB stick: {reason}.").format(reason=error.strerror)
        raise KioskError(problems.get(error.errno or 0, other)) from error
    return written


def read(stick: Stick, suffix: str = ".txt", max_bytes: int = 2_000_000) -> dict[str, bytes]:
    """Return files by their paths on the stick: those in our folder, then those at the top, each newest first.

    A file over `max_bytes` is cut off one byte after that, so that the caller can see that it is too large.
    """
    try:
        with mounted(stick) as top:
            return read_folder(top, suffix, max_bytes)
    except OSError as error:
        raise KioskError(_("Could not read the USB stick: {reason}.").format(reason=error.strerror)) from error


def read_folder(top: Path, suffix: str = ".txt", max_bytes: int = 2_000_000) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for path in [*_newest_first(top / FOLDER, suffix), *_newest_first(top, suffix)][:MAX_FILES]:
        if sum(map(len, files.values())) >= MAX_TOTAL_BYTES:
            break
        name = os.fsencode(path.relative_to(top)).decode(errors="replace")
        with contextlib.suppress(PermissionError), path.open("rb") as file:
            files[name] = file.read(max_bytes + 1)
    return files


def _newest_first(folder: Path, suffix: str) -> list[Path]:
    # A link could lead off the stick, to the saved games' secrets. macOS adds a hidden file beside each file.
    if folder.is_symlink() or not folder.is_dir():
        return []
    named = (path for path in folder.iterdir() if path.name.lower().endswith(suffix.lower()))
    plain = (path for path in named if not path.name.startswith(".") and not path.is_symlink() and path.is_file())
    return sorted(plain, key=lambda path: (path.stat().st_mtime, path.name), reverse=True)


@contextlib.contextmanager
def mounted(stick: Stick) -> Iterator[Path]:
    """Yield the stick's top folder. The stick is unmounted afterwards, unless it was already mounted."""
    if top := _mount_point(stick):
        yield top
        return
    arguments = ("--no-user-interaction", "--block-device", stick.device)
    run(_("Could not open the USB stick: {reason}."), "udisksctl", "mount", *arguments)
    try:
        if not (top := _mount_point(stick)):
            raise KioskError(_("The USB stick could not be opened."))
        yield top
    finally:
        # Everything is synced, so a failed unmount loses nothing.
        with contextlib.suppress(KioskError):
            run("{reason}", "udisksctl", "unmount", *arguments)


def write_new(folder: Path, name: str, data: bytes) -> str:
    """Write a file under a free name, and return the name. If an identical copy is there, return its name instead."""
    wanted = Path(re.sub(r'[\x00-\x1f"*/:<>?\\|]', "-", name).strip(". ") or "file")
    numbered = (folder / f"{wanted.stem}-{number}{wanted.suffix}" for number in itertools.count(2))
    for path in itertools.chain([folder / wanted], numbered):
        if not os.path.lexists(path):
            break
        if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
            return path.name
    try:
        with path.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        with contextlib.suppress(OSError):
            path.unlink()
        raise
    return path.name


def _mount_point(stick: Stick) -> Path | None:
    for volume in _volumes():
        if volume["path"] == stick.device:
            return Path(volume["mountpoint"]) if volume["mountpoint"] else None
    raise KioskError(_("The USB stick is no longer plugged in."))


def _volumes() -> Iterator[dict[str, Any]]:
    failure = _("Could not look for a USB stick: {reason}.")
    listing = run(failure, "lsblk", "--json", "--tree", "--output", "PATH,TRAN,FSTYPE,LABEL,MOUNTPOINT")
    for disk in json.loads(listing or "{}").get("blockdevices", []):
        volumes = list(_with_descendants(disk))
        # A Pi can boot from USB, and its own disk must not count as a stick.
        in_use = any(volume["mountpoint"] and not volume["mountpoint"].startswith(MOUNTED_UNDER) for volume in volumes)
        if disk["tran"] == "usb" and not in_use:
            yield from (volume for volume in volumes if volume["fstype"] in _FILESYSTEMS and volume["label"] != "EFI")


def _with_descendants(volume: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield volume
    for child in volume.get("children", []):
        yield from _with_descendants(child)
