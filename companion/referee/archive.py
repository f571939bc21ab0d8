"""Everything in one file: the games, My box and the settings. Restoring one only ever adds."""

import json
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import asdict
from datetime import datetime
from typing import Any, NamedTuple

from companion.record.journal import Box, DamagedJournal, Journal, SavedGame, StorageError, explained, in_memory
from companion.record.settings import Settings, valid_settings
from companion.referee.mending import examine
from companion.referee.my_box import MyBox
from companion.text import tr, trn

PREFIX = "pandemic-backup-"
SUFFIX = ".sqlite3"
MOST_BYTES = 100_000_000


class Archive(NamedTuple):
    games: list[SavedGame]
    box: Box
    settings: dict[str, Any]
    whole: bool


def file_name() -> str:
    return f"{PREFIX}{datetime.now().astimezone():%Y-%m-%d}{SUFFIX}"


def pack(games: Iterable[SavedGame], box: Box, settings: Settings) -> bytes:
    """A database of saved games, with one more table for the settings."""
    with closing(Journal(None)) as journal:
        for game in games:
            journal.add(game)
        journal.save_in_box(box)
        image = journal.image()
    with closing(in_memory(image)) as db:
        with db:
            db.execute("CREATE TABLE settings (json TEXT NOT NULL)")
            db.execute("INSERT INTO settings VALUES (?)", (json.dumps(asdict(settings)),))
        return db.serialize()


def secret_keepers(game: SavedGame) -> list[str]:
    """Who must agree before a game goes into a backup by touch: all who have a PIN, until the game is over."""
    if game.summary.result:
        return []
    return sorted(name.removesuffix(" pin") for name, digest in game.lock.items() if name.endswith(" pin") and digest)


def unpack(data: bytes) -> Archive:
    """Also reads the app's own file and its automatic backups. Raises `StorageError`."""
    if len(data) > MOST_BYTES:
        raise StorageError(tr("The file is larger than any backup."))
    journal, damage = examine({"": data})
    with closing(journal):
        games, box = journal.recent(-1), journal.box()
    settings = {}
    with suppress(DamagedJournal), explained(), closing(in_memory(data)) as db:
        settings = valid_settings(dict(json.loads(db.execute("SELECT json FROM settings").fetchone()[0])))
    if not (games or box or settings):
        raise StorageError(tr("This file is not a backup, or nothing in it can be read."))
    return Archive(games, box, settings, not damage)


def _holds(here: SavedGame, game: SavedGame) -> bool:
    """Whether a game has every step of another, in force, undone or replaced."""
    lines = [here.moves, *([*here.moves[: each.start], *each.moves] for each in here.replaced)]
    return here.started == game.started and any(line[: len(game.moves)] == game.moves for line in lines)


def restore(archive: Archive, journal: Journal, box: MyBox) -> str:
    """Add the games and the values of My box that are missing, and say what came of it."""
    here = journal.recent(-1)
    new = [game for game in archive.games if not any(_holds(each, game) for each in here)]
    for game in new:
        journal.add(game)
    box.fill_in(archive.box)
    sentences = [trn("Restored {n} game.", "Restored {n} games.", len(new))]
    if known := len(archive.games) - len(new):
        sentences.append(trn("{n} was here already.", "{n} were here already.", known))
    if not archive.whole:
        sentences.append(tr("The backup is damaged, so some of it may be missing."))
    return " ".join(sentences)


def settings_to_restore(archive: Archive, now: Settings) -> dict[str, Any]:
    """Those that have not been changed here."""
    return {name: value for name, value in archive.settings.items() if getattr(now, name) == getattr(Settings(), name)}
