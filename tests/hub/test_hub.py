"""The hub without any screen: clients get scenes, and answer with keys."""

import subprocess
import sys
from threading import Event

import pytest

from companion.analysis.odds import Stopped
from companion.demo.user import User
from companion.hub.hub import Hub
from companion.record import format_entry, parse_entry
from companion.record.journal import Journal
from companion.record.storage_errors import StorageError
from companion.rules import Viewer
from companion.scene.scenes import to_json
from tests.firmware_bridge.rig import until
from tools.running import ROOT
from tools.tables import referee_for
from tools.touching import his_phone
from vision.in_view import Group, LyingCard

GAME = "game roles=medic,scientist; name p1 Ana; name p2 Ben; position"
HIDDEN = "game roles=medic,scientist hands=hidden; position; set hand p1 lima"
HUNT = "game roles=medic,scientist with=bio-terrorist; position; set pawn bt cairo; set turn bt"
PIN = ["pin:1"] * 8
EVENING = """
import sys
from pathlib import Path

from companion.demo import BUNDLED
from companion.demo.player import Player
from companion.demo.user import User
from companion.hub.hub import Hub
from companion.record import replay
from companion.scene.scenes import from_json, to_json

games, seen = Path(sys.argv[1]), set()
user = User(Hub.open(games))


def look():
    scene = user.scene()
    assert from_json(to_json(scene)) == scene
    seen.add(scene.name)


player = Player(user, on_step=look)
player.tap("close", "menu", "settings", "switch:light", "close", "box", "card:small-red", "close", "close", "close")
player.play(replay(BUNDLED.read_text(encoding="utf-8")).entries)
player.tap("replay", "chart", "close", "close", "menu", "logbook", "close", "history", "close", "again")
user.leave()
user = User(Hub.open(games))
results = [game.summary.result for game in user.hub.library.journal.listings()]
print(user.scene().style.light, *results, len(seen), "kivy" in sys.modules)
"""


def hub_for(record):
    journal = Journal(None)
    return Hub(journal, referee_for(record, journal))


def text_of(user):
    return to_json(user.scene()).decode()


def last_entry(hub):
    return format_entry(hub.library.referee.entries[-1])


