"""The camera's real threads, with stand-ins for the drivers of absent devices."""

import queue
import sys
import threading
import time
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import numpy as np
import pytest

from tools.cameras.video import table_with, write_video
from vision import permission, sources
from vision.camera import Camera
from vision.codes import text_of
from vision.qr.patterns import picture
from vision.sources import SourceError, open_source

UNAVAILABLE = "The camera is unplugged, or another program is using it."
LOST = "The camera was lost. Check its cable."
FROZEN = "The camera has stopped sending pictures."
PARIS, LIMA = "player-paris", "infection-lima"


def showing(*cards):
    return table_with([np.asarray(picture(text_of(card))) for card in cards])


def until(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


class Device:
    """A sensor whose state is "fine", "unplugged", "busy", "repeating", "stalled" or "hung"."""

    def __init__(self):
        self.state = "fine"
        self.frame = showing()
        self.count = 0
        self.users = 0

    def next_frame(self):
        time.sleep(0.02)
        while self.state == "hung":
            time.sleep(0.01)
        if self.state == "fine":
            self.count += 1
        frame = self.frame.copy()
        frame[0, 0] = self.count % 256
        return frame


@pytest.fixture
def device(monkeypatch, tmp_path):
    """Stand in for webcam number 2."""
    device = Device()

    class Capture:
        def __init__(self, index, backend):
            self.opened = index == 2 and device.state != "unplugged"
            device.users += 1

        def isOpened(self):
            return self.opened

        def set(self, *_):
            return self.opened

        def read(self):
            return (False, None) if device.state in ("unplugged", "busy") else (True, device.next_frame())

        def release(self):
            device.users -= 1

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(sources, "VIDEO_DEVICES", tmp_path)
    monkeypatch.setitem(sys.modules, "picamera2", None)
    yield device
    device.state = "unplugged"


def attach(folder, index, driver):
    (folder / f"video{index}/device").mkdir(parents=True)
    (folder / f"video{index}/device/driver").symlink_to(folder / driver)


@pytest.fixture
def watch():
    """Give a function that starts a camera. That returns the camera, and a function that waits for its next event."""
    cameras = []

    def start(source, patience=30):
        events, showings = queue.Queue(), set()

        def on_cards(view):
            if new := [card for card in view.cards if card.showing not in showings]:
                showings.update(card.showing for card in new)
                events.put(tuple(card.id for card in new))

        cameras.append(Camera(source, on_cards, events.put, patience=patience, retry=0.05))
        cameras[-1].start()
        return cameras[-1], lambda: events.get(timeout=30)

    yield start
    for camera in cameras:
        camera.stop()
    until(lambda: not any(thread.name == "camera" for thread in threading.enumerate()))


def test_printed_labels_are_read_from_a_video(watch, labels, tmp_path):
    nine = tuple(labels)[50:59]
    shots = [
        ([], 0.2),
        ([labels[PARIS]], 0.4),
        ([], 0.5),
        ([labels[PARIS]], 0.4),
        ([labels[card] for card in nine], 0.4),
    ]
    write_video(tmp_path / "cards.avi", shots)
    _, event = watch(str(tmp_path / "cards.avi"))
    assert [event(), event(), event()] == [(PARIS,), (PARIS,), nine]


def test_a_bad_video_is_explained(watch, tmp_path):
    (tmp_path / "notes.avi").write_text("no video")
    assert watch(str(tmp_path / "notes.avi"))[1]() == "notes.avi is not a video that can be played."
    assert watch(str(tmp_path / "gone.avi"))[1]() == "There is no video file gone.avi."


def test_the_preview_outlines_what_is_in_view(device, watch):
    device.frame = showing(PARIS, LIMA)
    camera, _ = watch(2)
    until(lambda: camera.preview() and camera.preview().outlines)
    preview = camera.preview()
    assert (preview.width, preview.height, len(preview.rgb)) == (320, 180, 320 * 180 * 3)
    assert tuple(preview.rgb[-3:]) == (130, 95, 60)
    centres = sorted(np.mean(quad, axis=0).tolist() for quad in preview.outlines)
    assert np.allclose(centres, [(235 / 960, 85 / 540), (475 / 960, 85 / 540)], atol=0.01)
    assert (camera.in_view(), camera.advice()) == ((PARIS, LIMA), "")
    device.frame = showing() // 4
    until(lambda: camera.advice() == "Too dark. Add some light." and not camera.in_view())
    assert camera.preview().serial > preview.serial


@pytest.mark.parametrize(("fault", "notice"), [("unplugged", LOST), ("hung", FROZEN), ("repeating", FROZEN)])
def test_a_failed_camera_is_picked_up_again_and_a_lying_card_does_not_recount(device, watch, fault, notice):
    camera, event = watch(2, patience=30 if fault == "unplugged" else 1.5)
    until(camera.preview)
    device.frame = showing(PARIS)
    assert event() == (PARIS,)
    device.state = fault
    assert event() == notice
    assert camera.preview() is None
    device.state = "fine"
    while event() != "":
        pass
    until(camera.preview)
    device.frame = showing(PARIS, LIMA)
    assert event() == (LIMA,)


def test_a_busy_camera_is_waited_for(device, watch):
    device.state = "busy"
    _, event = watch(2)
    assert event() == UNAVAILABLE
    device.state = "fine"
    assert event() == ""


def test_stop_frees_the_device_and_start_takes_it_back(device, watch):
    camera, _ = watch(2)
    until(camera.preview)
    camera.stop()
    until(lambda: device.users == 0)
    device.frame = showing(LIMA)
    camera.start()
    until(lambda: camera.in_view() == (LIMA,))


def test_stop_returns_while_the_driver_hangs(device, watch):
    camera, _ = watch(2)
    until(camera.preview)
    device.state = "hung"
    time.sleep(0.1)
    camera.stop()
    assert device.users == 1


def test_having_no_camera_is_quiet_and_one_plugged_in_later_is_found(device, watch, tmp_path):
    device.frame = showing(PARIS)
    attach(tmp_path, 10, "bcm2835-codec")
    camera, _ = watch(None)
    time.sleep(0.2)
    attach(tmp_path, 2, "uvcvideo")
    until(lambda: camera.in_view() == (PARIS,))


def test_a_ribbon_camera_is_found_and_reopened_after_a_stall(device, watch, monkeypatch):
    calls = []

    class Picamera2:
        camera_controls = ("AfMode",)
        # These are the modes of a Camera Module 2.
        sensor_modes = tuple(
            {"size": size, "crop_limits": crop, "fps": fps, "bit_depth": 10}
            for size, crop, fps in (
                ((640, 480), (1000, 752, 1280, 960), 103.3),
                ((1640, 1232), (0, 0, 3280, 2464), 41.9),
                ((1920, 1080), (680, 692, 1920, 1080), 47.6),
                ((3280, 2464), (0, 0, 3280, 2464), 21.2),
            )
        )

        @staticmethod
        def global_camera_info():
            return [{"Id": "/base/soc/i2c0mux/imx708@1a", "Num": 1}, {"Id": "/base/scb/pcie/usb@0-1", "Num": 0}]

        def __init__(self, number):
            self.configure = self.set_controls = calls.append
            calls.append(number)

        def create_video_configuration(self, main, sensor):
            return main["format"], main["size"], sensor["output_size"]

        def start(self):
            calls.append("start")

        def capture_array(self, stream, wait):
            if device.state == "stalled":
                device.state = "fine"
                raise TimeoutError
            return device.next_frame()

        def cancel_all_and_flush(self):
            calls.append("cancel")

        def close(self):
            calls.append("close")

    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Picamera2))
    device.frame = showing(LIMA)
    camera, event = watch(None)
    until(lambda: camera.in_view() == (LIMA,))
    device.state = "stalled"
    assert [event(), event()] == [LOST, ""]
    camera.stop()
    opening = [0, ("RGB888", (1280, 960), (1640, 1232)), {"AfMode": 2}, "start"]
    until(lambda: calls == [*opening, "cancel", "close", *opening, "close"])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_video_with_a_latin_1_name_is_refused(tmp_path):
    (video := tmp_path / "caf\udce9.avi").touch()
    with pytest.raises(SourceError, match="Rename"):
        open_source(str(video))


