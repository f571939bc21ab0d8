"""Dim the screen when nobody has touched it for a while."""

import contextlib
from pathlib import Path

from kiosk.system import is_appliance

BACKLIGHTS = Path("/sys/class/backlight")
DIM_PERCENT = 10


class Dimmer:
    """Times are seconds on a monotonic clock. Most HDMI screens have no backlight, so darken the app if `dimmed`."""

    def __init__(self, now: float, idle_seconds: float = 600) -> None:
        self.dimmed = False
        self._idle_seconds = idle_seconds
        self._last_input = now
        # The last run may have ended while dimmed.
        _set_brightness(100)

    def tick(self, now: float) -> None:
        if not self.dimmed and now - self._last_input >= self._idle_seconds:
            self.dimmed = True
            _set_brightness(DIM_PERCENT)

    def wake(self, now: float) -> bool:
        """Call this on every touch, scan and press. Return whether the screen was dim; if so, ignore the touch."""
        was_dimmed, self.dimmed, self._last_input = self.dimmed, False, now
        if was_dimmed:
            _set_brightness(100)
        return was_dimmed


def _set_brightness(percent: int) -> None:
    if not is_appliance():
        return
    for light in BACKLIGHTS.glob("*"):
        with contextlib.suppress(OSError, ValueError):
            brightest = int((light / "max_brightness").read_text())
            (light / "brightness").write_text(str(max(1, brightest * percent // 100)))
