"""The files in former-rules were made before a rule was corrected. Never edit one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.cli import main
from companion.record import Replay, format_entry, format_record, parse_entry, replay
from companion.record.journal import default_path
from companion.record.migration import migrated
from companion.referee.report import as_json
from companion.referee.saved import open_games
from tests.scenario import position

FORMER = Path(__file__).with_name("former-rules")
RECORD = FORMER / "special-orders.txt"
EXPECTED = json.loads((FORMER / "special-orders.json").read_text(encoding="utf-8"))
ORDERS = "set hand p1 lagos; set in-effect special-orders p2"


def summary(played):
    report = json.loads(json.dumps(as_json(played)))
    return {key: report[key] for key in EXPECTED}


def lines_after_migration(state, *lines):
    return [format_entry(entry) for entry in migrated(state, map(parse_entry, lines))]


def test_check_refuses_the_first_outdated_move(capsys):
    main(["check", "--json", str(RECORD)])
    assert json.loads(capsys.readouterr().out)["refused"]["line"] == 10


def test_a_migrated_record_ends_where_it_did_and_passes_check():
    played = replay(RECORD.read_text(encoding="utf-8"), migrate=True)
    assert played.refused is None
    assert summary(played) == EXPECTED
    assert sum(line.startswith("Overruled") for line in played.log) == 4
    again = replay(format_record(played.entries))
    assert (again.refused, again.state) == (None, played.state)


def test_migrating_twice_changes_nothing_more():
    state = position(ORDERS, roles="pilot,medic")
    once = lines_after_migration(state, "p1 fly miami", "p1 drive miami pawn=p2", "p1 end")
    assert once == ["p1 fly miami", "overrule", "p1 drive miami pawn=p2", "p1 end"]
    assert lines_after_migration(state, *once) == once


@pytest.mark.parametrize(
    "line",
    [
        "p1 drive miami",
        "p1 drive lima pawn=p2",
        "p1 direct tokyo pawn=p2",
        "p1 shuttle paris pawn=p2",
        "p1 drive miami pawn=p3",
        "p1 build",
    ],
)
def test_what_was_never_legal_is_not_overruled(line):
    state = position(ORDERS, roles="pilot,medic,scientist")
    assert lines_after_migration(state, line, "p1 end") == [line, "p1 end"]


def opened(path):
    """Return the latest saved game's position and its moves."""
    journal, referee, warning = open_games(path)
    journal.close()
    assert not warning
    return summary(Replay(referee.state)), [[format_entry(entry) for entry in move.entries] for move in referee.moves]


def test_a_database_with_outdated_moves_opens_whole_again_and_again(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as database:
        database.executescript((FORMER / "special-orders.sql").read_text(encoding="utf-8"))
    for _ in range(2):
        facts, moves = opened(tmp_path / "games.sqlite3")
        assert (facts, len(moves)) == (EXPECTED, 14)
        assert moves[8] == ["overrule", "p1 shuttle paris pawn=p2"]


def test_a_record_with_outdated_moves_is_imported_whole():
    assert main(["import", str(RECORD)]) == 0
    facts, moves = opened(default_path())
    assert facts == EXPECTED
    assert sum(move.count("overrule") for move in moves) == 4
