"""Guess where codes may be from blobs of ink. Many guesses are wrong, and the matcher rejects those."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.qr.patch import CORNERS, Pyramid, corners_of, terms, values_at
from vision.sighting import Floats, Pixels

_EDGE = np.linspace(-1, 1, 6)
_RING = [point for along in _EDGE for out in (-1.22, 1.22) for point in ((along, out), (out, along))]
_INSIDE = [(u, v) for u in _EDGE * 0.8 for v in _EDGE * 0.8]
_SAMPLE_POINTS = terms(np.array(_RING + _INSIDE))[:, :4] @ np.linalg.inv(terms(CORNERS)[:, :4])


def from_ink_blobs(pyramid: Pyramid) -> Iterator[Floats]:
    """Yield squarish blobs with paper around them. This finds codes too small or blurred to show finder patterns."""
    for level in range(1, len(pyramid.levels)):
        image = pyramid.levels[level]
        # The ink of a faint code must be joined across wide gaps, and that of crowded codes only across narrow ones.
        passes = (image, 1.0, 0.82, (1, 3)), (pyramid.intermediate[level], pyramid.INTERMEDIATE_ZOOM, 0.9, (3,))
        for gray, zoom, ink_threshold, gaps in passes:
            paper = cv2.morphologyEx(gray, cv2.MORPH_CLOSE, _square_kernel(9))
            noise = min(float(np.median(paper[::8, ::8] - gray[::8, ::8])), 8)
            ink = cv2.compare(gray, cv2.addWeighted(paper, ink_threshold, paper, 0, -0.7 * noise), cv2.CMP_LT)
            for gap in gaps:
                contours, boxes = _find_blobs(ink, gap)
                if not contours:
                    continue
                for index in np.flatnonzero(_looks_printed(image, (boxes + 0.5) / zoom - 0.5)):
                    for quad in (corners_of(contours[index]), boxes[index]):
                        if quad is not None:
                            yield (quad + 0.5) * (2**level / zoom) - 0.5


def _square_kernel(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def _find_blobs(ink: Pixels, gap: int) -> tuple[list[Pixels], Floats]:
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, _square_kernel(gap))
    solid = cv2.morphologyEx(joined, cv2.MORPH_OPEN, _square_kernel(gap + 2))
    contours, boxes = [], []
    for contour in cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area = -cv2.contourArea(contour, oriented=True)  # Holes get a negative area.
        if 100 < area < 1600:
            box = cv2.minAreaRect(contour)
            width, height = box[1]
            if area > 0.45 * width * height and max(width, height) < 2.6 * min(width, height):
                contours.append(contour)
                boxes.append(cv2.boxPoints(box))
    return contours, np.array(boxes)


def _looks_printed(gray: Pixels, quads: Floats) -> Floats:
    """Return whether each quad has paper around it, and inside it a mix of that paper and ink."""
    values = values_at(gray, _SAMPLE_POINTS @ quads)
    ring, inside = np.sort(values[:, : len(_RING)]), np.sort(values[:, len(_RING) :])
    paper, ink, lightest, mean = ring[:, 12], inside[:, 5], inside[:, 30], inside.mean(axis=1)
    spread = lightest - ink
    mixed = (spread > 0.5 * (paper - ink)) & (spread < 1.5 * (paper - ink)) & (spread > 0.15 * paper)
    return np.asarray(mixed & (paper > 1.08 * mean))
