"""A slice of the long runs. One that takes over the window and the home folder has a process of its own."""

import re
import subprocess
import sys

import pytest

from tools.programs import need
from tools.running import ROOT
from tools.soak import seats
from tools.soak.kills import check


def soak(name, *args):
    need("opengl")
    command = [sys.executable, "-m", f"tools.soak.{name}", *map(str, args)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return {what: int(number) for what, number in re.findall(r"(\w[\w ]*): (\d+)", done.stdout)}


def test_what_was_shown_survives_a_kill():
    assert soak("kills", 4)["inputs"]


@pytest.mark.parametrize(
    ("found", "in_flight"),
    [("ab", {}), ("ab", {"adds": 1}), ("a", {"takes": 1}), ("abcd", {}), ("abcde", {"adds": 1}), ("abxd", {"adds": 1})],
)
def test_the_kills_notice_an_entry_that_is_lost_or_made_up(found, in_flight):
    with pytest.raises(AssertionError):
        check(list("abc"), list(found), in_flight)


def test_random_touches_scans_and_presses_never_crash_or_trap_the_screen():
    tally = soak("touches", 200)
    assert all(tally[what] for what in ("scans", "presses", "held touches", "proofs of a way on"))


def test_random_play_on_phones_never_leaks_oversteps_or_gets_stuck():
    tally = seats.soak(4, first=10, inputs=150)
    assert not tally["faults"]
    assert all(tally[what] for what in ("moves on phones", "comings and goings", "inputs to twins", "events offered"))


def test_random_glimpses_and_double_taps_leave_the_record_unchanged():
    tally = soak("accidents", 1, 0, 30)
    assert tally["double taps"] and tally["entries"] == 30
