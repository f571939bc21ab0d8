import json
from pathlib import Path

import pytest
from PIL import Image

from companion.demo import BUNDLED, Unreachable
from companion.demo.player import Player
from companion.demo.user import User
from companion.hub.hub import Hub
from companion.record import replay
from companion.record.journal import Journal
from tools.programs import need
from tools.running import run

GAMES = Path(__file__).parent / "games"


@pytest.fixture(autouse=True)
def opengl():
    need("opengl")


def test_the_bundled_game_is_won_through_the_screens(tmp_path):
    demo = run("demo", "--json", "--screenshots", tmp_path / "shots")
    assert demo.returncode == 0, demo.stderr
    figures, played = json.loads(demo.stdout.splitlines()[-1]), replay(BUNDLED.read_text(encoding="utf-8"))
    drawn = sum(
        len(e.args) - (e.verb == "deal") for e in played.entries if e.verb in ("infect", "bottom", "draw", "deal")
    )
    assert (figures["result"], figures["turns"]) == ("win", played.state.turns)
    decisions = sum(bool(entry.seat) and entry.verb != "end" for entry in played.entries)
    # Beyond those drawn, a card is shown only as it leaves a hand, or for Forecast.
    foreseen = sum(len(entry.args) for entry in played.entries if entry.verb == "event forecast")
    held = sum(map(len, played.state.hands.values()))
    taken = sum(len(e.args) - (e.verb == "deal") for e in played.entries if e.verb in ("draw", "deal"))
    passed = sum(entry.verb in ("give", "take") for entry in played.entries)
    assert drawn <= figures["scans"] <= drawn + taken - held + passed + foreseen
    assert figures["decisions"] == decisions
    assert figures["turns"] < figures["taps"] <= 0.8 * decisions
    by_touch = json.loads(run("demo", "--json", "--no-camera").stdout)
    assert by_touch["taps"] - figures["taps"] <= 1.2 * figures["scans"]
    shots = [Image.open(path) for path in (tmp_path / "shots").glob("*.png")]
    assert len(shots) > 15
    assert all(shot.size == (800, 480) and len(shot.getcolors(10**6)) > 100 for shot in shots)


@pytest.mark.parametrize(("name", "flags"), [("bio-terrorist", []), ("solo-lab-by-touch", ["--no-camera"])])
def test_a_recorded_game_plays_through_the_real_screens(name, flags):
    game = GAMES / f"{name}.txt"
    demo = run("demo", game, "--json", *flags)
    assert demo.returncode == 0, demo.stderr
    assert json.loads(demo.stdout)["result"] == replay(game.read_text(encoding="utf-8")).state.result is not None


@pytest.mark.parametrize("game", sorted(GAMES.glob("*.txt")), ids=lambda path: path.stem)
def test_a_recorded_game_of_each_challenge_plays_through_the_scenes(game):
    played = replay(game.read_text(encoding="utf-8"))
    player = Player(User(Hub(Journal(None), None)), scanning=not game.stem.endswith("by-touch"))
    player.play(played.entries)
    assert player.state.result == played.state.result is not None


@pytest.mark.parametrize("flags", [[], ["--no-camera"]], ids=["camera", "touch"])
def test_the_bundled_game_is_won_by_result_through_the_real_screens(flags, tmp_path):
    record = BUNDLED.read_text(encoding="utf-8").replace("\ngame ", "\ngame track=results ")
    (tmp_path / "game.txt").write_text(record, encoding="utf-8")
    demo = run("demo", tmp_path / "game.txt", "--json", *flags)
    assert demo.returncode == 0, demo.stderr
    assert json.loads(demo.stdout)["result"] == "win"


def test_an_entry_that_no_touch_reaches_fails_the_demo(app, monkeypatch):
    from companion.table.play import playing

    offered = playing.actions_of
    monkeypatch.setattr(playing, "actions_of", lambda state: [v for v in offered(state) if v.name != "build"])
    played = replay("pandemic-record 1\ngame roles=operations-expert,medic\nposition\np1 drive miami\np1 build")
    with pytest.raises(Unreachable, match="'p1 build' could not be made"):
        Player(app()).play(played.entries)


def test_an_illegal_record_is_refused_with_its_line(tmp_path):
    (tmp_path / "bad.txt").write_text("pandemic-record 1\ngame roles=medic,scientist\nposition\np1 drive tokyo\n")
    demo = run("demo", tmp_path / "bad.txt")
    assert demo.returncode == 1
    assert "bad.txt:4: Drive/Ferry follows one link" in demo.stderr


def test_with_no_screen_the_app_says_so_and_leaves_the_demos_screenshots(tmp_path):
    started = run(TMPDIR=str(tmp_path))
    assert started.returncode == 0, started.stderr
    assert "There is no screen" in started.stdout
    folder = started.stdout.partition("The screenshots are in ")[2].splitlines()[0]
    assert list(Path(folder).glob("*-ending.png"))
