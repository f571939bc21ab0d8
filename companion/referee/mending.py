"""Making sound saved games of damaged ones, with the help of the newest automatic backup."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count, takewhile
from pathlib import Path

from msgspec import Struct, field

from companion.record.backups import sound_backups
from companion.record.journal import Journal
from companion.record.progress import Bookmark, SavedMove
from companion.record.rows import Row, read_fields
from companion.record.salvage import Remains, has_log, remains, settled
from companion.record.saved_game import UNREADABLE, Listing, SavedGame
from companion.record.storage_errors import DamagedJournal
from companion.referee.move import replayed
from companion.referee.saving import summary
from companion.rules import new_game
from companion.rules.play.game import DECKS

_HEADER = b"SQLite format 3\0\x10\0"


class Damage(Struct):
    used_backup: bool = False
    shortened: list[Listing] = field(default_factory=list)
    """Games that may lack their latest steps."""
    lost: list[Listing] = field(default_factory=list)
    unlisted: bool = False
    """It is not known which games there were."""
    box: bool = False


def examine(files: Mapping[str, bytes], path: Path | None = None) -> tuple[Journal, Damage | None]:
    """A database's games in memory, and what was wrong with it. The backups beside `path` fill the gaps."""
    image = files.get("", b"")
    backups = sound_backups(path) if path else iter(())
    # SQLite would play any log that it finds into the file, also one that another file left behind.
    stale_log = "-wal" in files and not has_log(image)
    beside = {suffix: data for suffix, data in files.items() if suffix and not (stale_log and suffix == "-wal")}
    if not image:
        backup = next(backups, b"")
        if backup and Journal(None, backup).listings():
            return _mend(b"", backup)
        return Journal(None, backup), Damage(used_backup=bool(backup)) if backup or files else None
    current = settled({"": image, **beside}) if beside else image
    journal = _if_sound(current)
    alone = _if_sound(image) if beside else journal
    # Format 1 never deleted a game, so a log that takes one away is another file's.
    if journal and not ("-wal" in beside and alone and _seeds(alone) - _seeds(journal)):
        return journal, Damage() if stale_log else None
    mended, damage = _mend(image if alone else current, next(backups, b""))
    if alone and journal:
        for game in journal.recent(-1):
            if game.seed not in _seeds(alone):
                mended.add(game)
    return mended, damage


def _seeds(journal: Journal) -> set[str]:
    return {game.seed for game in journal.recent(-1)}


def _if_sound(image: bytes) -> Journal | None:
    if not image.startswith(_HEADER) or image[18:20] not in (b"\1\1", b"\2\2"):
        return None
    try:
        journal = Journal(None, image)
        journal.check()
    except DamagedJournal:
        return None
    return journal


def _mend(image: bytes, backup: bytes) -> tuple[Journal, Damage]:
    left = remains(image) if image else Remains()
    earlier = remains(backup) if backup else Remains()
    journal, damage = Journal(None), Damage(unlisted=not left.all_listed)
    numbers = {*left.rows, *left.moves, *left.order, *earlier.rows}
    order = [*left.order, *sorted(numbers.difference(left.order, earlier.order), reverse=True), *earlier.order]
    for number in dict.fromkeys(order):
        row, moves = left.rows.get(number), left.moves.get(number, {})
        if game := _whole(number, row, moves):
            journal.add(game)
            continue
        old_row, old_moves = earlier.rows.get(number), earlier.moves.get(number, {})
        if row and old_row and row.seed != old_row.seed and row.started != old_row.started:
            old_row, old_moves = None, {}  # The number of a deleted game is used again.
        damage.used_backup |= bool(old_row)
        if game := next(filter(None, _completed(number, row, moves, old_row, old_moves)), None):
            journal.add(game)
        elif game := _readable_part(number, row, moves, _whole(number, old_row, old_moves)):
            journal.add(game)
            damage.shortened.append(Listing(number, game.started, game.summary))
        elif row or 0 in moves or number in left.order:
            damage.lost.append(Listing(number, "", read_fields(row.summary, UNREADABLE) if row else UNREADABLE))
    journal.save_in_box(left.box if left.whole_box else earlier.box | left.box)
    damage.box = not left.whole_box
    damage.used_backup |= damage.box and bool(earlier.box)
    return journal, damage


def _in_order(moves: Mapping[int, SavedMove]) -> list[SavedMove]:
    return [moves[number] for number in takewhile(moves.__contains__, count())]


def _whole(number: int, row: Row | None, moves: Mapping[int, SavedMove]) -> SavedGame | None:
    with suppress(DamagedJournal):
        if row and (row.checksum is not None or len(_in_order(moves)) == len(moves)):
            game = row.game(number, _in_order(moves))
            # Format 1 has no checksum, so only the rules can tell.
            if row.checksum is not None or len(replayed(new_game(), game.moves)) == len(game.moves):
                return game
    return None


def _completed(
    number: int, row: Row | None, moves: dict[int, SavedMove], old_row: Row | None, old_moves: dict[int, SavedMove]
) -> Iterator[SavedGame | None]:
    """The game with parts from the backup. Its checksum proves that it is then as it was."""
    if row and old_row and row.checksum is not None:
        for steps in (old_moves | moves, moves | old_moves):
            yield _whole(number, row, steps)
            yield _whole(number, old_row._replace(checksum=row.checksum), steps)


def _readable_part(
    number: int, row: Row | None, moves: dict[int, SavedMove], old: SavedGame | None
) -> SavedGame | None:
    """The backup's game or the damaged one, whichever goes further."""
    old_moves = dict(enumerate(old.moves if old else ()))
    same_game = all(moves.get(step, move) == move for step, move in old_moves.items())
    played = replayed(new_game(), _in_order(old_moves | moves if same_game else moves))
    if old and len(played) <= len(old.moves):
        return replace(old, damaged=True)
    if not played:
        return None
    game = old or _without_moves(number, row)
    cursor = min(row.cursor, len(played)) if row and type(row.cursor) is int and row.cursor > 0 else len(played)
    return replace(
        game,
        moves=[move.saved() for move in played],
        cursor=cursor,
        lock=_without_moves(number, row).lock | game.lock,
        bookmark=Bookmark(),
        fix=None,
        replaced=tuple(each for each in game.replaced if each.start <= len(played)),
        summary=summary(played[0].state, played[cursor - 1].state),
        damaged=True,
    )


def _without_moves(number: int, row: Row | None) -> SavedGame:
    """A game made of the columns that can still be read. Without its seed, a game is shuffled anew and has no PINs."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    kept, step = Row(now, secrets.token_hex(16), "[]", 1, "", "{}", "", "null", "[]", "{}", 1, 1, None), SavedMove("")
    for column in ("started", "seed", "dealt", "lock", "replaced", "shown") if row else ():
        with suppress(DamagedJournal):
            if isinstance(getattr(row, column), str):
                changed = kept._replace(**{column: getattr(row, column)})
                changed.game(number, [step])
                kept = changed
    game = kept.game(number, [step])
    return replace(game, dealt=game.dealt.intersection(DECKS))
