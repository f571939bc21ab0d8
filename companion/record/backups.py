"""Automatic backups beside the saved games: one for each of the last few sittings."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from companion.record.disk import write_whole
from companion.record.journal import Journal
from companion.record.storage_errors import StorageError

KEPT = 5
_HEADER = 100
"""These bytes of a database change whenever it is opened."""


def _numbered(path: Path) -> dict[int, Path]:
    """The backups, newest first. They are numbered, since a Pi's clock jumps."""
    files = {file.name.rpartition("-")[2]: file for file in path.parent.glob(f"{path.name}.backup-*")}
    return dict(sorted(((int(end), file) for end, file in files.items() if end.isdecimal()), reverse=True))


def _check(image: bytes) -> None:
    with closing(Journal(None, image)) as journal:
        journal.check()


def sound_backups(path: Path) -> Iterator[bytes]:
    """The backups that are not damaged, newest first."""
    for file in _numbered(path).values():
        with suppress(OSError, StorageError):
            if image := file.read_bytes():
                _check(image)
                yield image


class Backups:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._file: Path | None = None
        self._changes: int | None = None
        self._writer = ThreadPoolExecutor(1, "backup")

    def update(self) -> None:
        """Bring this sitting's backup up to date, off the caller's thread."""
        journal = self._journal
        if journal.path and not journal.is_stand_in and journal.changes != self._changes:
            with suppress(StorageError):
                self._changes = journal.changes
                self._writer.submit(self._write, journal.path, journal.image())

    def _write(self, path: Path, image: bytes) -> None:
        try:
            # Sittings without a step must not push out the backups of those with one.
            newest = next(iter(_numbered(path).values()), None)
            if newest and newest.read_bytes()[_HEADER:] == image[_HEADER:]:
                return
            _check(image)
            self._file = self._file or path.with_name(f"{path.name}.backup-{max(_numbered(path), default=0) + 1}")
            write_whole(self._file, image)
            for old in list(_numbered(path).values())[KEPT:]:
                old.unlink()
        except (OSError, StorageError):
            self._changes = None

    def close(self) -> None:
        self.update()
        self._writer.shutdown()
