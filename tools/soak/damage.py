"""Damage the saved games at random. The app must start, lose only what was damaged, and say what it lost."""

import argparse
import random
import re
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from companion.record.journal import Journal, in_memory
from companion.referee.library import Library
from companion.referee.saved import describe, open_games
from companion.referee.tally import finished
from companion.referee.transfer import records
from tools.soak.games import any_options, save, whole_game

PAGE = 4096
FORMAT_1_COLUMNS = {"games": 10, "moves": 4, "box": 3}
BOX = {("goal-1", "name"): "Cure"}


def as_format_1(image):
    with closing(in_memory(image)) as db:
        for table, kept in FORMAT_1_COLUMNS.items():
            for _, column, *_ in db.execute(f"PRAGMA table_info({table})").fetchall()[kept:]:
                db.execute(f"ALTER TABLE {table} DROP {column}")
        db.executescript("UPDATE games SET summary = json_remove(summary, '$.winners'); PRAGMA user_version = 1;")
        return db.serialize()


def database_and_backup(games, seed):
    """Return the bytes of a database of games, and of a backup from before the last game's last steps."""
    journal = Journal(None)
    journal.save_in_box(BOX)
    for number in range(games):
        entries = whole_game(any_options(f"{seed} {number}"), f"{seed} {number}")
        referee = save(journal, entries[:-10])
        backup = journal.image()
        for entry in entries[-10:]:
            referee.enter([entry])
    return journal.image(), backup


def damaged(image, kind, chance):
    data = bytearray(image)
    size = 512 if kind == "zeroed sector" else PAGE
    for _ in range(chance.choice((1, 1, 1, 3))):
        start, other = (chance.randrange(len(image) // size) * size for _ in range(2))
        if kind == "cut short":
            del data[chance.randrange(len(image)) :]
        elif kind == "flipped bit":
            data[chance.randrange(len(image))] ^= 1 << chance.randrange(8)
        else:
            fill = {"page of noise": chance.randbytes(size), "misplaced page": image[other : other + size]}
            data[start : start + size] = fill.get(kind, bytes(size))
    return bytes(data)


def raw_rows(image, game):
    """What SQLite gives of a game with no help from the app."""
    try:
        with closing(in_memory(image)) as db:
            queries = ("SELECT * FROM games WHERE id = ?", "SELECT * FROM moves WHERE game = ?")
            return [db.execute(query, (game,)).fetchall() for query in queries]
    except (sqlite3.Error, UnicodeDecodeError, MemoryError):
        return None


def start_without_screen(journal, referee, warning):
    library = Library(journal, referee)
    assert all(describe(game) for game in journal.listings())
    finished(journal)
    records(journal.recent(1))
    library.close()


def attempt(image, backup, chance, tally, start=start_without_screen):
    kinds = ["zeroed page", "zeroed sector", "page of noise", "misplaced page", "cut short"]
    if chance.random() < 0.25:
        image, backup = as_format_1(image), b""
    else:
        # Format 1 has no checksums, so a flipped bit can pass there.
        kinds.append("flipped bit")
        backup = chance.choice((backup, b""))
    kind = chance.choice(kinds)
    data, before = damaged(image, kind, chance), {game.id: game for game in Journal(None, image).recent(-1)}
    backed_up = {game.id: game for game in Journal(None, backup).recent(-1)}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.sqlite3")
        path.write_bytes(data)
        if backup:
            Path(f"{path}.backup-1").write_bytes(backup)
        journal, referee, warning = open_games(path)
        assert not journal.is_stand_in, warning
        after, box = {game.id: game for game in journal.recent(-1)}, journal.box()
        start(journal, referee, warning)
        if warning and data:
            assert Path(folder, "damaged-1-games.sqlite3").read_bytes() == data
        journal, _, again = open_games(path)
        journal.close()
        assert not again, again
    assert box == BOX or (not backup and "My box" in warning), f"{kind}: My box has changed: {warning}"
    for number, game in before.items():
        found = after.get(number)
        if found and replace(found, damaged=False) == game:
            tally["games whole"] += 1
            continue
        assert raw_rows(data, number) != raw_rows(image, number), f"{kind}: game {number} was readable"
        named = re.search(rf"game {number}\b|\d more", warning)
        assert named or (not found and "games may be missing" in warning), f"{kind}: game {number}: {warning}"
        kept = found.moves if found else []
        assert len(kept) >= len(backed_up[number].moves if backup else ()), f"{kind}: the backup was not used"
        assert kept == game.moves[: len(kept)] or kind in ("flipped bit", "zeroed sector"), (
            f"{kind}: steps have changed"
        )
        tally[f"games {'shortened' if found else 'lost'} {'with' if backup else 'without'} a backup"] += 1
    tally[kind] += 1
    if warning:
        tally["mended"] += 1


def soak(files, seed, games=8, start=start_without_screen):
    (image, backup), tally = database_and_backup(games, seed), Counter()
    for number in range(files):
        try:
            attempt(image, backup, random.Random(f"{seed} {number}"), tally, start)
        except Exception as fault:
            fault.add_note(f"File {number} with seed {seed}")
            raise
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=int, nargs="?", default=300)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    args = parser.parse_args()
    figures = "; ".join(f"{what}: {number}" for what, number in sorted(soak(**vars(args)).items()))
    print(f"{args.files} damaged files, and every one opened. {figures}")
