"""What can go wrong with stored files, in sentences for the players."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import DecodeError

from companion.text import tr

_DISK_ERRORS = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
)


class StorageError(Exception):
    """The journal could not be read or written. The message is for the players."""


class DiskTrouble(StorageError):
    """The disk is full, read-only or failing."""


class DamagedJournal(StorageError):
    def __init__(self) -> None:
        super().__init__(tr("The file of saved games is damaged. The app repairs it at its next start."))


class ForeignJournal(StorageError):
    """It belongs to another copy of the app, or to a newer release."""


@contextmanager
def explained() -> Iterator[None]:
    """Turn errors into `StorageError`. One that neither the disk nor another copy of the app caused is damage."""
    try:
        yield
    except OSError as error:
        raise DiskTrouble(tr("The saved games cannot be written: {reason}.", reason=error.strerror)) from error
    except (sqlite3.Error, DecodeError, ValueError, TypeError, KeyError, OverflowError, MemoryError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise ForeignJournal(tr("Another copy of the app has the saved games open.")) from error
        if code in _DISK_ERRORS:
            raise DiskTrouble(tr("The saved games cannot be written: {reason}.", reason=error)) from error
        raise DamagedJournal from error
