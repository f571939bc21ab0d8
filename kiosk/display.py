"""Find out what this computer can show the app on."""

import os
import re
import sys
from pathlib import Path

DRM = Path("/sys/class/drm")

_BUILT_IN = ("DSI", "DPI", "eDP", "LVDS")


def has_desktop() -> bool:
    """Return whether the app can open a window. On Linux that takes X11 or XWayland, as Kivy cannot use Wayland."""
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY"))


def connected_screens() -> dict[str, tuple[int, int]]:
    """Return each connected screen's native width and height, by connector. Only Linux lists its screens."""
    found = {}
    for modes in sorted(DRM.glob("card*-*/modes")):
        if size := re.match(r"(\d+)x(\d+)", modes.read_text()):
            found[modes.parent.name.partition("-")[2]] = (int(size[1]), int(size[2]))
    return found


def touch_panel(screens: dict[str, tuple[int, int]]) -> str:
    """Return the connector of the screen that is likeliest to be the touch panel. Linux does not say which it is.

    That is a screen on a ribbon cable, or else the smallest, unless it is too small for the app.
    """

    def rank(name: str) -> tuple[bool, bool, int, str]:
        short, long = sorted(screens[name])
        return long < 800 or short < 480, not name.startswith(_BUILT_IN), short * long, name

    return min(screens, key=rank)
