"""The real app against a bare Kivy window, each in a fresh process."""

import os
import subprocess
import sys
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

from companion.record.journal import Journal, default_path
from companion.referee.referee import Referee
from tools.benchmarks.figures import in_turns, ordinary_game, ratio
from tools.cameras.video import printed_labels, write_video
from tools.running import ROOT
from tools.soak import own_devices
from tools.soak.games import save

SAME = 1.1
"""Two times within the noise of each other."""


@cache
def saved_games(number, *challenges):
    """A data folder with so many games, of which the latest is near its end."""
    folder, entries = str(Path.home() / "-".join(("games", str(number), *challenges))), ordinary_game(*challenges)
    with patch.dict(os.environ, XDG_DATA_HOME=folder), closing(Journal(default_path())) as journal:
        for _ in range(number - 1):
            Referee.start(journal, entries[:1]).enter(entries[1:])
        save(journal, entries[: len(entries) * 9 // 10])
    return folder


@cache
def video():
    path = Path.home() / "table.avi"
    # A role card moves no game on, so every run resumes the same one.
    write_video(path, [([], 1), ([printed_labels(Path.home())["role-medic"]], 15)])
    return path


def probe(measure, data=None, camera=None):
    kind = ["app", *own_devices(camera)] if data else ["bare"]
    done = subprocess.run(
        [sys.executable, "-m", "tools.benchmarks.probe", measure, *kind],
        cwd=ROOT,
        env=os.environ | ({"XDG_DATA_HOME": data} if data else {}),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0 and done.stdout, done.stderr
    return float(done.stdout)


def start():
    runs = [partial(probe, "start"), *(partial(probe, "start", saved_games(n), video()) for n in (10, 100))]
    # The first run compiles Python and shaders, which a Pi does once in its life.
    in_turns(1, *runs[:2])
    bare, app, crowded = (1000 * seconds for seconds in in_turns(7, *runs))
    yield ratio("Cold start to the resumed game / bare window", app, bare, "CPU ms", 1.5)
    yield ratio("Start with 100 saved games / with 10", crowded, app, "CPU ms", SAME)


def rest():
    app, bare = in_turns(3, partial(probe, "rest", saved_games(1)), partial(probe, "rest"))
    yield ratio("At rest with no camera / bare window", 100 * app, 100 * bare, "% of a core", 1.5)


def memory():
    with_devices = partial(probe, "memory", saved_games(1, "bio-terrorist"), video())
    # Compiling takes memory too.
    probe("start", saved_games(1, "bio-terrorist"))
    probe("start")
    app, bare = in_turns(3, with_devices, partial(probe, "memory"))
    yield ratio("Memory with camera and web page / bare window", app, bare, "MB", 1.8)
