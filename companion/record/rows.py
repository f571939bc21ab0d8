"""The database's rows: their JSON columns, and the checksums that show damage."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

import msgspec

from companion.record.notation import parse_entry
from companion.record.progress import Bookmark, Fix, PendingMove, Replaced, SavedMove, usual_author
from companion.record.saved_game import UNREADABLE, SavedGame, Summary
from companion.record.storage_errors import DamagedJournal, explained
from companion.rules import Refusal

_Fields = TypeVar("_Fields", Bookmark, Summary)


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
    """Format 1 has none."""

    def checksum_with(self, of_moves: int) -> int:
        return checksum_of(self[:-1], of_moves)

    def game(self, number: int, moves: list[SavedMove]) -> SavedGame:
        """Raises `DamagedJournal` unless the row and the moves belong together."""
        decode = msgspec.json.decode
        with explained():
            datetime.fromisoformat(self.started).astimezone()
            checksum = self.checksum_with(sum_of_checksums(number, moves))
            if self.checksum not in (None, checksum) or not 1 <= self.cursor <= len(moves):
                raise DamagedJournal
            return SavedGame(
                number,
                self.started,
                self.seed,
                decode(self.dealt, type=frozenset[str]),
                moves,
                self.cursor,
                read_fields(self.bookmark, Bookmark()),
                decode(self.lock, type=dict[str, str]),
                fix_of_format_1(self.fix) if self.checksum is None else decode(self.fix, type=Fix | None),
                decode(self.replaced, type=tuple[Replaced, ...]),
                decode(self.shown, type=dict[str, list[str]]),
                read_fields(self.summary, UNREADABLE),
                bool(self.counted),
                bool(self.damaged),
            )


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def read_fields(stored: str, default: _Fields) -> _Fields:
    """Read a summary or a bookmark. If it is unreadable the game is not lost, since the next step writes it anew."""
    kind = type(default)
    with suppress(msgspec.DecodeError, UnicodeError, TypeError):
        return msgspec.convert(list(kind(**msgspec.json.decode(stored, type=dict[str, Any]))), kind)
    return default


def checksum_of(*values: object) -> int:
    return zlib.crc32(msgspec.json.encode(values))


def move_checksum(game: int, number: int, move: SavedMove) -> int:
    return checksum_of(game, number, move)


def sum_of_checksums(game: int, moves: Sequence[SavedMove]) -> int:
    return sum(move_checksum(game, number, move) for number, move in enumerate(moves))


def is_box_row(card: object, name: object, value: object, checksum: object) -> bool:
    texts = all(isinstance(part, str) for part in (card, name, value))
    return texts and checksum in (None, checksum_of(card, name, value))


class _FixOfFormat1(msgspec.Struct):
    start: int
    moves: list[tuple[str, str, int, str]]
    """Each has its entries, its copies, its turn and a sentence about it."""
    done: int = 1
    tried: bool = False
    undone: tuple[tuple[str, str], ...] = ()


def fix_of_format_1(stored: str) -> Fix | None:
    fix = msgspec.json.decode(stored, type=_FixOfFormat1 | None)
    if not fix:
        return None
    moves = tuple(PendingMove(move_of_format_1(entries, copies), turn) for entries, copies, turn, _ in fix.moves)
    return Fix(fix.start, moves, fix.done, fix.tried, tuple(move_of_format_1(*move) for move in fix.undone))


def move_of_format_1(entries: str, copies: str) -> SavedMove:
    """Format 1 stored no author. A move that is damaged is left for the replay to find."""
    with suppress(Refusal):
        return SavedMove(entries, copies, usual_author([parse_entry(line) for line in str(entries).split("\n")]))
    return SavedMove(entries, copies)
