"""Update the kiosk from a wheel. It keeps the games, and goes back if the new version does not start."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from kiosk import health


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("wheel", type=Path, help="the file that `make wheel` makes")


def run(args: argparse.Namespace) -> int:
    problem = ""
    if not health.installed():
        problem = "This updates the kiosk, which is not installed here. On a laptop, install the app again."
    elif os.geteuid():
        problem = "Run this with sudo."
    elif not args.wheel.is_file():
        problem = f"There is no file {args.wheel}."
    if problem:
        print(problem, file=sys.stderr)
        return 2
    # The kiosk's user installs it, and may not read the owner's folders.
    with tempfile.TemporaryDirectory() as folder:
        shutil.chown(folder, "pandemic")
        for wheel in {args.wheel, *args.wheel.parent.glob("*.whl")}:
            shutil.chown(shutil.copyfile(wheel, Path(folder, wheel.name)), "pandemic")
        installed = subprocess.run(
            [sys.executable, "-m", "kiosk.launch", "update", Path(folder, args.wheel.name)],
            user="pandemic",
            group="pandemic",
            extra_groups=[],
            cwd="/",
            env={"PATH": os.defpath, "PANDEMIC_KIOSK_STATE": str(health.DATA / "kiosk")},
        )
    if installed.returncode:
        return 1
    if health.running():
        subprocess.run(["systemctl", "--no-block", "restart", health.UNIT.name], check=True)
    print("The kiosk tries the update as it starts. If the update does not start, the earlier version comes back.")
    return 0
