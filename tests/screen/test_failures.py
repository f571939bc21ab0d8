import resource
from contextlib import contextmanager

import pytest

from companion.record.journal import Journal, default_path
from companion.referee.saved import open_games, read_games
from companion.rules import Refusal
from tools.running import save_game
from tools.touching import GAME, HUNT, await_text, screen, taps


@contextmanager
def full_disk():
    """The kernel lets no file of this process grow."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_on_a_full_disk_the_table_may_play_on_and_everything_is_saved_once_there_is_room(app):
    finger = app(GAME, Journal(default_path()))
    with full_disk():
        refused = screen(taps(finger, "@miami"))
        unsaved = screen(taps(finger, "unsaved @bogota"))
    assert "That step was not taken" in refused
    assert "Ana has 4 actions" in refused
    assert "This game is not being saved." in unsaved
    assert "not being saved" not in screen(taps(finger, "@lima"))
    finger.leave()
    assert [entry.args for entry in open_games(default_path())[1].entries[-3:]] == [("miami",), ("bogota",), ("lima",)]


def test_unsaved_steps_are_in_an_export_and_are_saved_on_leaving(app, monkeypatch):
    finger, exported = app(GAME, Journal(default_path())), {}
    monkeypatch.setattr("companion.table.app.files.save", lambda files: exported.update(files) or "On the stick")
    with full_disk():
        await_text(taps(finger, "@miami unsaved menu saved export"), "On the stick")
    assert b"".join(exported.values()).endswith(b"p1 drive miami\n")
    finger.leave()
    assert open_games(default_path())[1].state.pawns["p1"] == "miami"


@pytest.fixture
def crash(app, monkeypatch):
    """Opens the app, and has a tap on Miami raise an exception inside Kivy's own loop."""
    from kivy.base import ExceptionManager
    from kivy.clock import Clock

    from companion.screen.app import Rescuer

    def fail(*_args):
        raise ZeroDivisionError("he is in Cairo")

    def open_and_crash(record):
        finger = taps(app(record, Journal(default_path())), "@chicago")
        monkeypatch.setattr(ExceptionManager, "handlers", [Rescuer(finger.client)])
        with monkeypatch.context() as broken:
            broken.setattr("companion.table.play.routes.ways", fail)
            Clock.schedule_once(lambda _elapsed: finger.client.table.tap_city("miami"))
            await_text(finger, "Something went wrong")
        return finger

    monkeypatch.setattr("companion.table.app.files._stick", lambda: None)
    return open_and_crash


def test_after_an_exception_the_report_is_exported_and_the_game_goes_on(crash, tmp_path):
    finger = crash(GAME)
    await_text(taps(finger, "report"), "Saved 1 file")
    report = (tmp_path / "documents" / "Pandemic" / "error-report.log").read_text()
    assert "ZeroDivisionError: he is in Cairo" in report
    assert "acting.py" in report
    assert "Ana has 2 actions" in screen(taps(finger, "close @montreal"))


def test_the_report_of_a_game_with_secrets_holds_none(crash):
    crash(HUNT)
    report = default_path().with_name("error-report.log").read_text()
    assert "ZeroDivisionError" in report
    assert "Cairo" not in report
    assert "acting.py" not in report


def test_on_a_full_disk_a_new_game_starts_and_both_games_are_saved_once_there_is_room(app):
    finger = app(GAME, Journal(default_path()))
    with full_disk():
        taps(finger, "@miami unsaved menu new start")
        assert finger.client.referee.game == 2
        assert finger.hub.library.tick() is None
        assert "This game is not being saved." in screen(taps(finger, "next do:position stop"))
    assert finger.hub.library.tick() == "Everything has been saved."
    journal, warning = read_games(default_path())
    assert not warning
    assert [game.id for game in journal.listings()] == [2, 1]
    assert journal.load(1).moves[-1].entries == "p1 drive miami"


def test_on_a_full_disk_the_right_pin_opens_and_a_wrong_one_is_counted(app):
    finger = app(HUNT, Journal(default_path()))
    lock = finger.hub.lock
    lock.choose_pin("1234")
    with full_disk():
        with pytest.raises(Refusal, match="not the PIN"):
            lock.check_pin("9999")
        taps(finger, "menu private pin:1 pin:2 pin:3 pin:4")
    assert type(finger.client.pages[-1]).__name__ == "PrivatePage"


def test_a_first_run_on_a_full_disk_is_saved_once_there_is_room(app):
    with full_disk():
        journal, _, warning = open_games(default_path())
        finger = taps(app(GAME, journal), "@miami")
        assert finger.hub.library.tick() is None
        assert "Quit without saving?" in screen(taps(finger, "menu quit"))
    assert "cannot be written" in warning
    assert finger.hub.library.tick() == "Everything has been saved."
    taps(finger, "cancel close @bogota")
    assert read_games(default_path())[0].load(1).moves[-1].entries == "p1 drive bogota"


def test_games_held_in_memory_never_overwrite_those_that_another_copy_has_saved_since(app):
    with full_disk():
        finger = app(GAME, open_games(default_path())[0])
    save_game(HUNT)
    assert finger.hub.library.tick() is None
    assert read_games(default_path())[0].listings()[0].summary.challenges == ["bio-terrorist"]
