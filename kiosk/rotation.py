"""Which way up the screen is. The udev rules turn touches by the same setting."""

import re
from pathlib import Path

from device_sentences import Sentence as _
from kiosk.system import KioskError, is_appliance, remember, require_appliance, run, setting

ANGLES = (0, 90, 180, 270)
DRM = Path("/sys/class/drm")


def current() -> int:
    """Degrees counter-clockwise."""
    return _saved() or 0


def choose(degrees: int) -> None:
    """Takes effect when the app next starts, since touches can only be recalibrated then."""
    require_appliance(_("Only the installed kiosk can turn the screen."))
    if degrees not in ANGLES:
        raise KioskError(_("The screen turns by 0, 90, 180 or 270 degrees, not {degrees}.").format(degrees=degrees))
    remember(f"rotation-{degrees}", True)
    for other in set(ANGLES) - {degrees}:
        remember(f"rotation-{other}", False)


def screens() -> dict[str, tuple[int, int]]:
    """Each connected screen's own width and height, by connector."""
    found = {}
    for modes in sorted(DRM.glob("card*-*/modes")):
        if size := re.match(r"(\d+)x(\d+)", modes.read_text()):
            found[modes.parent.name.partition("-")[2]] = (int(size[1]), int(size[2]))
    return found


def keep_landscape() -> None:
    """The Touch Display 2 is a portrait panel. The app is laid out wide, and itself offers only half turns."""
    if sizes := screens().values():
        quarter = 90 if any(height > width for width, height in sizes) else 0
        if current() % 180 != quarter:
            choose(quarter)


def apply() -> None:
    """Turn every output of the running compositor."""
    if not current():
        return
    failure = _("Could not turn the screen: {reason}.")
    for output in re.findall(r"^\S+", run(failure, "wlr-randr"), re.MULTILINE):
        run(failure, "wlr-randr", "--output", output, "--transform", str(current()))


def _saved() -> int | None:
    # The largest, as in the udev rules, should a power cut have left two.
    return max((angle for angle in ANGLES if is_appliance() and setting(f"rotation-{angle}").exists()), default=None)
