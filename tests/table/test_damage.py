import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from companion.cli import main
from companion.record.backups import KEPT
from companion.record.journal import Journal, default_path
from companion.referee.library import Library
from companion.referee.saved import open_games
from companion.rules import Entry
from tools.soak import damage
from tools.soak.damage import PAGE
from tools.tables import position, referee_for

GAME = "game roles=medic,scientist; position"


@cache
def three_games():
    """Each fills some pages of its own."""
    journal = Journal(None)
    for name in ("Ana", "Ben", "Cleo"):
        lines = "; ".join(f"name p2 {name}'s friend of many years, {number:03}" for number in range(150))
        referee_for(f"game roles=medic,scientist; name p1 {name}; position; {lines}; name p2 Dan", journal, seed=name)
    return journal.image()


def put(data, suffix=""):
    default_path().parent.mkdir(parents=True, exist_ok=True)
    Path(f"{default_path()}{suffix}").write_bytes(data)


def zeroed(image, page):
    return image[: (page - 1) * PAGE] + bytes(PAGE) + image[page * PAGE :]


def in_the_middle_of_bens_game(image):
    return image.rindex(b"Ben's friend of many years, 075") // PAGE + 1


def moves(journal):
    return {game.id: game.moves for game in journal.recent(-1)}


@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize("page", [1, 3, 5])
def test_a_zeroed_page_that_holds_no_game_costs_none(page, old):
    put(zeroed(damage.as_format_1(three_games()) if old else three_games(), page))
    journal, referee, warning = open_games(default_path())
    assert moves(journal) == moves(Journal(None, three_games()))
    assert referee.state.names["p1"] == "Cleo"
    assert "damaged-1-games.sqlite3" in warning
    assert ("My box" if page == 5 else "Nothing was lost") in warning


@pytest.mark.parametrize("old", [False, True])
def test_one_damaged_game_is_named_and_the_others_are_listed_and_exported(tmp_path, capsys, old):
    image = damage.as_format_1(three_games()) if old else three_games()
    put(zeroed(image, in_the_middle_of_bens_game(image)))
    assert main(["games"]) == main(["export", str(tmp_path / "out")]) == 0
    said = capsys.readouterr()
    assert "may be missing from game 2 (Ben and" in said.err
    assert said.out.count("May lack steps.") == 1
    texts = [file.read_text() for file in sorted((tmp_path / "out").iterdir())]
    assert [text.endswith("name p2 Dan\n") for text in texts] == [True, False, True]
    assert "was damaged" in texts[1]


def test_a_zeroed_page_of_pointers_leaves_the_steps_that_it_led_to():
    put(zeroed(three_games(), 4))
    ana = open_games(default_path())[0].load(1)
    assert ana.damaged
    assert ana.moves[:50] == Journal(None, three_games()).load(1).moves[:50]


def test_a_backup_fills_the_gap_and_is_mentioned():
    put(zeroed(three_games(), in_the_middle_of_bens_game(three_games())))
    put(three_games(), ".backup-1")
    put(zeroed(three_games(), 2), ".backup-2")
    journal, _, warning = open_games(default_path())
    assert "An automatic backup was used. Nothing was lost." in warning
    assert journal.recent(-1) == Journal(None, three_games()).recent(-1)


def test_a_changed_letter_is_noticed_although_the_move_is_legal():
    put(three_games().replace(b"name p1 Ben", b"name p1 Bem"))
    put(three_games(), ".backup-1")
    assert moves(open_games(default_path())[0]) == moves(Journal(None, three_games()))


def test_a_move_whose_key_names_another_game_does_not_replace_that_games_move():
    move = b"name p2 Cleo's friend of many years, 075"
    image = bytearray(three_games())
    assert image[image.index(move) - 2] == 3
    image[image.index(move) - 2] = 2
    put(bytes(image))
    assert moves(open_games(default_path())[0])[2] == moves(Journal(None, three_games()))[2]


def sitting(*cities):
    library = Library(*open_games(default_path())[:2])
    for city in cities:
        library.start([Entry("game", options=(("roles", "medic,scientist"),))], ())
        library.referee.enter([Entry("infect", (city,))])
    library.close()


def test_each_sitting_with_a_step_leaves_a_backup_and_the_newest_stands_in_for_a_ruined_file():
    for city in ("lima", "paris", "tokyo", "cairo", "miami", "essen"):
        sitting(city)
        sitting()
    names = sorted(file.suffix for file in default_path().parent.glob("*.backup-*"))
    assert names == [f".backup-{number}" for number in range(7 - KEPT, 7)]
    put(bytes(10_000))
    journal, referee, warning = open_games(default_path())
    assert (len(journal.listings()), referee.state.infection_discard) == (6, ("essen",))
    assert "An automatic backup was used." in warning
    assert "may be missing" in warning


def test_a_copy_of_the_one_file_made_during_play_has_the_latest_step():
    table = position(journal=open_games(default_path())[0])
    table.tap_city("miami")
    assert Journal(None, default_path().read_bytes()).load(1).moves[-1].entries == "p1 drive miami"


def cut_off_in_format_1(tmp_path):
    """The file and the write-ahead log that a power cut left, with the last move only in the log."""
    journal = Journal(None)
    referee_for(f"{GAME}; p1 drive miami", journal)
    (tmp_path / "old").write_bytes(damage.as_format_1(journal.image()))
    with closing(sqlite3.connect(tmp_path / "old")) as db:
        db.executescript(
            "PRAGMA journal_mode = WAL; INSERT INTO moves VALUES (1, 3, 'p1 drive bogota', '');"
            "UPDATE games SET cursor = 4, opened = 9"
        )
        return (tmp_path / "old").read_bytes(), (tmp_path / "old-wal").read_bytes()


def test_the_log_that_format_1_left_at_a_power_cut_is_played_in(tmp_path):
    image, log = cut_off_in_format_1(tmp_path)
    put(image)
    put(log, "-wal")
    assert main(["export", str(tmp_path / "out")]) == 0
    assert "bogota" in next((tmp_path / "out").iterdir()).read_text()
    _, referee, warning = open_games(default_path())
    assert (referee.state.pawns["p1"], warning) == ("bogota", "")
    assert not Path(f"{default_path()}-wal").exists()


@pytest.mark.parametrize("old", [False, True])
def test_a_stale_log_does_not_ruin_a_sound_file_that_was_copied_in(tmp_path, old):
    image = damage.as_format_1(three_games())
    put(image[:18] + b"\2\2" + image[20:] if old else three_games())
    put(cut_off_in_format_1(tmp_path)[1], "-wal")
    journal, _, warning = open_games(default_path())
    assert moves(journal) == moves(Journal(None, three_games()))
    assert "Nothing was lost" in warning


def test_after_random_damage_the_app_starts_and_loses_only_what_was_damaged(window):
    from companion.demo.finger import Finger
    from companion.hub.hub import Hub

    def start(journal, referee, warning):
        finger = Finger(Hub(journal, referee, warning))
        assert not warning or warning in finger.texts()
        finger.leave()

    tally = damage.soak(12, 0, games=3, start=start)
    assert tally["mended"] > 5
    assert tally["games whole"] > 12
