"""The environment that cage needs, for the keyboard's layout and for an unseen mouse arrow."""

import os
import re
import struct
from pathlib import Path

KEYBOARD = Path("/etc/default/keyboard")


def keyboard_layout() -> dict[str, str]:
    """Return the system's layout, which Raspberry Pi Imager sets, as the only variables that cage reads it from."""
    text = KEYBOARD.read_text(errors="replace") if KEYBOARD.exists() else ""
    settings = re.findall(r"^XKB(MODEL|LAYOUT|VARIANT|OPTIONS)=[\"']?([^\"'\s]+)", text, re.MULTILINE)
    return {f"XKB_DEFAULT_{name}": value for name, value in settings}


def blank_cursor() -> dict[str, str]:
    """Write a cursor theme whose arrow is one clear pixel, and return the variable that selects it.

    cage shows its arrow whenever an input device comes or goes, if any device claims to be a pointer. Many touch panels
    and scanners do.
    """
    image_type, size = 0xFFFD0002, 24
    header = struct.pack("<4s3I", b"Xcur", 16, 0x10000, 1) + struct.pack("<3I", image_type, size, 28)
    image = struct.pack("<10I", 36, image_type, size, 1, 1, 1, 0, 0, 0, 0)
    themes = Path(os.environ["XDG_RUNTIME_DIR"], "cursor-themes")
    (themes / "default/cursors").mkdir(parents=True, exist_ok=True)
    for name in ("default", "left_ptr"):
        (themes / "default/cursors" / name).write_bytes(header + image)
    return {"XCURSOR_PATH": str(themes)}
