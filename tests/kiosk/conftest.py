import shlex

import pytest


class Programs:
    """These scripts replace programs that need hardware. Nothing else is on the PATH, so no test runs a real one."""

    def __init__(self, folder):
        self.folder = folder
        self._calls = folder / "calls"
        self._calls.touch()

    def add(self, name, script="", prints=""):
        program = self.folder / name
        program.write_text(f'#!/bin/sh\necho "{name} $*" >>{self._calls}\nprintf %s {shlex.quote(prints)}\n{script}\n')
        program.chmod(0o755)

    def calls(self):
        return self._calls.read_text().splitlines()


@pytest.fixture
def programs(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("PANDEMIC_KIOSK_STATE", raising=False)
    return Programs(tmp_path / "bin")


@pytest.fixture
def appliance(programs, tmp_path, monkeypatch):
    state = tmp_path / "state"
    state.mkdir()
    monkeypatch.setenv("PANDEMIC_KIOSK_STATE", str(state))
    monkeypatch.setattr("kiosk.speaker.CARDS", tmp_path / "no-sound-cards")
    return state


@pytest.fixture
def plug_in_screen(tmp_path, monkeypatch):
    monkeypatch.setattr("kiosk.display.DRM", tmp_path / "drm")

    def plug_in(connector, modes):
        (tmp_path / "drm" / f"card1-{connector}").mkdir(parents=True, exist_ok=True)
        (tmp_path / "drm" / f"card1-{connector}" / "modes").write_text(modes)

    return plug_in
