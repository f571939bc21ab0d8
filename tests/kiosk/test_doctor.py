import re
import socket

import cv2
import numpy as np
import pytest
from serial.tools.list_ports_common import ListPortInfo

from companion.cli import main
from kiosk import graphics
from tests.firmware_bridge.rig import PATIENCE, Cable, TableUnit
from tools.programs import need


@pytest.fixture
def doctor(programs, plug_in_screen, tmp_path, monkeypatch, capsys):
    """Run the doctor on a computer with nothing plugged in. Return its exit status and each check's text."""
    monkeypatch.setattr("kiosk.health.UNIT", tmp_path / "pandemic-companion.service")
    monkeypatch.setattr("kiosk.health.DATA", tmp_path / "kiosk-data")
    monkeypatch.setattr("vision.sources.VIDEO_DEVICES", tmp_path / "no-cameras")
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    monkeypatch.setattr("companion.commands.doctor.CAMERA_SECONDS", PATIENCE)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.delenv("DISPLAY", raising=False)

    def doctor(*options, port_busy=False):
        with socket.socket() as other:
            # Bound but not listening, this keeps the port from other tests and leaves it free for a server.
            other.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            other.bind(("127.0.0.1", 0))
            if port_busy:
                other.listen()
            status = main(["doctor", "--host", "127.0.0.1", "--port", str(other.getsockname()[1]), *options])
        found = re.findall(r"^(\w+) +(\w+) +(.*(?:\n .*)*)", capsys.readouterr().out, re.MULTILINE)
        return status, {name: f"{verdict}: {text}" for verdict, name, text in found}

    return doctor


def test_missing_extras_are_no_fault(doctor, plug_in_screen):
    plug_in_screen("DSI-1", "800x480\n")
    status, said = doctor()
    verdicts = {name: text.partition(":")[0] for name, text in said.items()}
    notes = dict.fromkeys(("graphics", "camera", "serial", "sound"), "note")
    assert verdicts == {"screen": "ok", **notes, "storage": "ok", "port": "ok"}
    assert status == 0


def test_each_fault_comes_with_advice(doctor, tmp_path):
    (tmp_path / "data").write_text("a file where the folder should be")
    status, said = doctor("--camera", str(tmp_path / "gone.avi"), "--serial", str(tmp_path / "gone"), port_busy=True)
    advice = {"screen": "cable", "camera": "gone.avi", "serial": "not plugged in", "storage": "folder", "port": "Close"}
    for name, expected in advice.items():
        assert said[name].startswith("FIX") and expected in said[name]
    assert status == 1


def test_a_small_screen_and_a_full_card(doctor, plug_in_screen, monkeypatch):
    plug_in_screen("SPI-1", "480x320\n")
    monkeypatch.setattr("kiosk.health.MIN_FREE_MB", 10**12)
    _, said = doctor()
    assert "at least 800x480" in said["screen"]
    assert "Delete some files" in said["storage"]


def test_a_working_camera_and_table_unit(doctor, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.commands.doctor.GREETING_SECONDS", PATIENCE)
    video = cv2.VideoWriter(str(tmp_path / "table.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 30, (320, 240))
    video.write(np.zeros((240, 320, 3), np.uint8))
    video.release()
    with TableUnit(tmp_path) as unit:
        _, said = doctor("--camera", str(tmp_path / "table.avi"), "--serial", unit.port)
    assert said["camera"] == "ok: It sends pictures of 320x240."
    assert said["serial"] == f"ok: Table unit on {unit.port}: connected."


def test_a_pico_without_the_firmware(doctor, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.commands.doctor.GREETING_SECONDS", 0)
    with Cable(tmp_path / "pico") as cable:
        pico = ListPortInfo(cable.port, skip_link_detection=True)
        pico.vid, pico.pid = 0x2E8A, 0x0005
        monkeypatch.setattr("serial.tools.list_ports.comports", lambda: [pico])
        assert "companion flash" in doctor()[1]["serial"]


def test_on_the_appliance(doctor, programs, tmp_path):
    (tmp_path / "pandemic-companion.service").touch()
    programs.add("systemctl", "exit 3", prints="failed\n")
    assert "journalctl" in doctor()[1]["kiosk"]
    programs.add("systemctl", prints="active\n")
    _, said = doctor(port_busy=True)
    assert "systemctl stop" in said["camera"] and "systemctl stop" in said["serial"]
    assert "kiosk-data" in said["storage"]
    assert said["port"].startswith("ok")


@pytest.mark.parametrize(
    ("renderer", "ms", "expected"),
    [("V3D 7.1", 4, "ok: V3D 7.1 redraws the screen in 4 ms."), ("llvmpipe", 30, "note: "), ("llvmpipe", 140, "FIX: ")],
)
def test_the_running_kiosks_graphics(renderer, ms, expected, doctor, programs, tmp_path, monkeypatch):
    (tmp_path / "pandemic-companion.service").touch()
    programs.add("systemctl", prints="active\n")
    monkeypatch.setattr(graphics, "REPORT", tmp_path / "graphics.json")
    graphics.REPORT.write_text(graphics.Graphics(renderer, ms).to_json())
    said = doctor()[1]["graphics"]
    assert said.startswith(expected)
    assert ("software" in said) == (renderer == "llvmpipe")


def test_on_a_desktop_the_doctor_draws_a_window_itself(doctor, monkeypatch):
    need("opengl")
    monkeypatch.setattr("kiosk.display.has_desktop", lambda: True)
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    assert re.search(r"\w.* redraws the screen in \d+ ms", doctor()[1]["graphics"])
