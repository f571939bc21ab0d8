"""The running screens with the real firmware, a scanner on a pty, a video as camera, and the appliance controls."""

import json
import time
from functools import partial
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
import zxingcpp
from PIL import Image

from companion.record import replay
from companion.table.seats.code_page import show_code
from companion.web import Where
from kiosk.backlight import Dimmer
from tests.firmware_bridge.rig import Cable, TableUnit, until
from tests.kiosk.conftest import appliance, programs  # noqa: F401
from tools.cameras.video import printed_labels, table_with, write_video
from tools.touching import HUNT, screen, since, taps
from vision.camera import Camera
from vision.codes import text_of
from vision.qr.patterns import picture
from vision.reader import decode, to_gray

GAME = "game roles=medic,scientist; name p1 Ana; position"


def idling(finger):
    def idle():
        finger.settle()
        time.sleep(0.01)

    return idle


@pytest.fixture
def unit(tmp_path):
    with TableUnit(tmp_path) as unit:
        yield unit


def connect(finger, unit):
    finger.hub.devices.start_serial([unit.port])
    unit.wait_until_linked(idle=idling(finger))
    return finger.client.table


def test_a_press_undoes_and_next_moves_on(app, unit):
    finger = app(f"{GAME}; p1 drive miami")
    table = connect(finger, unit)
    unit.press("undo")
    until(lambda: "Ana has 4 actions" in finger.texts(), idling(finger))
    finger.tap_city("tokyo")
    finger.tap_city("osaka")
    unit.press("next")
    until(lambda: table.state.awaiting == "draw", idling(finger))


def test_an_outbreak_lights_a_lamp_and_the_turn_lamp_moves(app, unit):
    finger = app(f"{GAME}; set cubes lima yellow 3; p1 end; draw paris milan; infect tokyo")
    connect(finger, unit)
    assert (unit.lamps().outbreaks, unit.lamps().turn) == (0, 0)
    finger.tap_city("lima")
    until(lambda: (unit.lamps().outbreaks, unit.lamps().turn) == (1, 1), idling(finger))


