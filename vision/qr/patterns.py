"""Make the modules of a code, which are its black and white squares."""

from typing import Any

import qrcode

MODULES = 21
QUIET_ZONE = 4
# All codes use one mask, so that every code has the same format modules and the reader can align on them.
MASK = 6


def modules(text: str) -> list[list[bool]]:
    """Return the symbol without its quiet zone, top row first. True is dark."""
    code = qrcode.QRCode(version=1, error_correction=qrcode.ERROR_CORRECT_H, border=0, mask_pattern=MASK)
    code.add_data(text, optimize=0)
    code.make(fit=False)
    return [[bool(module) for module in row] for row in code.get_matrix()]


def picture(text: str, pixels_per_module: int = 12) -> Any:
    """Return the symbol with its quiet zone, as a gray Pillow image."""
    from PIL import Image, ImageOps  # The camera needs only the modules, and Pillow takes 2 MB.

    symbol = Image.frombytes(
        "L", (MODULES, MODULES), bytes(0 if dark else 255 for row in modules(text) for dark in row)
    )
    side = (MODULES + 2 * QUIET_ZONE) * pixels_per_module
    return ImageOps.expand(symbol, QUIET_ZONE, fill=255).resize((side, side), Image.Resampling.NEAREST)
