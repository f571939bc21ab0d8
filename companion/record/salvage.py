"""Reading what is left of a damaged database."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from msgspec import Struct, field

from companion.record.journal import Journal, in_memory
from companion.record.progress import SavedMove
from companion.record.rows import Row, is_box_row, move_checksum, move_of_format_1
from companion.record.saved_game import Box
from companion.record.storage_errors import DamagedJournal, DiskTrouble, StorageError, explained

_PAGE = 4096
_MOST_MOVES = 20_000
_SELECT_MOVES = "SELECT game, number, entries, copies, author, attempt, checksum FROM moves"


class _Table(NamedTuple):
    """See "B-tree Pages" in SQLite's "Database File Format"."""

    root: int
    leaf_type: int


_GAMES, _MOVES = _Table(2, 0x0D), _Table(4, 0x0A)


class Remains(Struct):
    rows: dict[int, Row] = field(default_factory=dict)
    moves: dict[int, dict[int, SavedMove]] = field(default_factory=dict)
    order: list[int] = field(default_factory=list)
    """The games, latest opened first, if that could be read."""
    box: Box = field(default_factory=dict)
    all_listed: bool = False
    whole_box: bool = False


def check_unlocked(path: Path) -> None:
    """Raise `ForeignJournal` if another copy of the app has the file open."""
    with (
        suppress(DamagedJournal, DiskTrouble),
        explained(),
        closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", timeout=1, uri=True)) as db,
    ):
        db.execute("PRAGMA user_version")


def has_log(image: bytes) -> bool:
    """Whether a database was written with a write-ahead log, as format 1 was."""
    return image[18:20] == b"\2\2"


def settled(files: Mapping[str, bytes]) -> bytes:
    """A database as SQLite finds it after a power cut, with its log played in or its journal rolled back."""
    with explained(), TemporaryDirectory() as folder:
        for suffix, data in files.items():
            Path(folder, f"games{suffix}").write_bytes(data)
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(Path(folder, "games"))) as db:
            db.execute("PRAGMA journal_mode = DELETE")
        return Path(folder, "games").read_bytes()


def _with_new_first_page(image: bytes) -> bytes:
    """The first page holds only the header and the schema, and nothing can be read if it or the length is wrong."""
    pages = max(ceil(len(image) / _PAGE), _MOVES.root + 1)
    with closing(Journal(None)) as empty:
        first = empty.image()[:_PAGE]
    return first[:28] + pages.to_bytes(4) + first[32:] + image[_PAGE:].ljust((pages - 1) * _PAGE, b"\0")


def _select(db: sqlite3.Connection, query: str, *values: int) -> tuple[list[Any], bool]:
    """The rows up to the first damage, and whether those are all."""
    rows = []
    try:
        with explained():
            for row in db.execute(query, values):
                rows.append(row)
    except StorageError:
        return rows, False
    return rows, True


def _numbers(db: sqlite3.Connection, query: str) -> tuple[list[int], bool]:
    """Games' numbers, and whether those are all. SQLite reads a zeroed row as number 0, with no error."""
    rows, read = _select(db, query)
    numbers = [game for (game,) in rows if type(game) is int and game > 0]
    return numbers, read and len(set(numbers)) == len(rows)


def _leaves(image: bytes, table: _Table, query: str) -> Iterator[Any]:
    """A table's rows, also those that a damaged page has cut off from its root: each leaf is read as the root."""
    start = (table.root - 1) * _PAGE
    for offset in range(_PAGE, len(image), _PAGE):
        if image[offset] == table.leaf_type:
            with closing(_opened(image[:start] + image[offset : offset + _PAGE] + image[start + _PAGE :])) as db:
                yield from _select(db, query)[0]


def _opened(image: bytes) -> sqlite3.Connection:
    db = in_memory(image)
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


def remains(image: bytes) -> Remains:
    found, image = Remains(), _with_new_first_page(image)
    for game, *row in _leaves(image, _GAMES, f"SELECT id, {', '.join(Row._fields)} FROM games NOT INDEXED"):
        if game > 0 and isinstance(row[1], str):
            found.rows[game] = Row(*row)
    for row in _leaves(image, _MOVES, _SELECT_MOVES):
        _add_move(found, row)
    with closing(_opened(image)) as db:
        _, in_table = _numbers(db, "SELECT id FROM games NOT INDEXED")
        found.order, in_index = _numbers(db, "SELECT id FROM games ORDER BY opened DESC")
        found.all_listed = in_table or in_index
        # Inner pages hold moves too. A scan stops at a damaged page, while a search for one move can go around it.
        for row in _select(db, _SELECT_MOVES)[0]:
            _add_move(found, row)
        for game in {*found.rows, *found.moves, *found.order}:
            known = found.moves.get(game, {})
            last = min(max(known, default=0), _MOST_MOVES)
            for number in set(range(last + 2)).difference(known):
                for row in _select(db, f"{_SELECT_MOVES} WHERE game = ? AND number = ?", game, number)[0]:
                    _add_move(found, row)
        rows, read = _select(db, "SELECT card, field, value, checksum FROM box")
        found.box = {(row[0], row[1]): row[2] for row in rows if is_box_row(*row)}
        found.whole_box = read and len(found.box) == len(rows)
    return found


def _add_move(found: Remains, row: tuple[Any, ...]) -> None:
    match row:
        case (int(game), int(number), str(entries), str(copies), str(author), int(attempt), checksum) if game > 0:
            move = SavedMove(entries, copies, author, attempt) if author else move_of_format_1(entries, copies)
            moves = found.moves.setdefault(game, {})
            # A damaged key can make a row pass for another move, which it must not replace.
            if number not in moves or checksum in (None, move_checksum(game, number, move)):
                moves[number] = move
