"""The volume in percent, of the kiosk's speaker or of a laptop's default card. ALSA keeps it over a restart."""

import re

from device_sentences import Sentence as _
from kiosk import speaker
from kiosk.system import KioskError, NotInstalled, is_appliance, run

_USUAL_CONTROLS = ("Master", "PCM", "Speaker", "Headphone")
# HDMI's software volume is not marked as playback or capture.
_LEVEL = re.compile(r": (?:Playback )?-?\d+ \[(\d+)%\](?: \[\S+dB\])?( \[off\])?")


def current(card: speaker.Card | None = None) -> int:
    return _control(_mixer(card))[1]


def choose(percent: int) -> None:
    level, mixer = f"{min(max(percent, 0), 100)}%", _mixer(None)
    run(_("Could not set the volume: {reason}."), *mixer, "sset", _control(mixer)[0], "playback", level, "unmute")


def _mixer(card: speaker.Card | None) -> list[str]:
    if not card and is_appliance():
        card = speaker.find()
        if not card:
            raise KioskError(_("There is no speaker. Plug in a USB one."))
    return ["amixer", "-M", "-c", card.id] if card else ["amixer", "-M"]


def _control(mixer: list[str]) -> tuple[str, int]:
    """Return the name of the main playback control, and its level. A muted control's level is 0."""
    try:
        listing = run(_("Could not read the volume: {reason}."), *mixer, "scontents", timeout=5)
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
