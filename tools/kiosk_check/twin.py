"""twin.py setup | resumed | fallen-back | hotspot | control KEY: taps the app in cage, and checks what it does.

The running app is told nothing but clicks. An unseen twin of it, in this process, says where each button is and what
the screen must look like afterwards. Pictures go to the working folder.
"""

import io
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageChops

from companion.record import replay
from companion.record.journal import Journal, default_path
from companion.referee.saved import open_games
from companion.screen import window

PATIENCE_SECONDS = 40
GAME = replay(
    """pandemic-record 1
    game boxes=base epidemics=5 roles=medic,scientist
    name p1 Zoë
    infect tokyo
    infect montreal
    infect sao-paulo
    infect sydney
    infect bogota
    infect madrid
    infect cairo
    infect moscow
    infect san-francisco
    deal p1 riyadh bogota jakarta lima
    deal p2 chicago osaka paris essen
    first p1
    p1 drive miami
    """
)


def run(*command: object) -> bytes:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout


def screen() -> Image.Image:
    return Image.open(io.BytesIO(run("grim", "-t", "ppm", "-")))


assert not GAME.refused, GAME.refused
window.open_window(screen().size, offscreen=True, unthrottled=True)

from kivy.core.window import Window  # noqa: E402

from companion.demo.finger import Finger  # noqa: E402
from companion.demo.player import Player  # noqa: E402
from companion.demo.tour import screen_name  # noqa: E402
from companion.hub.hub import Hub  # noqa: E402


class Twin(Finger):
    def __init__(self, hub: Hub) -> None:
        # The real screen is compared once its animations are over.
        hub.change(animations=False)
        super().__init__(hub)

    def touch(self, x: float, y: float) -> None:
        # The app takes a quicker tap for an accident.
        run("xdotool", "mousemove", *pixel(x, y), "sleep", 0.6, "click", 1)
        super().touch(x, y)
        self.compare()

    def compare(self, name: str = "") -> None:
        """Wait until the real screen is the twin's. The margin is for rounding, and is less than a letter."""
        self.screenshot(expected := Path("expected.ppm"))
        deadline = time.monotonic() + PATIENCE_SECONDS
        while sum(ImageChops.difference(seen := screen(), Image.open(expected)).convert("L").histogram()[32:]) > 20:
            if time.monotonic() > deadline:
                seen.save("seen.png")
                sys.exit(f"After {self.taps} taps the screen is seen.png, and should be {expected}.")
            time.sleep(0.1)
        expected.unlink()
        seen.save(f"{name or screen_name(self.client)}.png", compress_level=1)


def pixel(x: float, y: float) -> tuple[int, int]:
    return round(x), round(Window.height - y)


def saved_game() -> Hub:
    """From a copy, since the running app holds the file's lock."""
    folder, games = tempfile.mkdtemp(), default_path()
    for file in games.parent.glob(f"{games.name}*"):
        shutil.copy(file, folder)
    hub = Hub(*open_games(Path(folder, games.name)))
    shutil.rmtree(folder)
    assert hub.main.referee, f"No game is saved. {hub.main.notice}"
    assert hub.main.referee.entries == list(GAME.entries), hub.main.referee.entries
    return hub


def setup() -> None:
    twin = Twin(Hub(Journal(None), None))
    twin.client.show_tour()
    twin.settle()
    twin.compare()
    twin.tap("close")
    Player(twin, scanning=False).play(GAME.entries)
    twin.compare("moved")
    saved_game()
    print(f"{twin.taps} taps set up a game and made a move, and it is saved.")


def resumed() -> None:
    twin = Twin(saved_game())
    twin.compare("resumed")
    assert "Zoë has 3 actions" in twin.texts()
    # A refusal also plays a sound, here with no card to play it on.
    twin.tap("actions")
    twin.tap("verb:cure")
    assert twin.client.refused
    twin.tap("cancel")
    twin.tap("undo")
    twin.tap("redo")
    saved_game()


def fallen_back() -> None:
    """The notice stays until the next input, so two taps clear it."""
    twin = Twin(saved_game())
    twin.client.warn("The update did not start, so the earlier version is back. No game was lost.")
    twin.settle()
    twin.compare("fallen-back")
    twin.tap("menu")
    twin.tap("close")


def devices() -> Twin:
    twin = Twin(saved_game())
    twin.compare()
    twin.tap("menu")
    twin.tap("devices")
    return twin


def hotspot() -> None:
    twin = devices()
    twin.tap("hotspot")
    twin.tap("switch")
    assert "no Wi-Fi radio" in twin.client.notice


def control(*keys: str) -> None:
    """On the Devices screen, tap all keys but the last, and print where that one is. The twin must not act on it."""
    twin = devices()
    for key in keys[:-1]:
        twin.tap(key)
    button = twin.button(keys[-1])
    assert button
    print(*pixel(*button.center))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["setup"]:
            setup()
        case ["resumed"]:
            resumed()
        case ["fallen-back"]:
            fallen_back()
        case ["hotspot"]:
            hotspot()
        case ["control", *keys]:
            control(*keys)
        case _:
            sys.exit(__doc__)
