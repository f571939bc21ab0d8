"""Advice for the players on the camera's distance, focus and light."""

from collections.abc import Sequence

import cv2
import numpy as np

from device_sentences import Sentence as _
from vision.qr.patterns import MODULES
from vision.quality import Quality
from vision.sighting import Pixels, Sighting

MIN_BRIGHTNESS = 80
MIN_PIXELS_PER_MODULE = 2.0
MIN_SHARPNESS = 0.55


def measure(frame: Pixels, in_view: Sequence[Sighting]) -> Quality:
    """Measure a BGR frame."""
    light = float(np.percentile(cv2.blur(frame[::8, ::8, 1], (3, 3)), 99.8)) / MIN_BRIGHTNESS
    size = None
    if cards := [seen for seen in in_view if seen.card]:
        size = float(np.median([seen.width for seen in cards])) / (MIN_PIXELS_PER_MODULE * MODULES)
        # The cards must be sharp; the table behind them need not be.
        left, top, width, height = cv2.boundingRect(np.concatenate([seen.quad for seen in cards]).clip(0))
        frame = frame[top : top + height, left : left + width]
    return Quality(light, _focus(frame[::4, :, 1].astype(np.int16)), size)


def advise(frame: Pixels, in_view: Sequence[Sighting]) -> str:
    """Return the most urgent advice for a BGR frame, or "" if there is none."""
    quality = measure(frame, in_view)
    if quality.light < 1:
        return _("Too dark. Add some light.")
    if quality.size is not None and quality.size < 1:
        return _("Too far. Move the camera closer to the cards.")
    if quality.focus is not None and quality.focus < 1:
        return _("Out of focus. Move the camera back a little, or turn its focus ring.")
    return ""


def _focus(rows: Pixels) -> float | None:
    """Compare the contrast across two pixels with that across eight. At a sharp edge they are nearly equal."""
    if rows[:, 8:].size == 0:
        return None
    short, long = (np.percentile(np.abs(rows[:, gap:] - rows[:, :-gap]), 99.8) for gap in (2, 8))
    return float(short / long / MIN_SHARPNESS) if long > 30 else None
