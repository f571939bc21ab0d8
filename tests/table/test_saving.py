import os
import signal
import sqlite3
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

from companion.record.journal import Journal, default_path
from companion.record.progress import Replaced, SavedMove
from companion.record.saved_game import SavePoint
from companion.referee.fixing import Fixer
from companion.referee.lock import Lock
from companion.referee.referee import Referee
from companion.referee.saved import open_games
from companion.rules import Entry
from companion.table.public import PublicTable
from tools.tables import position, referee_for, tap

SAMPLE = Path(__file__).parent / "journal-format-1.sql"


def reopened(journal, path):
    journal.close()
    journal, referee, warning = open_games(path)
    assert warning == ""
    return PublicTable(referee)


def test_games_live_in_the_xdg_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert sys.platform != "linux" or default_path() == tmp_path / "pandemic-companion" / "games.sqlite3"


def test_a_killed_process_has_lost_nothing_not_even_half_a_draw(tmp_path):
    script = f"""
import os, pathlib
from companion.record.journal import Journal
from tools.tables import position
table = position("set actions 0", journal=Journal(pathlib.Path({str(tmp_path / "games")!r})))
table.scan(["player-epidemic-3"])
os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).returncode == -signal.SIGKILL
    table = PublicTable(open_games(tmp_path / "games")[1])
    assert table.drafted == ("epidemic",)
    table.scan(["player-epidemic-3"])
    assert "already been drawn" in table.notice


def test_undone_moves_can_be_redone_after_a_restart_until_a_new_move_replaces_them(tmp_path):
    journal = Journal(tmp_path / "games")
    table = position("p1 drive miami; p1 drive bogota", journal=journal)
    table.undo()
    table = reopened(journal, tmp_path / "games")
    assert table.state.pawns["p1"] == "miami"
    table.redo()
    assert table.state.pawns["p1"] == "bogota"
    table.undo()
    table.tap_city("washington")
    assert not table.can_redo


def test_a_setup_page_and_the_dealers_order_survive_a_restart(tmp_path):
    journal = Journal(tmp_path / "games")
    table = PublicTable(referee_for("game roles=medic,scientist", journal, dealt=["infection"], seed=None))
    tap(table, "next")
    again = reopened(journal, tmp_path / "games")
    assert again.prompt().page.kind == "pieces"
    assert again.sight.deal(Entry("event forecast")) == table.sight.deal(Entry("event forecast"))


def test_a_new_game_keeps_the_old_one():
    journal = Journal(None)
    first = referee_for("game roles=medic,scientist", journal).game
    second = referee_for("game roles=medic,scientist", journal).game
    journal.reopen(first)
    assert [saved.id for saved in journal.recent(5)] == [first, second]


def test_an_entry_that_cannot_be_saved_is_not_shown():
    journal = Journal(None)
    table = position(journal=journal)
    journal._db.execute("PRAGMA query_only = ON")
    table.tap_city("miami")
    assert "cannot be written" in table.notice
    assert table.state.pawns["p1"] == "atlanta"


def test_a_damaged_file_is_set_aside_and_never_overwritten(tmp_path):
    noise = os.urandom(5000)
    (tmp_path / "games").write_bytes(noise)
    _, referee, warning = open_games(tmp_path / "games")
    assert referee is None
    assert "damaged-1-games" in warning
    assert (tmp_path / "damaged-1-games").read_bytes() == noise


def test_a_second_copy_of_the_app_is_told_and_leaves_the_game_alone(tmp_path):
    table = position(journal=Journal(tmp_path / "games"))
    _, referee, warning = open_games(tmp_path / "games")
    assert referee is None
    assert "Another copy" in warning
    table.tap_city("miami")
    assert table.state.pawns["p1"] == "miami"


def test_a_file_from_a_newer_release_is_left_as_it_is(tmp_path):
    db = sqlite3.connect(tmp_path / "games")
    db.execute("PRAGMA user_version = 99")
    db.close()
    before = (tmp_path / "games").read_bytes()
    assert "newer release" in open_games(tmp_path / "games")[2]
    assert (tmp_path / "games").read_bytes() == before


def frozen(tmp_path):
    db = sqlite3.connect(tmp_path / "games")
    db.executescript(SAMPLE.read_text(encoding="utf-8"))
    db.close()
    return open_games(tmp_path / "games")


def test_a_journal_of_format_1_opens_and_deals_the_cards_that_it_always_did(tmp_path):
    referee = frozen(tmp_path)[1]
    assert referee.state.names["p1"] == "Zoë #1"
    undone = referee.moves[referee.cursor :]
    for move in undone:
        (entry,), table = move.entries, PublicTable(referee)
        if entry.verb in ("deal", "draw", "infect"):
            seat = entry.args[: entry.verb == "deal"]
            assert (*seat, *table.sight.deal(Entry(entry.verb, seat))) == entry.args
        table.redo()
    assert len(undone) == 12


def test_a_restart_shows_the_instructions_that_were_showing_and_no_others(tmp_path):
    journal = Journal(tmp_path / "games")
    table = position("set cubes paris blue 3; p1 end; draw lima tokyo", journal=journal)
    table.scan(["infection-paris", "infection-cairo"])
    again = reopened(journal, tmp_path / "games")
    assert again.prompt().steps == table.prompt().steps != []
    again.undo()
    assert reopened(again.sight._referee.saver._journal, tmp_path / "games").prompt().steps == []


def test_a_journal_of_format_1_keeps_its_pin_its_fix_under_way_and_its_box(tmp_path):
    journal = frozen(tmp_path)[0]
    referee = Referee.resume(journal, 2)
    Lock(referee).check_pin("2468")
    Fixer(referee).cancel()
    assert (referee.state.pawns["p1"], referee.state.awaiting) == ("bogota", "draw")
    assert journal.box() == {("goal-1", "name"): "Cure"}
    assert [game.summary.names[0] for game in journal.listings()] == ["", "Zoë #1"]


def test_the_latest_game_is_resumed_although_the_clock_has_jumped_back(tmp_path):
    journal = Journal(tmp_path / "games")
    position("p1 drive miami", journal=journal)
    with patch("companion.record.journal.datetime") as clock:
        clock.now.return_value = datetime(1970, 1, 1, tzinfo=UTC)
        position("p1 drive chicago", journal=journal)
    assert journal.listings()[0].started.startswith("1970")
    assert reopened(journal, tmp_path / "games").state.pawns["p1"] == "chicago"


def test_a_read_only_folder_still_opens_its_game_and_says_that_nothing_is_saved(tmp_path):
    journal = Journal(tmp_path / "games")
    position("p1 drive miami", journal=journal)
    journal.close()
    before, connect = (tmp_path / "games").read_bytes(), sqlite3.connect

    # File permissions do not bind root, as whom CI may run.
    def read_only(path, **options):
        return connect(f"file:{path}?mode=ro", uri=True) if path == tmp_path / "games" else connect(path, **options)

    with patch("sqlite3.connect", read_only):
        _, referee, warning = open_games(tmp_path / "games")
    assert "cannot be written" in warning
    referee.enter([Entry("drive", ("bogota",), "p1")])
    assert (tmp_path / "games").read_bytes() == before


def test_every_commit_is_flushed_to_the_disk(tmp_path):
    db = Journal(tmp_path / "games")._db
    assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")] == ["truncate", 2]


def test_a_journal_of_format_1_is_upgraded_and_then_keeps_replaced_steps(tmp_path):
    journal = frozen(tmp_path)[0]
    saved, replaced = journal.load(1), (Replaced(3, (SavedMove("infect lima"), SavedMove("draw epidemic", "x"))),)
    assert saved.replaced == ()
    journal.save(1, SavePoint(saved.cursor, saved.bookmark, journal.listings()[0].summary, None, replaced))
    journal.close()
    again = Journal(tmp_path / "games").load(1)
    assert (again.replaced, again.moves) == (replaced, saved.moves)


def test_a_game_that_the_rules_cannot_replay_is_kept_and_a_copy_goes_as_far_as_it_can(tmp_path):
    journal = Journal(tmp_path / "games")
    position("p1 drive miami", journal=journal)
    saved = journal.load(1)
    journal.save(1, SavePoint(saved.cursor + 1, saved.bookmark, saved.summary), saved.cursor, [SavedMove("p1 dr?ve")])
    journal.close()
    journal, referee, warning = open_games(tmp_path / "games")
    assert "damaged" in warning
    assert referee.state.pawns["p1"] == "miami"
    assert journal.load(1).moves[-1].entries == "p1 dr?ve"
