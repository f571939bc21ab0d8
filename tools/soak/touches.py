"""Random touches, scans and table-unit presses over every screen: no exception, and no screen without a way on."""

import argparse
import subprocess
import sys
import threading
import traceback
from unittest.mock import patch

from companion.screen.window import SMALLEST, open_window
from kiosk import hotspot
from tools.soak import own_home

_ANSWERS = {"amixer": "Simple mixer control 'Master',0\n  Mono: Playback 40 [60%] [on]\n"}


def _pretend(command, **_options):
    return subprocess.CompletedProcess(command, 0, _ANSWERS.get(command[0], ""), "")


def soak(touches, seed, home):
    open_window(SMALLEST, offscreen=True, unthrottled=True)
    from tools.soak.monkey import Monkey

    credentials, in_threads = home / "hotspot", []
    credentials.write_text("Pandemic\npassword\n")
    # Volume, power, Wi-Fi and USB sticks are all reached by running a program, so none is run.
    with (
        patch("subprocess.run", _pretend),
        patch("subprocess.Popen._execute_child", side_effect=FileNotFoundError(2, "No program is run here")),
        patch.object(hotspot, "CREDENTIALS", credentials),
        patch.object(threading, "excepthook", lambda failure: in_threads.append(failure.exc_value)),
    ):
        monkey = Monkey(seed, home)
        try:
            while monkey.tally["touches"] < touches:
                monkey.sit_down()
                for _ in monkey.inputs():
                    if in_threads:
                        raise in_threads[0]
                    if monkey.tally["touches"] >= touches:
                        break
                monkey.get_up()
        except Exception:
            traceback.print_exc()
            print(f"Seed {seed}, touch {monkey.tally['touches']}. Last inputs:", *monkey.log, sep="\n  ")
            sys.exit(1)
        finally:
            # A job that outlived the pretence would reach the machine.
            for thread in threading.enumerate():
                if thread.name == "work":
                    thread.join()
    print("No exception, no trap.", "; ".join(f"{what}: {number}" for what, number in sorted(monkey.tally.items())))
    for what, names in (("pages", monkey.pages), ("modes", monkey.modes)):
        print(f"{len(names)} {what}: {', '.join(sorted(names))}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("touches", type=int, nargs="?", default=20_000)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    with own_home() as folder:
        soak(**vars(parser.parse_args()), home=folder)
