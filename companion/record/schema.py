"""The database's tables, and the upgrade from format 1."""

import sqlite3

from companion.record.rows import fix_of_format_1, move_checksum, move_of_format_1, to_json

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
ALTER TABLE moves ADD author TEXT NOT NULL DEFAULT '';      -- the id of the viewer who made it
ALTER TABLE moves ADD attempt INTEGER NOT NULL DEFAULT 0;   -- tells a secret move from an equal one made earlier
ALTER TABLE moves ADD checksum INTEGER;                     -- the game's checksum covers their sum
ALTER TABLE box ADD checksum INTEGER;
"""
_FORMATS = (_FORMAT_1, _FORMAT_2)
VERSION = len(_FORMATS)
HIGHEST_VERSION = 255


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """Begin a transaction that brings the tables to the present format. The caller adds the other checksums."""
    # The version is written at every start, which shows at once whether the file can be written.
    db.executescript(f"BEGIN EXCLUSIVE; {''.join(_FORMATS[version:])}\nPRAGMA user_version = {VERSION};")
    if version == 1:
        for game, number, entries, copies in db.execute("SELECT game, number, entries, copies FROM moves").fetchall():
            move = move_of_format_1(entries, copies)
            values = move.author, move_checksum(game, number, move), game, number
            db.execute("UPDATE moves SET author = ?, checksum = ? WHERE game = ? AND number = ?", values)
        for game, fix in db.execute("SELECT id, fix FROM games").fetchall():
            db.execute("UPDATE games SET fix = ? WHERE id = ?", (to_json(fix_of_format_1(fix)), game))
