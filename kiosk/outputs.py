"""Keep the picture on the touch panel alone, and turned as it was chosen.

cage spreads its window and the touches over all screens, and forgets the rotation of a screen that comes back.
"""

import re
from dataclasses import dataclass

from kiosk import display, rotation
from kiosk.system import run

_FAILURE = "Could not arrange the screens: {reason}."


@dataclass(frozen=True)
class Output:
    size: tuple[int, int]
    enabled: bool
    transform: str


def _outputs() -> dict[str, Output]:
    found = {}
    for name, details in re.findall(r"^(\S+).*\n((?: .*\n)*)", run(_FAILURE, "wlr-randr"), re.MULTILINE):
        size = re.search(r"(\d+)x(\d+) px.*preferred", details) or re.search(r"(\d+)x(\d+) px", details)
        transform = re.search(r"Transform: (\S+)", details)
        found[name] = Output(
            (int(size[1]), int(size[2])) if size else (0, 0),
            "Enabled: yes" in details,
            transform[1] if transform else "",
        )
    return found


def arrange() -> None:
    """Have the running compositor mend whatever is wrong. If nothing is, it is only asked."""
    outputs = _outputs()
    if not outputs:
        return
    panel = display.touch_panel({name: output.size for name, output in outputs.items()})
    transform = str(rotation.current() or "normal")
    others = [name for name, output in outputs.items() if output.enabled and name != panel]
    if others or not outputs[panel].enabled or outputs[panel].transform != transform:
        switched_off = [word for name in others for word in ("--output", name, "--off")]
        run(_FAILURE, "wlr-randr", "--output", panel, "--on", "--pos", "0,0", "--transform", transform, *switched_off)


def unplug_others() -> None:
    """Make the kernel report the other screens as unplugged, for a cage that cannot switch them off. It needs root."""
    plug_in_all()
    if screens := display.connected_screens():
        for status in display.DRM.glob("card*-*/status"):
            if status.parent.name.partition("-")[2] != display.touch_panel(screens):
                status.write_text("off")


def plug_in_all() -> None:
    for status in display.DRM.glob("card*-*/status"):
        status.write_text("detect")
