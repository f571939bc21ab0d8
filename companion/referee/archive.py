"""Everything in one file: the games, My box, the settings and the learned cards. Restoring one only ever adds."""

from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from companion.record.journal import Journal, in_memory
from companion.record.rows import to_json
from companion.record.saved_game import Box, SavedGame
from companion.record.settings import Settings, valid_settings
from companion.record.storage_errors import DamagedJournal, StorageError, explained
from companion.referee import merging
from companion.referee.lock import phones
from companion.referee.mending import examine
from companion.referee.my_box import MyBox
from companion.referee.referee import DamagedGame, Referee
from companion.rules.model.seats import BT, team_of
from companion.rules.play.game import Options
from companion.text import tr, trn
from vision.learned.store import Store

PREFIX = "pandemic-backup-"
SUFFIX = ".sqlite3"
MOST_BYTES = 100_000_000


class Archive(NamedTuple):
    games: list[SavedGame]
    box: Box
    settings: dict[str, Any]
    whole: bool
    learned: dict[str, bytes]
    """The pictures of the learned cards, by file name."""


def file_name() -> str:
    return f"{PREFIX}{datetime.now().astimezone():%Y-%m-%d}{SUFFIX}"


def pack(games: Iterable[SavedGame], box: Box, settings: Settings, learned: Mapping[str, bytes]) -> bytes:
    """A database of saved games, with further tables for the settings and the learned cards."""
    with closing(Journal(None)) as journal:
        for game in games:
            journal.add(game)
        journal.save_in_box(box)
        image = journal.image()
    with closing(in_memory(image)) as db:
        with db:
            db.execute("CREATE TABLE settings (json TEXT NOT NULL)")
            db.execute("INSERT INTO settings VALUES (?)", (to_json(settings),))
            db.execute("CREATE TABLE learned_cards (name TEXT NOT NULL, picture BLOB NOT NULL)")
            db.executemany("INSERT INTO learned_cards VALUES (?, ?)", learned.items())
        return db.serialize()


def secret_keepers(game: SavedGame) -> list[str]:
    """Who must agree before a game goes into a backup by touch: all whose PIN or phone guards a secret."""
    if game.summary.result:
        return []
    keepers = {name.removesuffix(" pin") for name, digest in game.lock.items() if name.endswith(" pin") and digest}
    if seats := phones(game.lock).keys() - {BT}:
        options = Options.of(game.moves[0].parsed()[0])
        if options.hidden_hands:
            keepers |= seats
        if "team" in options.challenges:
            keepers |= set(map(team_of, seats))
    return sorted(keepers)


def unpack(data: bytes) -> Archive:
    """Read a backup, the app's own file or one of its automatic backups. Raises `StorageError`."""
    if len(data) > MOST_BYTES:
        raise StorageError(tr("The file is larger than any backup."))
    journal, damage = examine({"": data})
    with closing(journal):
        games, box = journal.recent(-1), journal.box()
    settings = {}
    with suppress(DamagedJournal), explained(), closing(in_memory(data)) as db:
        (stored,) = db.execute("SELECT json FROM settings").fetchone()
        settings = valid_settings(msgspec.json.decode(stored, type=dict[str, Any]))
    learned = {}
    with suppress(DamagedJournal), explained(), closing(in_memory(data)) as db:
        for name, picture in db.execute("SELECT name, picture FROM learned_cards"):
            if isinstance(name, str) and isinstance(picture, bytes):
                learned[name] = picture
    if not (games or box or settings):
        raise StorageError(tr("This file is not a backup, or nothing in it can be read."))
    return Archive(games, box, settings, not damage, learned)


def _merged(journal: Journal, here: SavedGame, game: SavedGame, open_game: Referee | None) -> bool:
    """Whether a game gained anything from its copy in the backup. Raises `DamagedGame`."""
    if (here.moves, here.replaced) == (game.moves, game.replaced):
        return False
    referee = open_game if open_game and open_game.game == here.id else Referee(journal, here)
    return merging.merge(journal, referee, game)


def restore(archive: Archive, journal: Journal, box: MyBox, open_game: Referee | None = None) -> str:
    """Add the games, steps and values of My box that are missing, and say what came of it."""
    stored, new, updated = journal.recent(-1), 0, 0
    for game in archive.games:
        for here in (each for each in stored if merging.is_same_game(each, game)):
            with suppress(DamagedGame):
                if _merged(journal, here, game, open_game):
                    updated += 1
                break
        else:
            journal.add(game)
            new += 1
    box.fill_in(archive.box)
    sentences = []
    if new or not updated:
        sentences.append(trn("Restored {n} game.", "Restored {n} games.", new))
    if updated:
        sentences.append(trn("Added what was missing to {n} game.", "Added what was missing to {n} games.", updated))
    if known := len(archive.games) - new - updated:
        sentences.append(trn("{n} was here already.", "{n} were here already.", known))
    if not archive.whole:
        sentences.append(tr("The backup is damaged, so some of it may be missing."))
    return " ".join(sentences)


def restore_learned(archive: Archive, store: Store) -> str:
    """Add the learned cards that are missing, and say how many they were, if any."""
    try:
        added = store.restore(archive.learned)
    except OSError as error:
        return tr("The learned cards cannot be changed: {reason}.", reason=error.strerror)
    return trn("Restored {n} learned card.", "Restored {n} learned cards.", added) if added else ""


def settings_to_restore(archive: Archive, now: Settings) -> dict[str, Any]:
    """The backup's settings, without those that have been changed here."""
    return {name: value for name, value in archive.settings.items() if getattr(now, name) == getattr(Settings(), name)}
