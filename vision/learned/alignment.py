"""Lay a card in a frame exactly over a learned face."""

import cv2
import numpy as np

from vision.learned.face import HEIGHT, MARGIN, WIDTH, balanced, blur, channel_mean, cut_out, halve, pattern, scaling
from vision.sighting import Floats, Pixels

MAX_BEND = 3.0
"""A bent card or a cheap lens moves the print by at most this many pixels."""

_ROWS, _COLUMNS = np.indices((HEIGHT, WIDTH), np.float32)
_SAMPLED = slice(MARGIN, -MARGIN, 2), slice(MARGIN, -MARGIN, 2)
_X, _Y = 2 * _COLUMNS / WIDTH - 1, 2 * _ROWS / HEIGHT - 1
_BENDS = np.stack([np.ones_like(_X), _X, _Y, _X * _X, _X * _Y, _Y * _Y], axis=2)


def coarse_pattern(face: Pixels) -> Floats:
    """Return what `align` works on: a gray pattern at half the size."""
    return pattern(channel_mean(balanced(halve(face))), 9)


def align(frame: Pixels, pose: Floats, target: Floats) -> tuple[Floats, float] | None:
    """Improve a pose that is within a few millimetres of a face's coarse pattern. Return it with the correlation."""
    seen, edge = coarse_pattern(cut_out(frame, pose)), MARGIN // 2
    inner = np.ascontiguousarray(target[edge:-edge, edge:-edge])
    inset = np.array([[1, 0, edge], [0, 1, edge], [0, 0, 1]], np.float32)
    warp: Floats = inset.copy()
    try:
        for smoothing, steps in ((7, 6), (3, 5)):
            until = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, steps, 0.003
            score, warp = cv2.findTransformECC(inner, seen, warp, cv2.MOTION_HOMOGRAPHY, until, None, smoothing)  # type: ignore[call-overload]
    except cv2.error:  # This is how OpenCV says that the two have nothing in common.
        return None
    return pose @ scaling(2) @ warp @ np.linalg.inv(inset) @ scaling(0.5), score


def unbend(seen: Floats, target: Floats) -> Floats:
    """Return a balanced face, warped smoothly so that it lies on the balanced `target` to a fraction of a pixel."""
    wanted, have = (pattern(blur(channel_mean(each), 1.0), 9) for each in (target, seen))
    dx, dy = (cv2.Sobel(wanted, cv2.CV_32F, *order, scale=1 / 8)[_SAMPLED][..., None] for order in ((1, 0), (0, 1)))
    slopes = np.concatenate([dx * _BENDS[_SAMPLED], dy * _BENDS[_SAMPLED]], axis=2).reshape(-1, 12)
    amounts, moved = np.zeros((2, 6), np.float32), have
    for step in range(3):
        error = wanted - moved
        # Where the two differ, as under a thumb or in the titles of two cities, the print has little say.
        weights = 1 / (1 + 4 * cv2.blur(error * error, (7, 7))[_SAMPLED].reshape(-1, 1)) ** 2
        weighted = (slopes * weights).T
        amounts += np.linalg.solve(weighted @ slopes + np.eye(12), weighted @ error[_SAMPLED].ravel()).reshape(2, 6)
        x, y = (amounts @ _BENDS.reshape(-1, 6).T).clip(-MAX_BEND, MAX_BEND).reshape(2, HEIGHT, WIDTH)
        moved = cv2.remap(
            seen if step == 2 else have, _COLUMNS + x, _ROWS + y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
    return moved
