"""Real wheels of a tiny app, installed by the real pip. `make kiosk-check` does the same with the whole app."""

import json
import subprocess
import zipfile

import pytest

from companion.demo.user import User
from companion.hub import updating
from companion.hub.hub import Hub
from companion.record.journal import Journal
from kiosk import KioskError, updates
from tools.touching import taps


def write_wheel(folder, name, files, requires=""):
    path, info = folder / f"{name}-0.1.0-py3-none-any.whl", f"{name}-0.1.0.dist-info"
    with zipfile.ZipFile(path, "w") as wheel:
        for file, text in files.items():
            wheel.writestr(file, text)
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 0.1.0\n{requires}")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")
    return path


@pytest.fixture
def games(appliance, monkeypatch):
    """Give the kiosk's folder a parent of its own, with a saved game in it."""
    (appliance / "kiosk").mkdir()
    monkeypatch.setenv("PANDEMIC_KIOSK_STATE", str(appliance / "kiosk"))
    monkeypatch.setattr("os.sync", lambda: None)
    (appliance / "games.sqlite3").write_text("old format")
    return appliance / "games.sqlite3"


def put_on_trial(games, name):
    release = games.parent / f"kiosk/updates/release.{name}"
    release.mkdir(parents=True)
    (release.parent / "trial").symlink_to(release.name)
    return release


def test_an_update_from_a_stick_brings_its_new_library_and_borrows_the_others(games, programs, tmp_path, monkeypatch):
    needs = "Requires-Dist: pyserial\nRequires-Dist: kiosk-test-library\n"
    files = {"kiosk/__init__.py": "", "kiosk/updates.py": "import serial, library; print(library.SAYS)"}
    write_wheel(tmp_path, "pandemic_companion", files, needs)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setattr("kiosk.sticks.MOUNTED_UNDER", (str(tmp_path),))
    stick = {"path": "/dev/sdz1", "tran": "usb", "fstype": "vfat", "label": "KEY", "mountpoint": str(tmp_path)}
    programs.add("lsblk", prints=json.dumps({"blockdevices": [stick]}))
    user, stops = User(Hub(Journal(None), None)), []
    user.hub.on_stop = lambda: stops.append(True)

    taps(user, "menu devices update agree")
    assert user.client.notice == "This update also needs a wheel of kiosk-test-library."
    assert (stops, updates.choose(), list(games.parent.glob("kiosk/updates/*"))) == ([], None, [])

    write_wheel(tmp_path, "kiosk_test_library", {"library.py": "SAYS = 'new'"})
    taps(user, "update agree")
    assert stops
    python = updates.choose() / "bin/python"
    assert subprocess.check_output([python, "-I", "-m", "kiosk.updates"], text=True) == "new\n"


def test_an_update_that_starts_is_kept_with_the_games_played_on_it(games):
    release = put_on_trial(games, "good")
    assert updates.choose() == release
    updates.confirm()
    games.write_text("a later game")
    assert (updates.choose(), games.read_text(), updates.take_failure()) == (release, "a later game", False)


@pytest.mark.parametrize("updated_before", [False, True])
def test_one_that_does_not_start_gives_way_and_its_changes_are_taken_back(games, updated_before):
    earlier = None
    if updated_before:
        put_on_trial(games, "good")
        earlier = updates.choose()
        updates.confirm()
    broken = put_on_trial(games, "broken")
    assert updates.choose() == broken
    games.write_text("new format")
    games.with_suffix(".sqlite3-wal").write_text("new format")
    assert updates.choose() == earlier
    assert [path.read_text() for path in games.parent.glob("games*")] == ["old format"]
    assert not broken.exists()
    assert [updates.take_failure(), updates.take_failure()] == [True, False]


def test_a_damaged_or_foreign_wheel_changes_nothing(games, tmp_path):
    foreign = write_wheel(tmp_path, "pandemic_companion", {"other.py": ""})
    (cut_off := tmp_path / "cut.whl").write_bytes(foreign.read_bytes()[:200])
    for wheel in (foreign, cut_off):
        with pytest.raises(KioskError, match="damaged, or is no update"):
            updates.install(wheel)
    assert updates.choose() is None


@pytest.mark.parametrize("trouble", ["", "warning", "error"])
def test_an_update_that_cannot_open_the_games_or_show_them_has_not_started(trouble, games):
    release = put_on_trial(games, "new")
    updates.choose()
    hub, stops = Hub(Journal(None), None), []
    hub.on_stop = lambda: stops.append(True)
    if trouble == "error":
        hub.main.rescue(ValueError())
    updating.end_trial(hub, warned=trouble == "warning")
    assert (bool(stops), updates.choose()) == ((True, None) if trouble else (False, release))
