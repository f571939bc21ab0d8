"""The systemd units run these steps to start the app: `python -m kiosk.launch STEP [ARGUMENT...]`."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from kiosk import hotspot, outputs, rotation, session, updates
from kiosk.system import KioskError, english_environment

WATCH_SECONDS = 2


def _attempt(step: Callable[[], None]) -> bool:
    """Run a step and return whether it worked. A failure is only logged, so that the app still starts."""
    try:
        step()
    except (KioskError, OSError) as error:
        print(error, file=sys.stderr, flush=True)
        return False
    return True


def _cage_is_old() -> bool:
    """Before version 0.1.5, cage rotates the screen by its -r option and does not obey wlr-randr."""
    usage = subprocess.run(["cage", "-h"], capture_output=True, text=True, env=english_environment())
    return " -r" in usage.stdout + usage.stderr


def _choose_app() -> str:
    return str((updates.choose() or Path(sys.executable).parent.parent) / "bin/companion")


def _start_cage(options: tuple[str, ...]) -> None:
    app = [_choose_app(), "--kiosk", *options]
    environment = session.keyboard_layout() | session.blank_cursor() | os.environ
    if _cage_is_old():
        quarter_turns = ["-r"] * (rotation.current() // 90)
        os.execvpe("cage", ["cage", "-s", *quarter_turns, "--", *app], environment)
    os.execvpe("cage", ["cage", "-s", "--", sys.executable, "-m", "kiosk.launch", "app", *app], environment)


def _watch_screens(app: int) -> None:
    """Keep the screens arranged while the app runs. Touches can only be turned by starting it again."""
    was_landscape = rotation.is_landscape()
    while os.getppid() == app:
        _attempt(outputs.arrange)
        if was_landscape and not rotation.is_landscape():
            os.kill(app, signal.SIGTERM)
        time.sleep(WATCH_SECONDS)


def main(step: str, *options: str) -> None:
    match step:
        case "claim-screen":
            if _cage_is_old():
                _attempt(outputs.unplug_others)
        case "release-screens":
            if _cage_is_old():
                _attempt(outputs.plug_in_all)
        case "prepare":
            _attempt(rotation.keep_landscape)
        case "hotspot":
            sys.exit(0 if _attempt(hotspot.restore) else 1)
        case "update":
            sys.exit(0 if _attempt(lambda: updates.install(Path(options[0]))) else 1)
        case "cage":
            _start_cage(options)
        case "serve":
            # Before the command's name, an option that the owner gave for the screen, such as --size, does no harm.
            app = _choose_app()
            os.execv(app, [app, *options, "serve"])
        case "app":
            _attempt(outputs.arrange)
            subprocess.Popen([sys.executable, "-m", "kiosk.launch", "watch", str(os.getpid())])
            os.execv(options[0], options)
        case "watch":
            _watch_screens(int(options[0]))
        case _:
            sys.exit(f"There is no step called {step}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
