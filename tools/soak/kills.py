"""Kill the app at random moments of its start and of play. Whatever it had shown must be there afterwards."""

import argparse
import json
import os
import random
import select
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from companion.record import format_entry
from companion.record.journal import Journal, default_path
from companion.referee.referee import Referee
from companion.referee.saved import open_games
from tools.running import PATIENCE, ROOT
from tools.soak import own_home
from tools.soak.games import any_options, save, whole_game

LONGEST_PLAY = 1.5
"""Seconds from the first frame to the kill."""
START_UP_EVERY = 4


def read_for(pipe, seconds, *, only_first=False):
    text, deadline = b"", time.monotonic() + seconds
    while select.select([pipe], [], [], max(0, deadline - time.monotonic()))[0] and (more := os.read(pipe, 2**16)):
        text += more
        if only_first or time.monotonic() > deadline:
            break
    return text


def run_and_kill(seed, seconds, *, from_first_frame):
    """Run the app and kill it. Return its reports, and how long its start took."""
    pipe, childs_end = os.pipe()
    command = [sys.executable, "-m", "tools.soak.victim", str(childs_end), seed]
    with tempfile.TemporaryFile("w+") as errors:
        began, app = time.monotonic(), subprocess.Popen(command, cwd=ROOT, pass_fds=[childs_end], stderr=errors)
        os.close(childs_end)
        try:
            text = read_for(pipe, PATIENCE, only_first=True) if from_first_frame else b""
            start_up = time.monotonic() - began
            text += read_for(pipe, seconds)
        finally:
            app.kill()
            app.wait()
        text += read_for(pipe, PATIENCE)
        os.close(pipe)
        errors.seek(0)
        said = errors.read()
    assert app.returncode == -signal.SIGKILL and "Traceback" not in said, f"the app ended by itself:\n{said}"
    assert text or not from_first_frame, f"the app drew no frame:\n{said}"
    return [json.loads(line) for line in text.split(b"\n")[:-1]], start_up


def on_disk(limit):
    """The latest games' entries by id, latest first. It reads a copy, so that recovery is left to the app."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copytree(default_path().parent, Path(folder, "copy")), default_path().name)
        journal, _, warning = open_games(path)
        with closing(journal):
            assert not warning, warning
            games = {each.id: list(map(format_entry, Referee(journal, each).entries)) for each in journal.recent(limit)}
        with closing(sqlite3.connect(path)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return games


def check(shown, found, in_flight):
    """`shown` and `found` are a game's entries; `in_flight` says what the unfinished input might do to them."""
    kept = len(shown) - in_flight.get("takes", 0)
    added = in_flight.get("adds", 0)
    assert found in (shown, shown[:kept]) or (found[: len(shown)] == shown and len(found) <= len(shown) + added), (
        f"shown {len(shown)} entries, ending {shown[-3:]}; found {len(found)}, ending {found[-3:]}; {in_flight=}"
    )


def soak(kills, seed):
    chance, start_up = random.Random(seed), 0.0
    tally = Counter({"before the first frame": 0, "during an input": 0, "between saving and showing": 0})
    with closing(Journal(default_path())) as journal:
        save(journal, whole_game(any_options(seed), seed)[:-1])
    shown = on_disk(1)
    for number in range(1, kills + 1):
        early, game, in_flight = number % START_UP_EVERY == 0, max(shown), {}
        # The file is opened late in the start, so that is where most of those kills go.
        seconds = chance.triangular(0, start_up, start_up) if early else chance.uniform(0, LONGEST_PLAY)
        try:
            reports, took = run_and_kill(f"{seed} {number}", seconds, from_first_frame=not early)
            start_up = start_up if early else took
            if reports:
                assert reports[0] == {"game": game, "shown": shown[game]}, "the restart shows another game"
            for report in reports:
                in_flight = report.get("input", {})
                if "shown" in report:
                    game, shown[report["game"]] = report["game"], report["shown"]
            found = on_disk(-1 if number == kills else 2)
            assert game in found, "the game is gone"
            assert max(found) == game or in_flight.get("new game"), "a game has appeared"
            for each in found.keys() & shown.keys():
                check(shown[each], found[each], in_flight if each == game else {})
        except AssertionError as fault:
            raise SystemExit(f"Kill {number} with seed {seed}: {fault}") from None
        if not reports:
            tally["before the first frame"] += 1
        elif "input" in reports[-1]:
            tally["during an input"] += 1
        if found[max(found)] != shown[game]:
            tally["between saving and showing"] += 1
        tally["inputs"] += sum("input" in report for report in reports)
        tally["undos"] += sum("takes" in report.get("input", {}) for report in reports)
        shown |= found
    assert found.keys() == shown.keys(), "an earlier game is gone"
    print(f"{kills} kills, nothing lost. Games: {len(shown)}; entries: {sum(map(len, shown.values()))}", end="")
    print("".join(f"; {what}: {number}" for what, number in tally.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=200)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    with own_home():
        soak(**vars(parser.parse_args()))
