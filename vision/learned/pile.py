"""Find the top card of a pile by what has changed, since the outline that shows is the whole pile's."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.learned.face import HEIGHT, WIDTH, grown, sides
from vision.learned.outline import is_card_shaped
from vision.sighting import Floats, Pixels

MIN_CHANGE = 16
"""A pixel has changed if one of its colors differs by this much."""
# These are shares of the outline's area.
MIN_FOOTPRINT = 0.55
WHOLE = 0.97
MIN_FILL = 0.95
"""The changes must fill this share of the four-sided shape around them."""
MAX_STRETCH = 1.07
WITHOUT_SHADOW = 0.975


def top_card(now: Pixels, earlier: Iterable[Pixels], outline: Floats, least_area: float) -> Floats | None:
    """Return the corners of the card that came last, which are `outline` itself unless it lies on others.

    `earlier` are pictures of the still table, the latest first. A card in this place covers at least `least_area`.
    Return None if there is no telling where the card is.
    """
    area = cv2.contourArea(outline)
    for before in earlier:
        hull = _footprint(now, before, outline)
        # A small change is a finger that has let go of the card, so the card came before that.
        if hull is None or cv2.contourArea(hull) < MIN_FOOTPRINT * area:
            continue
        quad = _card_around(hull)
        if quad is not None and least_area <= cv2.contourArea(quad) < WHOLE * area:
            return quad
        return outline if cv2.intersectConvexConvex(hull, outline)[0] > WHOLE * area else None
    return outline


def _card_around(hull: Floats) -> Floats | None:
    quad = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
    if len(quad) != 4 or cv2.contourArea(hull) < MIN_FILL * cv2.contourArea(quad):
        return None
    quad = quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1]
    quad = np.roll(quad, -int(sides(quad)[0] > sides(quad)[1]), axis=0)
    # Where two cards are the same color, a part of the upper one does not show as a change.
    scales = sides(quad) / (WIDTH, HEIGHT, WIDTH, HEIGHT)
    is_whole = scales.max() < MAX_STRETCH * scales.min() and is_card_shaped(quad)
    return grown(quad, WITHOUT_SHADOW) if is_whole else None


def _footprint(now: Pixels, before: Pixels, outline: Floats) -> Floats | None:
    """Return the convex hull of the changes around an outline."""
    around = grown(outline, 1.25).astype(np.int32)
    left, top, width, height = cv2.boundingRect(around.clip(0))
    new, old = (each[top : top + height, left : left + width] for each in (now, before))
    if now.shape != before.shape or not new.size:
        return None
    gains = np.median((now[::16, ::16] + np.float32(1)) / (before[::16, ::16] + np.float32(1)), axis=(0, 1))
    change = cv2.absdiff(new, cv2.transform(old, np.diag(gains))).max(axis=2)
    inside = cv2.fillConvexPoly(np.zeros_like(change), around - (left, top), (1,))
    changed = cv2.morphologyEx(inside & (change > MIN_CHANGE), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    if not changed.any():
        return None
    return np.asarray(cv2.convexHull(cv2.findNonZero(changed)).reshape(-1, 2) + np.array([left, top]), np.float32)
