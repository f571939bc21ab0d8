"""Saved games in SQLite. Every change is one transaction, and the one file is whole when its method returns."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, TypeVar

from platformdirs import user_data_path

from companion.record.progress import Bookmark, Fix, PendingMove, Replaced, SavedMove
from companion.text import tr

_FORMAT_1 = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    started TEXT NOT NULL,
    opened INTEGER NOT NULL,  -- the highest is resumed; a counter, since a Pi's clock jumps
    seed TEXT NOT NULL,       -- the dealer's secret
    dealt TEXT NOT NULL,      -- JSON: the decks that the app deals
    cursor INTEGER NOT NULL,  -- moves in force; later ones are undone and can be redone
    bookmark TEXT NOT NULL,   -- JSON: progress within the step
    lock TEXT NOT NULL,       -- JSON: digests of the PINs and the paired phone, and the wrong tries
    summary TEXT NOT NULL,    -- JSON: enough to list the game without replaying it
    fix TEXT NOT NULL         -- JSON: the moves put aside while an earlier one is being fixed, or null
);
CREATE INDEX games_by_opening ON games (opened);
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    entries TEXT NOT NULL,    -- record notation, one entry a line
    copies TEXT NOT NULL,     -- ids of the scanned cards that have twins, such as epidemics, between spaces
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE box (
    card TEXT NOT NULL,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (card, field)
) WITHOUT ROWID;
"""
_FORMAT_2 = """
ALTER TABLE games ADD replaced TEXT NOT NULL DEFAULT '[]';  -- JSON: undone moves that others took the place of
ALTER TABLE games ADD shown TEXT NOT NULL DEFAULT '{}';     -- JSON: what a deck gave before the app dealt it
ALTER TABLE games ADD counted INTEGER NOT NULL DEFAULT 1;   -- it counts in Wins
ALTER TABLE games ADD damaged INTEGER NOT NULL DEFAULT 0;   -- it was mended, and may lack steps
ALTER TABLE games ADD checksum INTEGER;                     -- of the row and its moves; SQLite checks no contents
ALTER TABLE box ADD checksum INTEGER;
"""
_MIGRATIONS = (_FORMAT_1, _FORMAT_2)
VERSION = len(_MIGRATIONS)
_HIGHEST_VERSION = 255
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
        super().__init__(tr("The file of saved games is damaged. It is mended when the app next starts."))


class ForeignJournal(StorageError):
    """It belongs to another copy of the app, or to a newer release."""


class Summary(NamedTuple):
    names: Sequence[str]
    roles: Sequence[str]
    epidemics: int
    challenges: Sequence[str]
    turns: int
    result: str | None
    winners: Sequence[str] | None = None
    """The roles that won. Format 1 did not store them."""


class Listing(NamedTuple):
    id: int
    started: str
    summary: Summary
    counted: bool = True
    damaged: bool = False


class Standing(NamedTuple):
    cursor: int
    bookmark: Bookmark
    summary: Summary
    fix: Fix | None = None
    replaced: tuple[Replaced, ...] = ()


UNREADABLE = Summary(["?"], [], 4, [], 0, None)
Shown = Mapping[str, Sequence[str]]
Box = dict[tuple[str, str], str]


@dataclass(frozen=True)
class SavedGame:
    id: int
    started: str
    seed: str
    dealt: frozenset[str]
    moves: list[SavedMove]
    cursor: int
    bookmark: Bookmark
    lock: dict[str, str]
    fix: Fix | None
    replaced: tuple[Replaced, ...] = ()
    shown: Shown = field(default_factory=dict)
    summary: Summary = UNREADABLE
    counted: bool = True
    damaged: bool = False