def test_a_cable_pulled_in_mid_line_loses_nothing(app, unit):
    finger = app(f"{GAME}; set cubes lima yellow 3; p1 end; draw paris milan")
    table = connect(finger, unit)
    cursor, whole = len(table.sight.moves), unit.to_computer
    unit.to_computer = lambda data: data[: len(data) // 2]
    unit.press("undo")
    unit.cable.unplug()
    until(lambda: finger.hub.devices.bridge.devices()[0].problem, idling(finger))
    finger.tap_city("lima")
    unit.to_computer = whole
    unit.cable.plug_in()
    until(lambda: unit.lamps().outbreaks == 1, idling(finger))
    finger.settle()
    assert len(table.sight.moves) == cursor + 1


def test_a_serial_scanner_and_one_that_types_both_draw_cards_with_a_sound(app, tmp_path):
    from kivy.core.window import Window

    finger = app(f"{GAME}; p1 end")
    devices, table = finger.hub.devices, finger.client.table
    devices.speaker = finger.root.sounds
    with Cable(tmp_path / "scanner") as scanner:
        devices.start_serial([scanner.port])
        until(lambda: devices.bridge.devices(), idling(finger))
        scanner.send(f"{text_of('player-paris')}\r".encode())
        until(lambda: table.drafted == ("paris",), idling(finger))
    for letter in text_of("player-epidemic-1"):
        Window.dispatch("on_textinput", letter)
    Window.dispatch("on_key_down", 13, 40, None, [])
    until(lambda: table.state.awaiting == "bottom", idling(finger))
    assert all(devices.speaker.loaded[cue].length > 0.1 for cue in ("scan", "epidemic"))


def test_the_touch_that_wakes_a_dim_screen_does_nothing_else(app):
    finger = app(GAME)
    finger.hub.dimmer = Dimmer(time.monotonic() - 3600)
    until(lambda: finger.scene().style.dimmed, idling(finger))
    finger.tap_city("miami")
    assert (finger.scene().style.dimmed, finger.client.table.state.pawns["p1"]) == (False, "atlanta")
    finger.tap_city("miami")
    assert finger.client.table.state.pawns["p1"] == "miami"


def test_the_deck_check_lists_unseen_cards_and_leaves_the_game_alone(app, tmp_path):
    labels = printed_labels(tmp_path)
    write_video(tmp_path / "deck.avi", [([labels["player-paris"], labels["player-airlift"]], 20)])
    finger = app("game roles=medic,scientist boxes=base; position; p1 end")
    finger.tap("menu")
    finger.tap("camera")
    finger.tap("tab:deck")
    finger.tap("deck:player")
    assert any("No camera" in text for text in finger.texts())
    finger.hub.devices.start_camera(str(tmp_path / "deck.avi"))
    until(lambda: {"2 of 59 cards seen", "Reading Paris and Airlift."} <= set(finger.texts()), idling(finger))
    unseen = next(text for text in finger.texts() if text.startswith("Not yet"))
    assert "Milan" in unseen
    assert "Paris" not in unseen
    assert finger.client.table.state.awaiting == "draw"


@pytest.fixture
def controls(app, appliance):  # noqa: F811
    finger = app(f"{GAME}; p1 drive miami")
    finger.tap("menu")
    finger.tap("devices")

    def use(*keys):
        for key in keys:
            finger.tap(key)
        return finger

    return use


def test_shutting_down_and_turning_the_screen_by_touch(controls, programs, appliance, monkeypatch):  # noqa: F811
    programs.add("systemctl")
    controls("shutdown", "cancel", "restart", "cancel")
    assert programs.calls() == []
    hub = controls("shutdown", "agree").hub
    assert programs.calls() == ["systemctl --no-ask-password poweroff"]
    quits = []
    monkeypatch.setattr(hub, "on_stop", lambda: quits.append(True))
    controls("rotate")
    assert (appliance / "rotation-180").exists()
    assert quits


def test_a_control_that_fails_says_why(controls, programs):  # noqa: F811
    programs.add("lsblk", prints="{}")
    assert "No USB stick is plugged in." in controls("update").texts()
    assert "There is no speaker" in controls("louder").client.notice


def test_records_and_labels_are_saved_to_a_stick(controls, programs, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr("kiosk.sticks.MOUNTED_UNDER", (str(tmp_path),))
    stick = {"path": "/dev/sdz1", "tran": "usb", "fstype": "vfat", "label": "KEY", "mountpoint": str(tmp_path)}
    programs.add("lsblk", prints=json.dumps({"blockdevices": [stick]}))
    assert controls("update").client.notice == "There is no update on KEY."
    controls("close", "camera", "labels", "starter", "close", "close", "saved", "export")
    (record,) = (tmp_path / "Pandemic").glob("game-*.txt")
    assert replay(record.read_text()).state.pawns["p1"] == "miami"
    assert (tmp_path / "Pandemic" / "starter-labels-a4.pdf").read_bytes().startswith(b"%PDF")


def test_the_hotspots_code_on_the_screen_joins_it(controls, programs, tmp_path, monkeypatch):  # noqa: F811
    (tmp_path / "hotspot").write_text("Pandemic-1234\nsecret99\n")
    monkeypatch.setattr("kiosk.hotspot.CREDENTIALS", tmp_path / "hotspot")
    programs.add("nmcli", prints="pandemic-hotspot\n")
    controls("hotspot").screenshot(tmp_path / "screen.png")
    (code,) = zxingcpp.read_barcodes(Image.open(tmp_path / "screen.png"))
    assert code.text == "WIFI:T:WPA;S:Pandemic-1234;P:secret99;;"


def test_a_phone_on_the_hotspot_is_led_to_the_page_and_missed_if_it_never_arrives(app, tmp_path, monkeypatch):
    (tmp_path / "hotspot").write_text("Pandemic-1234\nsecret99\n")
    monkeypatch.setattr("kiosk.hotspot.CREDENTIALS", tmp_path / "hotspot")
    monkeypatch.setattr("kiosk.hotspot.NEIGHBORS", neighbors := tmp_path / "arp")
    known = "IP address HW type Flags HW address\n192.168.1.1 0x1 0x2 02:00 * eth0\n10.42.0.9 0x1 0x0 00:00 * wlan0\n"
    neighbors.write_text(known)
    finger = app(HUNT)
    # The link only names the hotspot's address. The server listens on this computer alone.
    finger.hub.start_web(Where("127.0.0.1", 0, "10.42.0.1"))
    show_code(finger.client, "bt", finger.client.show_game)

    def code():
        finger.settle()
        finger.screenshot(tmp_path / "screen.png")
        return zxingcpp.read_barcodes(Image.open(tmp_path / "screen.png"))[0].text

    assert code().startswith("WIFI:T:WPA;S:Pandemic-1234;")
    assert "stay connected" in screen(finger)
    neighbors.write_text(f"{known}10.42.0.57 0x1 0x2 02:01 * wlan0\n")
    until(lambda: "Now point" in screen(finger), idling(finger))
    assert code().startswith("http://10.42.0.1:")
    monkeypatch.setattr("companion.table.seats.code_page.ARRIVAL_SECONDS", 0)
    until(lambda: "Switch off the phone's mobile data" in screen(finger), idling(finger))
    finger.tap("join")
    assert code().startswith("WIFI:")


def test_a_sound_that_kivy_could_not_load_is_not_kept(window, monkeypatch):
    from companion.screen.sounds import Sounds

    played, sounds = [], Sounds()
    for length in (0, 0.1):
        sound = SimpleNamespace(length=length, play=partial(played.append, length))
        monkeypatch.setattr("kivy.core.audio.SoundLoader.load", lambda _path, sound=sound: sound)
        sounds.play("scan")
    assert played == [0.1]


def test_the_gauges_follow_the_light_the_focus_and_the_distance(app):
    finger = app(GAME)
    sharp = table_with([np.asarray(picture(text_of("infection-lima")))])

    def poor_gauges(frame):
        seen = decode(to_gray(frame))[0]
        finger.hub.devices.camera = camera = Camera(None, print, print)
        camera._still_frame = frame, seen
        finger.client.refresh()
        return [gauge.name for gauge in finger.client.scene().content.body[1].gauges if 0 < gauge.share < 0.5]

    taps(finger, "menu camera")
    assert poor_gauges(sharp) == []
    assert poor_gauges(sharp // 4) == ["Light"]
    assert poor_gauges(cv2.GaussianBlur(sharp, (0, 0), 2.5)) == ["Focus"]
    assert poor_gauges(cv2.resize(sharp, None, fx=0.38, fy=0.38, interpolation=cv2.INTER_AREA)) == ["Card size"]


def test_a_game_with_only_the_starter_labels_mixes_taps_and_scans(app):
    finger = app(f"{GAME}; p1 end")
    entries = since(finger)
    finger.tap_city("paris")
    finger.show("player-epidemic-3")
    finger.show("infection-lima")
    assert entries()[:2] == ["draw paris epidemic", "bottom lima"]


def test_only_a_camera_with_a_picture_is_offered_the_role_cards(app, monkeypatch):
    finger = app()
    finger.hub.devices.camera = camera = Camera(None, print, print)
    taps(finger, "level:actions next")
    assert "show the role cards" not in str(finger.client.scene())
    monkeypatch.setattr(camera, "preview", lambda: True)
    finger.client.refresh()
    assert "show the role cards" in str(finger.client.scene())
