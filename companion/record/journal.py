"""Saved games in SQLite. Every change is one transaction, on disk before its method returns."""

import json
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from platformdirs import user_data_path

from companion.record.progress import Aside, Bookmark, Fix, Replaced, SavedMove
from companion.rules.language import tr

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
"""
_MIGRATIONS = (_FORMAT_1, _FORMAT_2)
VERSION = len(_MIGRATIONS)


class StorageError(Exception):
    """The journal could not be read or written. The message is for the players."""


class DamagedJournal(StorageError):
    pass


class ForeignJournal(StorageError):
    """It belongs to another copy of the app, or to a newer release."""


class Summary(NamedTuple):
    names: Sequence[str]
    roles: Sequence[str]
    epidemics: int
    challenges: Sequence[str]
    turns: int
    result: str | None


class Listing(NamedTuple):
    id: int
    started: str
    summary: Summary


class Standing(NamedTuple):
    cursor: int
    bookmark: Bookmark
    summary: Summary
    fix: Fix | None = None
    replaced: tuple[Replaced, ...] = ()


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


def default_path() -> Path:
    return user_data_path("pandemic-companion", appauthor=False) / "games.sqlite3"


def set_aside(path: Path) -> Path:
    """Move a damaged file out of the way, with any write-ahead log, and say where it went."""
    spare = next(name for n in count(1) if not (name := path.with_name(f"damaged-{n}-{path.name}")).exists())
    for suffix in ("-wal", "-shm", ""):
        if (file := Path(f"{path}{suffix}")).exists():
            file.rename(f"{spare}{suffix}")
    return spare


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        undecodable = isinstance(error, sqlite3.OperationalError) and not name
        if undecodable or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            raise DamagedJournal(tr("The file of saved games is damaged.")) from error
        if name.startswith("SQLITE_BUSY"):
            raise ForeignJournal(tr("Another copy of the app has the saved games open.")) from error
        raise StorageError(tr("The saved games cannot be written: {reason}.", reason=error)) from error
    except OSError as error:
        raise StorageError(tr("The saved games cannot be written: {reason}.", reason=error.strerror)) from error


@contextmanager
def _intact() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError) as error:
        raise DamagedJournal(tr("The file of saved games is damaged.")) from error


_Note = TypeVar("_Note", Summary, Bookmark)
_UNREADABLE = Summary(["?"], [], 4, [], 0, None)


def _or_else(default: _Note, stored: str) -> _Note:
    """A damaged summary or bookmark costs no game, and the next step writes it anew."""
    try:
        return type(default)(**json.loads(stored))
    except (ValueError, TypeError):
        return default


class Journal:
    def __init__(self, path: Path | None) -> None:
        """With no path, games last only as long as the process."""
        self.is_stand_in = False
        """It takes the place of a file that cannot be written."""
        with _explained():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(0o600)  # it holds the Bio-Terrorist's secrets
            self._db = sqlite3.connect(path or ":memory:", timeout=1)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    @classmethod
    def copy_of(cls, path: Path) -> "Journal":
        """The games of a file that cannot be written, in memory."""
        journal = cls(None)
        with _explained(), TemporaryDirectory() as folder:
            for file in path.parent.glob(f"{path.name}*"):
                shutil.copyfile(file, Path(folder, file.name))
            source = cls(Path(folder, path.name))
            source._db.backup(journal._db)
            source.close()
        return journal

    def _prepare(self) -> None:
        # Holding the lock keeps a second copy of the app from writing over this one's game.
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise ForeignJournal(tr("The saved games come from a newer release of the app."))
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        upgrade = f"{''.join(_MIGRATIONS[version:])} PRAGMA user_version = {VERSION};" if version < VERSION else ""
        self._db.executescript(f"BEGIN EXCLUSIVE; {upgrade} COMMIT;")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with _explained(), self._db:
            yield self._db

    def start(self, seed: str, dealt: frozenset[str], moves: Sequence[SavedMove], summary: Summary) -> int:
        """A new game comes last in the order of opening, until `reopen`."""
        started = datetime.now(UTC).isoformat(timespec="seconds")
        with self._transaction() as db:
            (game,) = db.execute(
                "INSERT INTO games (started, opened, seed, dealt, cursor, bookmark, lock, summary, fix)"
                " SELECT ?, coalesce(min(opened), 1) - 1, ?, ?, 0, '', '{}', '', '' FROM games RETURNING id",
                (started, seed, json.dumps(sorted(dealt))),
            ).fetchone()
            self._write(game, Standing(len(moves), Bookmark(), summary), 0, moves)
        return int(game)

    def save(self, game: int, standing: Standing, first: int | None = None, moves: Sequence[SavedMove] = ()) -> None:
        """Store where a game stands. The moves take the place of all from number `first` on."""
        with self._transaction():
            self._write(game, standing, first, moves)

    def _write(self, game: int, standing: Standing, first: int | None, moves: Sequence[SavedMove]) -> None:
        if first is not None:
            self._db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (game, first))
            rows = ((game, number, *move) for number, move in enumerate(moves, first))
            self._db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", rows)
        texts = (json.dumps(part and part._asdict()) for part in (standing.bookmark, standing.summary, standing.fix))
        self._db.execute(
            "UPDATE games SET cursor = ?, bookmark = ?, summary = ?, fix = ?, replaced = ? WHERE id = ?",
            (standing.cursor, *texts, json.dumps(standing.replaced), game),
        )

    def save_lock(self, game: int, lock: dict[str, str]) -> None:
        with self._transaction() as db:
            db.execute("UPDATE games SET lock = ? WHERE id = ?", (json.dumps(lock), game))

    def box(self) -> dict[tuple[str, str], str]:
        with self._transaction() as db:
            return {(card, field): value for card, field, value in db.execute("SELECT card, field, value FROM box")}

    def save_in_box(self, card: str, field: str, value: str) -> None:
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO box VALUES (?, ?, ?)", (card, field, value))

    def reopen(self, game: int) -> None:
        """Make this the game that the app resumes."""
        with self._transaction() as db:
            db.execute("UPDATE games SET opened = (SELECT max(opened) + 1 FROM games) WHERE id = ?", (game,))

    def listings(self) -> list[Listing]:
        """Every game, the latest opened first."""
        with self._transaction() as db:
            rows = db.execute("SELECT id, started, summary FROM games ORDER BY opened DESC")
            return [Listing(game, started, _or_else(_UNREADABLE, summary)) for game, started, summary in rows]

    def recent(self, limit: int) -> list[SavedGame]:
        """The games opened most recently, latest first. A limit of -1 gives them all."""
        with self._transaction() as db:
            rows = db.execute("SELECT id FROM games ORDER BY opened DESC LIMIT ?", (limit,)).fetchall()
        return [self.load(game) for (game,) in rows]

    def load(self, game: int) -> SavedGame:
        with self._transaction() as db, _intact():
            started, seed, dealt, cursor, bookmark, lock, fix, replaced = db.execute(
                "SELECT started, seed, dealt, cursor, bookmark, lock, fix, replaced FROM games WHERE id = ?", (game,)
            ).fetchone()
            rows = db.execute("SELECT entries, copies FROM moves WHERE game = ? ORDER BY number", (game,))
            moves = [SavedMove(*row) for row in rows]
            decks, mark = frozenset(json.loads(dealt)), _or_else(Bookmark(), bookmark)
            if fix := json.loads(fix):
                fix = Fix(**fix)._replace(moves=tuple(Aside(*move) for move in fix["moves"]))
                fix = fix._replace(undone=tuple(SavedMove(*move) for move in fix.undone))
            replaced = tuple(
                Replaced(start, tuple(SavedMove(*move) for move in steps)) for start, steps in json.loads(replaced)
            )
            return SavedGame(game, started, seed, decks, moves, cursor, mark, dict(json.loads(lock)), fix, replaced)