class Row(NamedTuple):
    """A game's columns as they are stored."""

    started: str
    seed: str
    dealt: str
    cursor: int
    bookmark: str
    lock: str
    summary: str
    fix: str
    replaced: str
    shown: str
    counted: int
    damaged: int
    checksum: int | None

    def checksum_with(self, moves: Sequence[SavedMove]) -> int:
        return _checksum(self[:-1], moves)

    def game(self, number: int, moves: list[SavedMove]) -> SavedGame:
        """Raises `DamagedJournal` unless the row and the moves belong together."""
        with explained():
            datetime.fromisoformat(self.started).astimezone()
            if self.checksum not in (None, self.checksum_with(moves)) or not 1 <= self.cursor <= len(moves):
                raise DamagedJournal
            if fix := json.loads(self.fix):
                # Older rows have a sentence after each move.
                fix = Fix(**fix)._replace(moves=tuple(PendingMove(*move[:3]) for move in fix["moves"]))
                fix = fix._replace(undone=tuple(SavedMove(*move) for move in fix.undone))
            replaced = tuple(
                Replaced(start, tuple(SavedMove(*move) for move in steps)) for start, steps in json.loads(self.replaced)
            )
            return SavedGame(
                number,
                self.started,
                self.seed,
                frozenset(json.loads(self.dealt)),
                moves,
                self.cursor,
                _or_else(Bookmark(), self.bookmark),
                dict(json.loads(self.lock)),
                fix,
                replaced,
                dict(json.loads(self.shown)),
                _or_else(UNREADABLE, self.summary),
                bool(self.counted),
                bool(self.damaged),
            )


def default_path() -> Path:
    return user_data_path("pandemic-companion", appauthor=False) / "games.sqlite3"


def _checksum(*values: object) -> int:
    return zlib.crc32(json.dumps(values, default=repr).encode())


def is_box_row(card: object, name: object, value: object, checksum: object) -> bool:
    texts = all(isinstance(part, str) for part in (card, name, value))
    return texts and checksum in (None, _checksum(card, name, value))


