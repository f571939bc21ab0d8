"""The browsers that have been let in, kept beside the saved games. Which seat one has is kept with each game."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.record.disk import write_whole
from companion.record.progress import Bookmark

VERSION = 1
_MOST_PHONES = 30
_MOST_SPENT_CODES = 100


class Tap(Struct, frozen=True, omit_defaults=True):
    key: str = ""
    city: str = ""


class Guest(Struct):
    table: int = 0
    """Its number as a table screen, or 0 for a phone."""
    language: str = ""
    bookmark: Bookmark | None = None
    """The cards that it has named for a half-made entry."""
    taps: tuple[Tap, ...] = ()
    """The taps that have led to its open question."""
    position: str = ""
    """A digest of the game as it stood when that entry was begun."""
    seen: float = 0
    """When it last came or went, in seconds since 1970."""


class _Stored(Struct):
    version: int = VERSION
    guests: dict[str, Guest] = {}
    """By the digest of each one's credential."""
    spent_codes: list[str] = []
    main: str = ""
    """Where the app has no window, the table screen whose draft the journal keeps."""


class GuestList:
    """It holds nothing that a new code cannot replace, so a file that cannot be read or written is no error."""

    def __init__(self, path: Path | None) -> None:
        self._path, self.now = path, _Stored()
        with suppress(OSError, msgspec.DecodeError):
            if path:
                self.now = msgspec.json.decode(path.read_bytes(), type=_Stored)

    def save(self) -> None:
        now = self.now
        for key in [key for key, guest in now.guests.items() if not guest.table][:-_MOST_PHONES]:
            del now.guests[key]
        del now.spent_codes[:-_MOST_SPENT_CODES]
        with suppress(OSError):
            if self._path:
                write_whole(self._path, msgspec.json.encode(now))