def test_a_whole_evening_is_played_without_kivy(tmp_path):
    command = [sys.executable, "-c", EVENING, tmp_path / "games.sqlite3"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stderr
    light, *results, pages, has_kivy = done.stdout.split()
    assert (light, results, has_kivy) == ("True", ["None", "win"], "False")
    assert int(pages) > 10


def test_each_client_has_its_own_language():
    hub = hub_for(GAME)
    main, guest = User(hub), User(hub, hub.connect(language="de"))
    guest.tap_city("miami")
    assert "Ana drove to Miami" in text_of(main)
    assert "Ana hat 3 Aktionen" in text_of(guest)
    assert "drove" not in text_of(guest)


def test_a_half_made_entry_and_an_open_page_belong_to_their_client():
    hub = hub_for(f"{GAME}; p1 end")
    main, guest = User(hub), User(hub, hub.connect())
    guest.tap_city("lima")
    main.tap("menu")
    assert (guest.client.table.drafted, main.client.table.drafted) == (("lima",), ())
    guest.tap_city("paris")
    assert last_entry(hub) == "draw lima paris"
    assert (guest.scene().name, main.scene().name) == ("TablePage", "MenuPage")


def test_a_half_made_entry_is_dropped_when_another_client_moves_the_game_on():
    hub = hub_for(f"{GAME}; p1 end")
    main, guest = User(hub), User(hub, hub.connect())
    guest.tap_city("lima")
    main.beep("player-tokyo", "player-osaka")
    assert guest.client.table.drafted == ()


def test_a_seat_cannot_move_for_another():
    hub = hub_for(GAME)
    ana, ben = (User(hub, hub.connect(Viewer(seat))) for seat in ("p1", "p2"))
    ben.tap_city("miami")
    assert (last_entry(hub), ben.client.refused) == ("position", True)
    ana.tap_city("miami")
    assert last_entry(hub) == "p1 drive miami"


def test_no_scene_tells_two_hidden_hands_apart():
    def scenes(hand):
        hub = hub_for(f"{HIDDEN}; set hand p2 {hand}; set turn p2")
        user = User(hub, hub.connect(Viewer("p1")))
        seen = [text_of(user)]
        for key in ("cards", "close", "menu", "history", "close"):
            user.tap(key)
            seen.append(text_of(user))
        return seen

    assert scenes("tokyo airlift") == scenes("paris essen")


def test_slow_work_shows_itself_and_does_not_delay_quitting():
    hub, release, results = hub_for(GAME), Event(), []
    hub.main.work(release.wait, results.append, "Working…")
    assert hub.main.scene().notice.text == "Working…"
    hub.close()
    assert results == []
    release.set()


def test_the_odds_are_dropped_when_the_position_changes(monkeypatch):
    begun, stopped = Event(), Event()

    def endless(_state, stop):
        begun.set()
        while not stop():
            stopped.wait(0.001)
        stopped.set()
        raise Stopped

    monkeypatch.setattr("companion.table.overlays.turn_odds", endless)
    user = User(hub_for(GAME))
    user.tap("odds")
    assert "Working…" in text_of(user)
    assert begun.wait(30)
    user.tap_city("miami")
    user.scene()
    assert stopped.wait(30)
    user.leave()


def tap(user, *keys):
    for key in keys:
        user.tap(key)
    return user


def finish_overlay(user):
    until(lambda: "Working…" not in text_of(user), user.settle)


def test_the_public_scene_does_not_flicker_at_a_secret_move():
    hub = hub_for(HUNT)
    user, his = User(hub), his_phone(hub)
    his.enter(parse_entry("bt infect"))
    hub.changed()
    finish_overlay(tap(user, "steps", "whereabouts"))
    shown = text_of(user)
    for move in (lambda: his.tap_city("algiers"), his.undo, lambda: his.tap_city("baghdad")):
        move()
        hub.changed()
        assert text_of(user) == shown
    assert his.state.bt.city == "baghdad"


def test_an_error_in_the_odds_reaches_the_hubs_thread(monkeypatch):
    monkeypatch.setattr("companion.table.overlays.turn_odds", lambda *_, **__: 1 / 0)
    user = User(hub_for(GAME))
    with pytest.raises(ZeroDivisionError):
        finish_overlay(tap(user, "odds"))


def test_a_card_that_still_lies_there_after_an_undo_is_announced_again():
    user = User(hub_for(f"{GAME}; set actions 0; set outbreaks 1"))
    user.film(Group((LyingCard("player-lima", 1, 1, 0.6),)))
    user.tap("undo")
    user.film(Group((LyingCard("player-lima", 1, 1, 0.8),)))
    assert user.sees("card:no")


def test_the_bio_terrorists_card_counts_after_he_has_hidden_his_screen():
    hub = hub_for(HUNT)
    tap(User(hub), "private", *PIN, "verb:bt draw", "hide").beep("infection-paris")
    assert last_entry(hub) == "bt draw paris"


def test_no_question_stays_open_in_the_old_language():
    user = tap(User(hub_for(GAME)), "do:end", "menu", "settings", "language:de", "close", "close")
    assert "Ana hat 4 Aktionen" in text_of(user)


def test_a_seat_can_undo_only_its_own_move():
    hub = hub_for(GAME)
    ana, ben = (User(hub, hub.connect(Viewer(seat))) for seat in ("p1", "p2"))
    ana.tap_city("miami")
    assert not ben.sees("undo")
    assert not tap(ben, "menu", "history", "step:4").sees("jump")
    ben.client.play(ben.client.table, ben.client.table.undo)
    assert last_entry(hub) == "p1 drive miami"
    ana.tap("undo")
    assert last_entry(hub) == "position"


def test_only_the_shared_screen_runs_the_app_and_is_passed_to_the_bio_terrorist():
    hub = hub_for(HUNT)
    guest = User(hub, hub.connect(Viewer("p1")))
    assert User(hub).sees("private") and not guest.sees("private")
    guest.tap("menu")
    assert not any(map(guest.sees, ("quit", "saved", "new", "settings", "private", "correct")))


def test_a_seat_cannot_infect_for_another():
    hub = hub_for(f"{GAME}; p1 end; draw lima tokyo")
    User(hub, hub.connect(Viewer("p2"))).tap_city("paris")
    assert last_entry(hub) == "draw lima tokyo"


def test_a_slow_result_is_dropped_once_its_page_has_gone_and_blocks_no_other_page():
    user, release, results = tap(User(hub_for(GAME)), "menu"), Event(), []
    user.client.work(release.wait, results.append)
    user.client.back()
    user.client.work(lambda: "other", results.append)
    release.set()
    user.settle()
    assert results == ["other"]


def test_a_page_whose_games_cannot_be_read_closes_with_the_reason(monkeypatch):
    def fail(*_args):
        raise StorageError("The disk has gone.")

    user = tap(User(hub_for(GAME)), "menu")
    monkeypatch.setattr(Journal, "listings", fail)
    user.tap("saved")
    assert (user.scene().name, user.scene().notice.text) == ("MenuPage", "The disk has gone.")