@contextmanager
def explained() -> Iterator[None]:
    """Whatever is not the fault of the disk or of another copy of the app is damage."""
    try:
        yield
    except OSError as error:
        raise DiskTrouble(tr("The saved games cannot be written: {reason}.", reason=error.strerror)) from error
    except (sqlite3.Error, ValueError, TypeError, KeyError, OverflowError, MemoryError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise ForeignJournal(tr("Another copy of the app has the saved games open.")) from error
        if code in _DISK_ERRORS:
            raise DiskTrouble(tr("The saved games cannot be written: {reason}.", reason=error)) from error
        raise DamagedJournal from error


_Note = TypeVar("_Note", Summary, Bookmark)
_Result = TypeVar("_Result")


def _or_else(default: _Note, stored: str) -> _Note:
    """A summary or bookmark that cannot be read costs no game, and the next step writes it anew."""
    try:
        return type(default)(**json.loads(stored))
    except (ValueError, TypeError):
        return default


def in_memory(image: bytes) -> sqlite3.Connection:
    """A database file's bytes, opened without the file."""
    db = sqlite3.connect(":memory:")
    if image:
        # Bytes 18 and 19 may ask for a write-ahead log, which a database in memory cannot have.
        db.deserialize(image[:18] + b"\1\1" + image[20:])
    return db


class Journal:
    def __init__(self, path: Path | None, image: bytes = b"") -> None:
        """With no path, games last only as long as the process. They start as those of `image`, a file's bytes."""
        self.path = path
        self.is_stand_in = False
        """The games are held in memory, because their file cannot be written."""
        self.changes = 0
        """Rises with every change."""
        self._file: sqlite3.Connection | None = None
        self._open_file: Callable[[], Journal] | None = None
        with explained():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(0o600)  # it holds the Bio-Terrorist's secrets
            self._db = sqlite3.connect(path, timeout=1) if path else in_memory(image)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        db = self._db
        # Holding the lock keeps a second copy of the app from writing over this one's game.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if not 0 <= version <= _HIGHEST_VERSION:
            raise DamagedJournal
        if version > VERSION:
            raise ForeignJournal(tr("The saved games come from a newer release of the app."))
        db.execute("PRAGMA journal_mode = TRUNCATE")
        db.execute("PRAGMA synchronous = FULL")
        # Or deleted games and steps would stay in the file, where mending could find them.
        db.execute("PRAGMA secure_delete = ON")
        with db:
            # The version is written at every start, which shows at once whether the file can be.
            db.executescript(f"BEGIN EXCLUSIVE; {''.join(_MIGRATIONS[version:])}\nPRAGMA user_version = {VERSION};")
            if version == 1:
                for (game,) in db.execute("SELECT id FROM games").fetchall():
                    self._seal(game)
                self._write_box(self.box())

    def close(self) -> None:
        self._db.close()
        if self._file:
            self._file.close()

    # While the file cannot be written

    def stand_in(self, open_file: Callable[[], "Journal"] | None) -> None:
        """Take the place of a file until `open_file` succeeds."""
        self.is_stand_in, self._open_file = True, open_file

    def hold_in_memory(self) -> None:
        if not self.is_stand_in:
            with explained():
                self._file, self._db = self._db, in_memory(self._db.serialize())
            self.is_stand_in = True

    def return_to_file(self) -> None:
        """Write all that is held in memory, or raise `StorageError`."""
        if not self._file and self._open_file:
            opened = self._open_file()
            self._file, self.path = opened._db, opened.path
        if self._file:
            with explained():
                self._db.backup(self._file)
            self._db.close()
            self._db, self._file, self._open_file, self.is_stand_in = self._file, None, None, False

    def _change(self, write: Callable[[], _Result]) -> _Result:
        """A transaction that is made in memory if the disk refuses it."""
        self.changes += 1
        try:
            with explained(), self._db:
                return write()
        except DiskTrouble:
            self.hold_in_memory()
        with explained(), self._db:
            return write()

    # Writing

    def start(
        self,
        seed: str,
        dealt: frozenset[str],
        moves: Sequence[SavedMove],
        summary: Summary,
        shown: Shown | None = None,
    ) -> int:
        started = datetime.now(UTC).isoformat(timespec="seconds")
        game = SavedGame(0, started, seed, dealt, [*moves], len(moves), Bookmark(), {}, None, (), shown or {}, summary)
        return self.add(game)

    def add(self, game: SavedGame) -> int:
        """It keeps its number if that is free, and comes last in the order of opening until `reopen`."""

        def insert() -> int:
            taken = not game.id or self._db.execute("SELECT 1 FROM games WHERE id = ?", (game.id,)).fetchone()
            (number,) = self._db.execute(
                "INSERT INTO games (id, started, opened, seed, dealt, cursor, bookmark, lock, summary, fix)"
                " SELECT ?, ?, coalesce(min(opened), 1) - 1, ?, '', 0, '', '', '', '' FROM games RETURNING id",
                (None if taken else game.id, game.started, game.seed),
            ).fetchone()
            self._write(
                number, Standing(game.cursor, game.bookmark, game.summary, game.fix, game.replaced), 0, game.moves
            )
            texts = {"dealt": json.dumps(sorted(game.dealt)), "lock": json.dumps(game.lock)}
            self._update(number, **texts, shown=json.dumps(game.shown), counted=game.counted, damaged=game.damaged)
            return int(number)

        return self._change(insert)

    def save(self, game: int, standing: Standing, first: int | None = None, moves: Sequence[SavedMove] = ()) -> None:
        """Store where a game stands, or raise `StorageError`. The moves take the place of all from `first` on."""
        self.changes += 1
        with explained(), self._db:
            self._write(game, standing, first, moves)

    def _write(self, game: int, standing: Standing, first: int | None, moves: Sequence[SavedMove]) -> None:
        if first is not None:
            self._db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (game, first))
            rows = ((game, number, *move) for number, move in enumerate(moves, first))
            self._db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", rows)
            self._db.execute("UPDATE games SET damaged = 0 WHERE id = ?", (game,))
        self._update(
            game,
            cursor=standing.cursor,
            bookmark=json.dumps(standing.bookmark._asdict()),
            summary=json.dumps(standing.summary._asdict()),
            fix=json.dumps(standing.fix and standing.fix._asdict()),
            replaced=json.dumps(standing.replaced),
        )

    def _update(self, game: int, **columns: str | int) -> None:
        settings = ", ".join(f"{column} = ?" for column in columns)
        self._db.execute(f"UPDATE games SET {settings} WHERE id = ?", (*columns.values(), game))
        self._seal(game)

    def _seal(self, game: int) -> None:
        checksum = self._row(game).checksum_with(self._moves(game))
        self._db.execute("UPDATE games SET checksum = ? WHERE id = ?", (checksum, game))

    def save_lock(self, game: int, lock: dict[str, str]) -> None:
        self._change(lambda: self._update(game, lock=json.dumps(lock)))

    def save_dealing(self, game: int, dealt: frozenset[str], shown: Shown) -> None:
        self._change(lambda: self._update(game, dealt=json.dumps(sorted(dealt)), shown=json.dumps(shown)))

    def count_in_wins(self, game: int, counted: bool) -> None:
        self._change(lambda: self._update(game, counted=counted))

    def delete(self, game: int) -> None:
        def remove() -> None:
            self._db.execute("DELETE FROM moves WHERE game = ?", (game,))
            self._db.execute("DELETE FROM games WHERE id = ?", (game,))

        self._change(remove)

    def save_in_box(self, values: Box) -> None:
        self._change(lambda: self._write_box(values))

    def _write_box(self, values: Box) -> None:
        rows = ((*key, value, _checksum(*key, value)) for key, value in values.items())
        self._db.executemany("INSERT OR REPLACE INTO box VALUES (?, ?, ?, ?)", rows)

    def reopen(self, game: int) -> None:
        """Make this the game that the app resumes."""
        update = "UPDATE games SET opened = (SELECT max(opened) + 1 FROM games) WHERE id = ?"
        self._change(lambda: self._db.execute(update, (game,)))

    # Reading

    def image(self) -> bytes:
        """The bytes of a file with all of these games."""
        with explained():
            return self._db.serialize()

    def check(self) -> None:
        """Read everything, and raise `DamagedJournal` if anything is wrong."""
        with explained():
            if self._db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise DamagedJournal
            (moves,) = self._db.execute("SELECT count(*) FROM moves").fetchone()
            if moves != sum(len(self.load(game.id).moves) for game in self.listings()):
                raise DamagedJournal
            if not all(is_box_row(*row) for row in self._db.execute("SELECT card, field, value, checksum FROM box")):
                raise DamagedJournal

    def box(self) -> Box:
        with explained():
            return {(card, name): value for card, name, value in self._db.execute("SELECT card, field, value FROM box")}

    def listings(self) -> list[Listing]:
        """Every game, the latest opened first."""
        with explained():
            rows = self._db.execute("SELECT id, started, summary, counted, damaged FROM games ORDER BY opened DESC")
            return [
                Listing(game, started, _or_else(UNREADABLE, summary), bool(counted), bool(damaged))
                for game, started, summary, counted, damaged in rows
            ]

    def recent(self, limit: int) -> list[SavedGame]:
        """The games opened most recently, latest first. A limit of -1 gives them all."""
        with explained():
            rows = self._db.execute("SELECT id FROM games ORDER BY opened DESC LIMIT ?", (limit,)).fetchall()
        return [self.load(game) for (game,) in rows]

    def load(self, game: int) -> SavedGame:
        with explained():
            return self._row(game).game(game, self._moves(game))

    def _row(self, game: int) -> Row:
        return Row(*self._db.execute(f"SELECT {', '.join(Row._fields)} FROM games WHERE id = ?", (game,)).fetchone())

    def _moves(self, game: int) -> list[SavedMove]:
        rows = self._db.execute("SELECT entries, copies FROM moves WHERE game = ? ORDER BY number", (game,))
        return [SavedMove(*row) for row in rows]
