"""Guess where codes may be from single finder patterns, the nested squares in three corners of a QR code.

This finds a code whose outline is spoiled by glare, a shadow or a neighbouring card.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.qr.patch import CORNERS, Pyramid, corners_of, values_at
from vision.sighting import Floats, Pixels

# A basis has three rows: a centre, and the two vectors that span one module. These offsets are in modules.
_FINDER_CENTRES = CORNERS * 7
_AROUND = np.array([(u, v) for u in (-1, 0, 1) for v in (-1, 0, 1) if u or v], np.float32)
MAX_FINDERS = 60


def from_finders(pyramid: Pyramid) -> Iterator[Floats]:
    """Yield four quads for each finder pattern, since it may be at any corner of its code."""
    for level, gray in enumerate(pyramid.intermediate[:-2]):
        bases = np.array(list(_finders(gray))[:MAX_FINDERS]) * (2**level / pyramid.INTERMEDIATE_ZOOM)
        for basis in bases:
            for corner in _FINDER_CENTRES:
                symbol = _fit(np.array([basis[0] - corner @ basis[1:], *basis[1:]]), bases[:, 0])
                yield np.asarray(symbol[0] - 0.5 + 10.5 * CORNERS @ symbol[1:], np.float32)


def _finders(gray: Pixels) -> Iterator[Floats]:
    mean = cv2.blur(gray, (11, 11))
    noise = min(float(np.median(cv2.absdiff(gray[::8, ::8], mean[::8, ::8]))), 8)
    detail, faint = cv2.subtract(gray, mean), 2 + 2 * noise
    # Slightly bright pixels count only next to very bright ones. Otherwise noise would give thousands of contours.
    strong = cv2.dilate(cv2.threshold(detail, 6 + 3.5 * noise, 255, cv2.THRESH_BINARY)[1], np.ones((5, 5), np.uint8))
    light = cv2.bitwise_and(cv2.threshold(detail, faint, 255, cv2.THRESH_BINARY)[1], strong)
    # Pairing rings with their holes here is several times quicker than asking OpenCV for the hierarchy.
    contours = [line for line in cv2.findContours(light, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0] if len(line) > 7]
    if not contours:
        return
    areas = np.array([cv2.contourArea(contour, oriented=True) for contour in contours])
    boxes = np.array([cv2.boundingRect(contour) for contour in contours])
    centres = boxes[:, :2] + boxes[:, 2:] / 2
    rings = np.flatnonzero((-areas > 25) & (-areas < 1200))
    for core in np.flatnonzero((areas > 16) & (areas < 400)):
        concentric = rings[np.abs(centres[rings] - centres[core]).sum(axis=1) < 0.3 * areas[core] ** 0.5]
        for ring in concentric:
            basis = _basis(contours[ring], -areas[ring], areas[core])
            if basis is not None and _has_rings(gray, basis):
                yield basis


def _basis(ring: Pixels, outer: float, inner: float) -> Floats | None:
    quad = corners_of(ring) if 1.3 < outer / inner < 5 else None
    if quad is None or not 0 < cv2.contourArea(quad) < 1.3 * outer:
        return None
    # Spreading ink grows the core as much as it shrinks the ring, so their widths still add up to 3 + 5 modules.
    module = (inner**0.5 + outer**0.5) / 8
    axes = CORNERS.T @ quad
    return np.array([quad.mean(axis=0) + 0.5, *(axes * module / abs(np.linalg.det(axes)) ** 0.5)])


def _has_rings(gray: Pixels, basis: Floats) -> bool:
    """Return whether the picture goes dark, light, dark and light from the core outwards, in most directions."""
    points = basis[0] - 0.5 + np.array([0.6, 2, 3, 4.2])[:, None, None] * (_AROUND @ basis[1:])
    core, gap, ring, outside = values_at(gray, points)
    step = 0.3 * float((gap - core).mean())
    return step > 0 and int((np.minimum(gap, outside) - ring > step).sum()) >= 5


def _fit(symbol: Floats, finders: Floats) -> Floats:
    """Fit a symbol's basis to the finder patterns that lie near its corners."""
    places = (finders - symbol[0]) @ np.linalg.inv(symbol[1:])
    which, corners = np.nonzero(np.abs(places[:, None] - _FINDER_CENTRES).max(axis=2) < 2.2)
    if len(which) < 2:
        return symbol
    rows = np.vstack([[(0, 3, 0), (0, 0, 3)], np.c_[np.ones(len(which)), _FINDER_CENTRES[corners]]])
    return np.asarray(np.linalg.solve(rows.T @ rows, rows.T @ np.vstack([3 * symbol[1:], finders[which]])))
