"""The default sound card's volume, in percent. ALSA keeps it over a restart."""

import re

from device_sentences import Sentence as _
from kiosk.system import KioskError, NotInstalled, run

_USUAL_CONTROLS = ("Master", "PCM", "Speaker", "Headphone")
# HDMI's software volume is not marked as playback or capture.
_LEVEL = re.compile(r": (?:Playback )?-?\d+ \[(\d+)%\](?: \[\S+dB\])?( \[off\])?")


def current() -> int:
    return _control()[1]


def choose(percent: int) -> None:
    level = f"{min(max(percent, 0), 100)}%"
    run(_("Could not set the volume: {reason}."), "amixer", "-M", "sset", _control()[0], "playback", level, "unmute")


def _control() -> tuple[str, int]:
    """Return the name of the main playback control, and its level. A muted control's level is 0."""
    try:
        listing = run(_("Could not read the volume: {reason}."), "amixer", "-M", "scontents", timeout=5)
    except NotInstalled:
        raise
    except KioskError:
        raise KioskError(_("There is no sound card.")) from None
    levels = {}
    for block in listing.split("Simple mixer control ")[1:]:
        if level := _LEVEL.search(block):
            levels[block.split("'")[1]] = 0 if level[2] else int(level[1])
    for name in (*_USUAL_CONTROLS, *levels):
        if name in levels:
            return name, levels[name]
    raise KioskError(_("This sound card has no volume control. Use the speaker's own."))
