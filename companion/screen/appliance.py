"""What the app does on the appliance once its first frame is on the screen."""

from contextlib import suppress

from companion.hub import updating
from companion.hub.hub import Hub
from companion.screen import redraw
from companion.screen.sounds import KioskSounds
from kiosk import graphics


def start(hub: Hub) -> None:
    hub.devices.speaker = KioskSounds()
    with suppress(OSError):
        graphics.REPORT.write_text(redraw.measure().to_json())
    updating.after_first_frame(hub)
