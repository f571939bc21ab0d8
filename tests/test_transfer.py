import re
from dataclasses import replace
from pathlib import Path

import pytest

from companion.cli import main
from companion.demo import BUNDLED
from companion.record import replay
from companion.record.journal import Journal, default_path
from companion.record.progress import Replaced, SavedMove
from companion.record.settings import read_settings
from companion.referee.referee import Referee
from companion.text import LANGUAGES, set_language
from tools.running import save_game
from tools.tables import referee_for

GAME = "game roles=medic,scientist; position"
HUNT = "game roles=medic,scientist with=bio-terrorist; position; set pawn bt cairo"
TEAMS = "game roles=medic,scientist,researcher,dispatcher with=team; position; goal t1 goal-1"


def exported(tmp_path):
    assert main(["export", str(tmp_path / "out")]) == 0
    (file,) = (tmp_path / "out").iterdir()
    return file


def stored(record, **options):
    journal = Journal(default_path())
    return journal, referee_for(record, journal, **options)


def test_a_record_comes_out_as_it_went_in_and_is_imported_only_once(tmp_path, capsys):
    assert main(["import", str(BUNDLED), str(BUNDLED)]) == main(["games"]) == 0
    assert capsys.readouterr().out.count("Ana, Ben and Cleo: Won.") == 1
    assert main(["export", str(tmp_path / "out")]) == main(["export", str(tmp_path / "out")]) == 0
    (record,) = (tmp_path / "out").iterdir()
    assert replay(record.read_text(encoding="utf-8")).entries == replay(BUNDLED.read_text(encoding="utf-8")).entries


def test_a_wrong_record_is_refused_with_its_line(tmp_path, capsys):
    (tmp_path / "bad.txt").write_text("pandemic-record 1\ngame roles=medic,scientist\nposition\np1 drive tokyo\n")
    assert main(["import", str(tmp_path / "bad.txt")]) == 1
    assert "Line 4: " in capsys.readouterr().err
    assert not Journal(default_path()).listings()


def test_a_game_with_secrets_is_exported_as_its_public_log(tmp_path):
    save_game("game roles=medic,scientist with=bio-terrorist; position; set pawn bt cairo; p1 drive miami")
    assert main(["export", str(tmp_path / "out"), "--game", "1"]) == 0
    (log,) = (tmp_path / "out").glob("*public-log.txt")
    assert "Miami" in log.read_text()
    assert "cairo" not in log.read_text().lower()


def test_an_unknown_game_and_a_running_app_are_explained(tmp_path, capsys):
    assert main(["export", str(tmp_path), "--game", "7"]) == 2
    assert "There is no game 7" in capsys.readouterr().err
    journal = Journal(default_path())
    assert main(["games"]) == 0
    assert main(["import", str(BUNDLED)]) == 2
    assert "Another copy" in capsys.readouterr().err
    journal.close()


def test_the_decks_that_the_app_deals_survive_export_and_import(tmp_path, monkeypatch):
    stored(GAME, dealt=("infection", "player"))[0].close()
    file = exported(tmp_path)
    assert "game dealt=player,infection roles=medic,scientist\n" in file.read_text()
    assert main(["import", str(file)]) == 0
    assert len(Journal(default_path()).listings()) == 1
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "elsewhere"))
    assert main(["import", str(file)]) == 0
    assert Referee.resume(Journal(default_path()), 1).dealer.decks == {"player", "infection"}


def test_an_export_made_while_gone_back_says_so_and_holds_the_other_steps_as_comments(tmp_path):
    journal, referee = stored(f"{GAME}; p1 drive miami; p1 drive bogota; p1 drive lima")
    referee.replaced = (Replaced(2, (SavedMove("p1 drive chicago"),)),)
    referee.go_to(3)
    journal.close()
    text = exported(tmp_path).read_text()
    assert "taken back to turn 1" in text.splitlines()[1]
    assert replay(text).state.pawns["p1"] == "miami"
    undone = text[: text.index("## Replaced steps 1.")]
    assert replay(re.sub("(?m)^#", "", undone)).state.pawns["p1"] == "lima"
    replaced = text[: text.index("## The replaced steps 1 started")] + text[len(undone) :]
    assert replay(re.sub("(?m)^#", "", replaced)).state.pawns["p1"] == "chicago"


