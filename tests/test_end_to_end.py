"""The real command in its own process: a printed card under the camera, and a real window under a real pointer."""

import os
import subprocess
import time

import pytest
from PIL import ImageGrab

from tools.cameras.video import printed_labels, write_video
from tools.programs import need
from tools.running import run, running, save_game, saved_entries, wait_for

GAME = "game roles=medic,scientist; position"


def test_a_printed_label_in_a_video_becomes_a_drawn_card(tmp_path):
    need("opengl")
    labels = printed_labels(tmp_path)
    cards = ("player-paris", "player-epidemic-1", "infection-lima")
    shots = [shot for card in cards for shot in (([], 1), ([labels[card]], 1.5))]
    write_video(tmp_path / "table.avi", [*shots, ([], 1)])
    save_game(f"{GAME}; p1 end")
    with running("--camera", tmp_path / "table.avi") as app:
        wait_for(lambda: "bottom lima" in saved_entries(), app)
    assert saved_entries()[-3:] == ["p1 end", "draw paris epidemic", "bottom lima"]


def test_a_camera_that_is_no_number_and_no_file_is_refused():
    started = run("--camera", "nothing.mp4")
    assert started.returncode == 2
    assert "neither a camera's number nor a video file" in started.stderr


@pytest.fixture
def display():
    need("opengl", "Xvfb", "xdotool")
    reader, writer = os.pipe()
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", str(writer), "-screen", "0", "800x480x24", "-nolisten", "tcp", "-noreset"],
        pass_fds=[writer],
    )
    os.close(writer)
    with os.fdopen(reader) as number:
        yield f":{number.readline().strip()}"
    server.terminate()
    server.wait()


def test_a_real_window_takes_clicks_and_opens_on_the_same_step_after_a_kill(display, app):
    def xdotool(*words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=os.environ | {"DISPLAY": display}, capture_output=True, text=True).stdout

    def click_until(point, entry, process):
        window = wait_for(lambda: xdotool("search", "--onlyvisible", "--pid", process.pid).split(), process)[0]
        wait_for(lambda: ImageGrab.grab(xdisplay=display).getbbox(), process)
        before = saved_entries()

        # A busy machine shows the first frame late, and the app then ignores a click as too early.
        def click_counts():
            xdotool("mousemove", "--window", window, int(point[0]), int(480 - point[1]), "sleep", 0.6, "click", 1)
            deadline = time.monotonic() + 5
            wait_for(lambda: saved_entries() != before or time.monotonic() > deadline, process)
            return saved_entries() != before

        wait_for(click_counts, process)
        assert saved_entries()[-1:] == [entry]

    twin = app(GAME)
    miami, bogota = (twin.city_point(city) for city in ("miami", "bogota"))
    save_game(GAME)
    with running("--size", "800x480", DISPLAY=display) as process:
        click_until(miami, "p1 drive miami", process)
    with running("--size", "800x480", DISPLAY=display) as process:
        click_until(bogota, "p1 drive bogota", process)
        assert saved_entries()[1:] == ["position", "p1 drive miami", "p1 drive bogota"]
        click_until(twin.button("undo").center, "p1 drive miami", process)
