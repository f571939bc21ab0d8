"""The screen's rotation. The udev rules read the same setting to rotate touches."""

from device_sentences import Sentence as _
from kiosk.display import connected_screens, touch_panel
from kiosk.system import KioskError, flag_path, is_appliance, require_appliance, save_flag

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
    if not is_landscape():
        choose(0 if current() % 180 else 90)


def is_landscape() -> bool:
    """Return whether the saved rotation makes the panel's picture wide. With no panel, any rotation does."""
    screens = connected_screens()
    if not screens:
        return True
    width, height = screens[touch_panel(screens)]
    return (height > width) == bool(current() % 180)
