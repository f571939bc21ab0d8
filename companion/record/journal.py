"""Saved games in SQLite. Every change is one transaction, and the one file is whole when its method returns."""

import sqlite3
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

from companion.record import schema
from companion.record.progress import Bookmark, SavedMove
from companion.record.rows import Row, checksum_of, is_box_row, move_checksum, read_fields, sum_of_checksums, to_json
from companion.record.saved_game import UNREADABLE, Box, Listing, SavedGame, SavePoint, Shown, Summary
from companion.record.storage_errors import DamagedJournal, DiskTrouble, ForeignJournal, explained
from companion.text import tr

_Result = TypeVar("_Result")


def default_path() -> Path:
    return user_data_path("pandemic-companion", appauthor=False) / "games.sqlite3"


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
        """This number rises with every change."""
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
        if not 0 <= version <= schema.HIGHEST_VERSION:
            raise DamagedJournal
        if version > schema.VERSION:
            raise ForeignJournal(tr("The saved games come from a newer release of the app."))
        db.execute("PRAGMA journal_mode = TRUNCATE")
        db.execute("PRAGMA synchronous = FULL")
        # Otherwise deleted games and steps would stay in the file, where mending could find them.
        db.execute("PRAGMA secure_delete = ON")
        with db:
            schema.upgrade(db, version)
            if version == 1:
                for (game,) in db.execute("SELECT id FROM games").fetchall():
                    self._write_checksum(game)
                self._write_box(self.box())

    def close(self) -> None:
        self._db.close()
        if self._file:
            self._file.close()

    # While the file cannot be written

    def stand_in(self, open_file: Callable[[], "Journal"] | None) -> None:
        """Take the place of a file until `open_file` succeeds."""
        self.is_stand_in, self._open_file = True, open_file

    @property
    def leaves_files_alone(self) -> bool:
        """The data folder belongs to another copy of the app, or to a newer release."""
        return self.is_stand_in and not (self._file or self._open_file)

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
        """Run a transaction, in memory if the disk refuses it."""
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
        """Store a game. It keeps its number if that is free, and comes last in the order of opening until `reopen`."""

        def insert() -> int:
            taken = not game.id or self._db.execute("SELECT 1 FROM games WHERE id = ?", (game.id,)).fetchone()
            (number,) = self._db.execute(
                "INSERT INTO games (id, started, opened, seed, dealt, cursor, bookmark, lock, summary, fix)"
                " SELECT ?, ?, coalesce(min(opened), 1) - 1, ?, '', 0, '', '', '', '' FROM games RETURNING id",
                (None if taken else game.id, game.started, game.seed),
            ).fetchone()
            self._write(
                number, SavePoint(game.cursor, game.bookmark, game.summary, game.fix, game.replaced), 0, game.moves
            )
            texts = {"dealt": to_json(sorted(game.dealt)), "lock": to_json(game.lock)}
            self._update(number, **texts, shown=to_json(game.shown), counted=game.counted, damaged=game.damaged)
            return int(number)

        return self._change(insert)

    def save(self, game: int, point: SavePoint, first: int | None = None, moves: Sequence[SavedMove] = ()) -> None:
        """Store where a game stands, or raise `StorageError`. The moves take the place of all from `first` on."""
        self.changes += 1
        with explained(), self._db:
            self._write(game, point, first, moves)

    def _write(self, game: int, point: SavePoint, first: int | None, moves: Sequence[SavedMove]) -> None:
        if first is not None:
            self._db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (game, first))
            rows = (
                (game, number, *move, move_checksum(game, number, move)) for number, move in enumerate(moves, first)
            )
            self._db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
            self._db.execute("UPDATE games SET damaged = 0 WHERE id = ?", (game,))
        self._update(
            game,
            cursor=point.cursor,
            bookmark=to_json(point.bookmark._asdict()),
            summary=to_json(point.summary._asdict()),
            fix=to_json(point.fix),
            replaced=to_json(point.replaced),
        )

    def _update(self, game: int, **columns: str | int) -> None:
        settings = ", ".join(f"{column} = ?" for column in columns)
        self._db.execute(f"UPDATE games SET {settings} WHERE id = ?", (*columns.values(), game))
        self._write_checksum(game)

    def _write_checksum(self, game: int) -> None:
        (of_moves,) = self._db.execute(
            "SELECT coalesce(sum(checksum), 0) FROM moves WHERE game = ?", (game,)
        ).fetchone()
        checksum = self._row(game).checksum_with(of_moves)
        self._db.execute("UPDATE games SET checksum = ? WHERE id = ?", (checksum, game))

    def save_lock(self, game: int, lock: dict[str, str]) -> None:
        self._change(lambda: self._update(game, lock=to_json(lock)))

    def save_dealing(self, game: int, dealt: frozenset[str], shown: Shown) -> None:
        self._change(lambda: self._update(game, dealt=to_json(sorted(dealt)), shown=to_json(shown)))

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
        rows = ((*key, value, checksum_of(*key, value)) for key, value in values.items())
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
            games = {game.id: self.load(game.id).moves for game in self.listings()}
            stored = self._db.execute("SELECT game, count(*), sum(checksum) FROM moves GROUP BY game")
            if set(stored) != {(game, len(moves), sum_of_checksums(game, moves)) for game, moves in games.items()}:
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
                Listing(game, started, read_fields(summary, UNREADABLE), bool(counted), bool(damaged))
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
        query = f"SELECT {', '.join(SavedMove._fields)} FROM moves WHERE game = ? ORDER BY number"
        return [SavedMove(*row) for row in self._db.execute(query, (game,))]
