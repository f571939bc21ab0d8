"""The installed `companion` command, run as its users run it."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from companion.record import format_entry
from companion.record.journal import Journal, default_path
from companion.referee.referee import Referee
from companion.referee.saved import read_games
from tools.tables import referee_for

COMMAND = [sys.executable, "-m", "companion"]
ROOT = Path(__file__).parent.parent
PATIENCE = 90


def without_screen(**extra):
    kept = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "SDL_VIDEODRIVER")}
    return kept | ({} if "DISPLAY" in extra else {"SDL_VIDEODRIVER": "offscreen"}) | extra


def run(*args, **environment):
    return subprocess.run(
        [*COMMAND, *map(str, args)], env=without_screen(**environment), capture_output=True, text=True, timeout=300
    )


@contextmanager
def running(*args, **environment):
    """Run the app until the block ends, and then kill it without warning."""
    own_devices = ["--serial", default_path().with_name("no-such-port")]
    if "--camera" not in args:
        own_devices.append("--no-camera")
    process = subprocess.Popen([*COMMAND, *map(str, (*own_devices, *args))], env=without_screen(**environment))
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def save_game(record):
    journal = Journal(default_path())
    referee_for(record, journal)
    journal.close()


def saved_entries():
    """The entries of the latest game, as a restart would find them."""
    journal, _ = read_games(default_path())
    try:
        return [format_entry(entry) for saved in journal.recent(1) for entry in Referee(journal, saved).entries]
    finally:
        journal.close()


def wait_for(condition, process):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert process.poll() is None, "the app has exited"
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return found
