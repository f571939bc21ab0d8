"""The real command, on a terminal that is not UTF-8 and with a reader that has gone."""

import os
import subprocess
import sys

import pytest

from tools.running import ROOT

RECORD = "pandemic-record 1\ngame roles=medic,scientist\nposition\nname p1 李明\n"


@pytest.fixture
def record(tmp_path):
    (file := tmp_path / "game.txt").write_text(RECORD, encoding="utf-8")
    return file


def companion(*words, stdout=subprocess.PIPE, **variables):
    command = [sys.executable, "-m", "companion", *words]
    return subprocess.run(command, cwd=ROOT, env=os.environ | variables, stdout=stdout, stderr=subprocess.PIPE)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_letter_that_the_terminal_lacks_is_spelled_out(record, encoding):
    done = companion("check", record, PYTHONIOENCODING=encoding)
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\u674e\u660e, Medic" in done.stdout


@pytest.mark.parametrize(("flags", "files"), [((), 1), (("--json",), 30), (("--help",), 0)])
def test_output_that_nobody_reads_ends_the_command_quietly(record, flags, files):
    reading, writing = os.pipe()
    os.close(reading)
    done = companion("check", *flags, *[record] * files, stdout=writing, PYTHONUNBUFFERED="")
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_saved_games_are_listed_on_an_ascii_terminal(record, tmp_path):
    terminal = {"XDG_DATA_HOME": str(tmp_path), "PYTHONIOENCODING": "ascii"}
    assert companion("import", record, **terminal).returncode == 0
    done = companion("games", **terminal)
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\u674e\u660e" in done.stdout
