"""The screen's rotation. The udev rules read the same setting to rotate touches."""

import re

from device_sentences import Sentence as _
from kiosk.display import connected_screens
from kiosk.system import KioskError, flag_path, is_appliance, require_appliance, run, save_flag

ANGLES = (0, 90, 180, 270)


def current() -> int:
    """Return the rotation in degrees counter-clockwise."""
    if not is_appliance():
        return 0
    # If a power cut has left two flags, the larger angle counts, as it does in the udev rules.
    return max((angle for angle in ANGLES if flag_path(f"rotation-{angle}").exists()), default=0)


def choose(degrees: int) -> None:
    """Save a rotation. It takes effect when the app next starts, since touches can only be recalibrated then."""
    require_appliance(_("Only the installed kiosk can turn the screen."))
    if degrees not in ANGLES:
        raise KioskError(_("The screen turns by 0, 90, 180 or 270 degrees, not {degrees}.").format(degrees=degrees))
    save_flag(f"rotation-{degrees}", True)
    for other in set(ANGLES) - {degrees}:
        save_flag(f"rotation-{other}", False)


def keep_landscape() -> None:
    """Give a portrait panel, such as the Touch Display 2, a quarter turn. The app itself offers only half turns."""
    if sizes := connected_screens().values():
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