def test_undone_and_replaced_steps_keep_their_secrets(tmp_path):
    journal, referee = stored(f"{HUNT}; p1 drive miami; set pawn bt tehran")
    referee.replaced = (Replaced(3, (SavedMove("set pawn bt delhi"), SavedMove("p1 drive chicago"))),)
    referee.go_to(3)
    journal.close()
    text = exported(tmp_path).read_text().lower()
    assert re.search("(?m)^# .*miami", text) and re.search("(?m)^# .*chicago", text)
    assert not re.search("cairo|tehran|delhi", text)


def test_an_undone_goal_stays_out_of_an_unfinished_games_record(tmp_path):
    journal, referee = stored(TEAMS)
    referee.go_to(2)
    journal.close()
    assert "goal-1" not in exported(tmp_path).read_text()


@pytest.mark.parametrize(
    ("record", "owner", "secret"),
    [
        (f"{HUNT}; set player-deck 0; p1 end", "bt", "set pawn bt cairo"),
        (f"{TEAMS}; set player-deck 0; p1 end; p2 end", "t1", "goal t1 goal-1"),
    ],
)
def test_a_finished_game_exports_whole_without_a_pin(tmp_path, record, owner, secret):
    journal, referee = stored(record)
    referee.keep_lock({f"{owner} pin": "digest"})
    journal.close()
    text = exported(tmp_path).read_text()
    assert f"\n{secret}\n" in text
    assert replay(text).state.result


@pytest.mark.parametrize("language", LANGUAGES)
def test_importing_a_public_log_says_what_it_is(tmp_path, capsys, language):
    save_game(HUNT)
    set_language(language)
    new, old = exported(tmp_path), tmp_path / "old.txt"
    old.write_text("".join(new.read_text(encoding="utf-8").splitlines(True)[2:]), encoding="utf-8")
    set_language("en")
    assert main(["import", str(new), str(old)]) == 1
    assert capsys.readouterr().err.count("This is the public log of a game with secrets") == 2


def test_games_and_export_change_nothing_in_the_folder_and_work_while_the_app_runs(tmp_path, capsys):
    journal, _ = stored(f"{GAME}; p1 drive miami")
    folder = default_path().parent
    before = {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.iterdir()}
    folder.chmod(0o500)
    assert main(["games"]) == 0
    assert "p1 drive miami" in exported(tmp_path).read_text()
    folder.chmod(0o700)
    assert {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.iterdir()} == before
    journal.close()


def test_a_backup_brings_everything_to_another_machine_and_replaces_nothing_there(tmp_path, monkeypatch, capsys):
    journal, referee = stored(HUNT, dealt=["infection"])
    referee.keep_lock({"bt pin": "digest"})
    journal.save_in_box({("goal-1", "name"): "Old", ("goal-2", "name"): "Two"})
    original = journal.load(1)
    journal.close()
    read_settings().change(light=True, language="de")
    assert main(["backup", str(tmp_path / "stick")]) == 0
    backup = capsys.readouterr().out.strip()

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "elsewhere"))
    journal, _ = stored(f"{GAME}; p1 drive miami")
    journal.save_in_box({("goal-1", "name"): "New"})
    own = journal.load(1)
    journal.close()
    read_settings().change(language="fr")
    assert main(["restore", backup]) == main(["restore", backup]) == 0
    assert capsys.readouterr().out == "Restored 1 game.\nRestored 0 games. 1 was here already.\n"
    journal = Journal(default_path())
    assert journal.recent(-1) == [own, replace(original, id=2)]
    assert journal.box() == {("goal-1", "name"): "New", ("goal-2", "name"): "Two"}
    assert (read_settings().now.light, read_settings().now.language) == (True, "fr")


@pytest.mark.parametrize("data", [b"", b"pandemic-record 1\n", bytes(range(256)) * 100], ids=["empty", "text", "noise"])
def test_restoring_what_is_no_backup_is_refused(tmp_path, capsys, data):
    (tmp_path / "file").write_bytes(data)
    assert main(["restore", str(tmp_path / "file")]) == 1
    assert "not a backup" in capsys.readouterr().err


def test_a_record_with_a_move_from_before_a_rule_was_corrected_is_imported_as_overruled(tmp_path):
    old = Path(__file__).parent / "record" / "former-rules" / "special-orders.txt"
    assert main(["import", str(old), str(old)]) == 0
    text = exported(tmp_path).read_text()
    assert "\noverrule\n" in text
    assert not replay(text).refused
