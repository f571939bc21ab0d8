"""The systemd units run these steps to start the app: `python -m kiosk.launch STEP [APP OPTION...]`."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from kiosk import hotspot, rotation
from kiosk.system import KioskError, english_environment


def _attempt(step: Callable[[], None]) -> bool:
    """Run a step and return whether it worked. A failure is only logged, so that the app still starts."""
    try:
        step()
    except (KioskError, OSError) as error:
        print(error, file=sys.stderr, flush=True)
        return False
    return True


def _cage_has_rotate_option() -> bool:
    """Before version 0.1.5, cage rotates the screen by its -r option and does not obey wlr-randr."""
    usage = subprocess.run(["cage", "-h"], capture_output=True, text=True, env=english_environment())
    return " -r" in usage.stdout + usage.stderr


def main(step: str, *options: str) -> None:
    app = [str(Path(sys.executable).with_name("companion")), "--kiosk", *options]
    match step:
        case "prepare":
            _attempt(rotation.keep_landscape)
        case "hotspot":
            sys.exit(0 if _attempt(hotspot.restore) else 1)
        case "cage" if _cage_has_rotate_option():
            quarter_turns = ["-r"] * (rotation.current() // 90)
            os.execvp("cage", ["cage", "-s", *quarter_turns, "--", *app])
        case "cage":
            os.execvp("cage", ["cage", "-s", "--", sys.executable, "-m", "kiosk.launch", "app", *options])
        case "app":
            _attempt(rotation.apply)
            os.execv(app[0], app)
        case _:
            sys.exit(f"There is no step called {step}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
