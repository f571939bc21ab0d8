"""Find out what this computer can show the app on."""

import os
import re
import sys
from pathlib import Path

DRM = Path("/sys/class/drm")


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