def test_a_forbidden_camera_is_not_taken_for_a_missing_one(device, tmp_path, monkeypatch):
    def complaint(platform, source=None):
        with monkeypatch.context() as patch, pytest.raises(SourceError) as raised:
            patch.setattr(sys, "platform", platform)
            open_source(source)
        return raised.value

    device.state = "unplugged"
    monkeypatch.setattr(sources, "VIDEO_DEVICES", tmp_path / "none")
    monkeypatch.setattr(permission, "DEVICES", tmp_path)
    (tmp_path / "video2").touch()
    assert str(complaint("linux", 2)) == UNAVAILABLE
    with monkeypatch.context() as patch:
        patch.setattr("os.access", lambda *_: False)
        assert "group video" in str(complaint("linux", 2))

    for cameras, expected in (("", sources.NoCameraError), ('{"_name": "FaceTime HD"}', sources.ForbiddenError)):
        (tmp_path / "system_profiler").write_text(f"#!/bin/sh\necho '{{\"SPCameraDataType\": [{cameras}]}}'")
        (tmp_path / "system_profiler").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        permission._cameras_of_mac.cache_clear()
        assert type(complaint("darwin")) is expected

    for consent, expected in (("Allow", sources.NoCameraError), ("Deny", sources.ForbiddenError)):
        registry = MagicMock(**{"QueryValueEx.return_value": (consent, 1)})
        monkeypatch.setitem(sys.modules, "winreg", registry)
        assert type(complaint("win32")) is expected
