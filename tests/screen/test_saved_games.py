import pytest

from companion.record import parse_entry
from companion.record.journal import Journal
from companion.record.settings import Settings
from companion.referee import archive
from companion.referee.lock import Lock
from companion.rules.play.my_box import FIELDS
from tools.soak.damage import as_format_1
from tools.tables import referee_for
from tools.touching import GAME, HUNT, await_text, screen, taps

LOSS = "position; set player-deck 0; p1 end"


def backed_up(folder):
    (file,) = folder.glob("*.sqlite3")
    return file


def test_everything_is_backed_up_and_restored_by_touch(app, folder):
    finger = app(f"{GAME}; p1 drive miami")
    finger.hub.library.box.enter("goal-1", "cure", "3")
    await_text(taps(finger, "menu settings switch:odds close saved backup back_up"), "Saved 1 file")
    finger.leave()
    finger = taps(app(HUNT), "menu saved backup restore")
    await_text(finger, "Which backup?")
    await_text(taps(finger, f"file:{backed_up(folder).name}"), "It holds 1 game.")
    assert "Restored 1 game." in screen(taps(finger, "agree"))
    hub = taps(finger, "game:2").hub
    assert (hub.library.referee.state.pawns["p1"], hub.library.box.value("goal-1", "cure")) == ("miami", "3")
    assert not hub.settings.odds
    assert len(hub.library.journal.listings()) == 2


def hunt_with_pin(app):
    journal = Journal(None)
    Lock(referee_for(HUNT, journal)).choose_pin("1234")
    return taps(app(GAME, journal), "menu saved backup back_up")


def test_a_backup_by_touch_leaves_out_secrets_whose_keeper_has_not_agreed(app, folder):
    finger = taps(hunt_with_pin(app), "include" + " pin:9" * 4)
    assert "not the PIN" in screen(finger)
    await_text(taps(finger, "close leave_out"), "1 game with secrets is not in the backup")
    assert len(archive.unpack(backed_up(folder).read_bytes()).games) == 1
    assert len(list(folder.glob("*public-log.txt"))) == 1
    assert not any(b"cairo" in file.read_bytes().lower() for file in folder.iterdir())


def test_a_backup_by_touch_holds_secrets_once_their_keeper_agrees(app, folder):
    await_text(taps(hunt_with_pin(app), "include pin:1 pin:2 pin:3 pin:4"), "Saved 1 file")
    assert archive.unpack(backed_up(folder).read_bytes()).games[1].moves[-1].entries == "set pawn bt cairo"


def test_a_game_is_deleted_only_after_a_question_also_the_open_one(app):
    journal = Journal(None)
    referee_for(HUNT, journal)
    finger = taps(app(GAME, journal), "menu saved edit game:2 delete cancel")
    assert len(journal.listings()) == 2
    taps(finger, "delete agree")
    assert [game.id for game in journal.listings()] == [1]
    assert "New game" in screen(taps(finger, "close"))
    journal.check()


def test_a_game_is_left_out_of_the_logbook(app):
    journal = Journal(None)
    referee_for(f"game roles=medic,scientist; {LOSS}", journal)
    finger = taps(app(f"game roles=medic,pilot; {LOSS}", journal), "menu saved edit game:1 switch:counted close")
    assert "Not in the logbook." in screen(finger)
    assert "Won: 0 of 1" in screen(taps(finger, "close logbook"))


def test_a_deck_is_handed_to_the_app_by_touch(app):
    finger = taps(app(f"{GAME}; p1 end; draw lima cairo"), "menu dealing deck:infection agree deal")
    assert len(finger.client.referee.state.infection_discard) == 2
    assert finger.hub.library.journal.load(1).dealt == {"infection"}


def test_a_deck_is_not_handed_over_in_the_middle_of_a_draw(app):
    finger = taps(app(f"{GAME}; p1 end"), "@lima menu dealing deck:player agree")
    assert "Finish or cancel" in screen(finger)
    assert not finger.client.table.sight.dealt


@pytest.mark.parametrize("old", [False, True])
def test_wins_credit_the_winning_team_and_a_winning_bio_terrorist(app, old):
    cured = "; ".join(f"set disease {color} cured" for color in ("yellow", "black", "red"))
    blue = "paris milan essen london madrid"
    teams = f"game roles=medic,pilot,researcher,dispatcher with=team; position; {cured}; set hand p1 {blue}"
    points = "; ".join(
        f"card {card} {field} 1" for card in ("goal-1", "goal-2", "awards") for field in FIELDS[card][:9]
    )
    won = f"{teams}; p1 cure blue {blue}; goal t1 goal-1; goal t2 goal-2"
    journal = Journal(None)
    referee_for(f"{won}; {points}", journal)
    referee_for(won.replace("medic", "generalist"), journal)
    referee_for(f"{HUNT}; set cubes lima purple 1; set player-deck 1; p1 end", journal)
    if old:
        journal = Journal(None, as_format_1(journal.image()))
    shown = screen(taps(app(GAME, journal), "menu logbook tab:Role"))
    for row in (
        "Medic | 1 of 2",
        "Pilot | 1 of 1",
        "Researcher | 0 of 1",
        "Bio-Terrorist | 1 of 1",
        "Scientist | 0 of 1",
    ):
        assert row in shown
    assert "Generalist" not in shown


def test_a_restore_by_touch_plays_the_open_game_on(app, folder):
    journal = Journal(None)
    referee = referee_for(f"{GAME}; p1 drive miami", journal)
    older = Journal(None, journal.image())
    referee.enter([parse_entry("p1 drive bogota")])
    folder.mkdir(parents=True)
    (folder / archive.file_name()).write_bytes(archive.pack(journal.recent(-1), {}, Settings(), {}))
    finger = app(journal=older)
    finger.client.resume(referee.game)
    finger.settle()
    await_text(taps(finger, "menu saved backup restore"), "Which backup?")
    await_text(taps(finger, f"file:{archive.file_name()}"), "It holds 1 game.")
    assert "Added what was missing to 1 game." in screen(taps(finger, "agree"))
    taps(finger, "game:1 @lima")
    (game,) = older.recent(-1)
    assert [move.entries for move in game.moves[-2:]] == ["p1 drive bogota", "p1 drive lima"]
