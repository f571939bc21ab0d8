"""Sample a flat, evenly lit patch from a code's position in a picture."""

import math

import cv2
import numpy as np

from vision.qr.patterns import MODULES
from vision.sighting import Floats, Pixels

MARGIN = 2
SAMPLES_PER_MODULE = 2
SIDE = (MODULES + 2 * MARGIN) * SAMPLES_PER_MODULE
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)


def terms(points: Floats) -> Floats:
    """Return the six terms of a quadratic for each point."""
    u, v = points.T
    return np.stack([np.ones_like(u), u, v, u * v, u * u, v * v], axis=1).astype(np.float32)


# A warp is the 6x2 coefficients of a quadratic from the symbol's square (-1 to 1) to pixels. Unlike a homography, that
# also follows a bent card and a cheap lens.
_STEPS = (np.arange(SIDE) + 0.5 - SIDE / 2) / (MODULES * SAMPLES_PER_MODULE / 2)
GRID = terms(np.stack(np.meshgrid(_STEPS, _STEPS), axis=-1).reshape(-1, 2))
_ANCHORS = np.array([(u, v) for u in (-1, 0, 1) for v in (-1, 0, 1)], np.float32)
_FROM_ANCHORS = np.linalg.pinv(terms(_ANCHORS))
_AT_CORNERS = terms(CORNERS)


def warp_of(quad: Floats) -> Floats:
    homography = cv2.getPerspectiveTransform(CORNERS, quad.astype(np.float32))
    return np.asarray(_FROM_ANCHORS @ cv2.perspectiveTransform(_ANCHORS[None], homography)[0])


def quad_of(warp: Floats) -> Floats:
    return np.asarray(_AT_CORNERS @ warp)


def module_size(warp: Floats) -> float:
    (a, b), (c, d) = warp[1:3].tolist()
    return 2 * math.sqrt(abs(a * d - b * c)) / MODULES


def corners_of(contour: Pixels) -> Floats | None:
    """Return the corners of the quad that best fits a contour, clockwise."""
    hull = cv2.convexHull(contour).astype(np.float32)
    return np.asarray(cv2.approxPolyN(hull, 4), np.float32).reshape(4, 2) if len(hull) >= 4 else None


def values_at(gray: Pixels, points: Floats) -> Floats:
    x, y = np.rint(points[..., 0]).astype(int), np.rint(points[..., 1]).astype(int)
    return np.asarray(gray[y.clip(0, gray.shape[0] - 1), x.clip(0, gray.shape[1] - 1)], np.float32)


class Pyramid:
    """A gray picture at full size, half size and so on, and at the intermediate sizes."""

    INTERMEDIATE_ZOOM = 0.7

    def __init__(self, gray: Pixels) -> None:
        self.levels = [gray.copy()]
        while min(self.levels[-1].shape) >= 48:
            height, width = (side // 2 for side in self.levels[-1].shape)
            even = self.levels[-1][: 2 * height, : 2 * width]
            self.levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        self.intermediate = [
            cv2.resize(level, None, fx=self.INTERMEDIATE_ZOOM, fy=self.INTERMEDIATE_ZOOM) for level in self.levels
        ]

    def erase(self, quad: Floats) -> None:
        """Paint over a code that has been read, so that it is not searched again."""
        for index, pair in enumerate(zip(self.levels, self.intermediate, strict=True)):
            paper = float(values_at(pair[0], (1.1 * quad - 0.1 * quad.mean(axis=0)) / 2**index).max())
            for image, zoom in zip(pair, (1, self.INTERMEDIATE_ZOOM), strict=True):
                cv2.fillConvexPoly(image, np.rint(quad * zoom / 2**index).astype(np.int32), (paper,))

    def sample(self, warp: Floats) -> Floats:
        level = min(int(math.log2(max(module_size(warp) / 1.8, 1))), len(self.levels) - 1)
        scaled = warp / 2**level
        scaled[0] += 0.5 / 2**level - 0.5
        where = (GRID @ scaled).reshape(SIDE, SIDE, 2)
        patch = cv2.remap(self.levels[level], where, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(patch, np.float32)


def blur_matrix(sigma: float) -> Floats:
    """Return m such that `m @ patch @ m.T` blurs by sigma modules. At this size that is quicker than OpenCV."""
    offsets = np.arange(SIDE)[:, None] - np.arange(SIDE)
    weights = np.exp(-0.5 * (offsets / (sigma * SAMPLES_PER_MODULE)) ** 2).round(6)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


_LOCAL_MEAN = blur_matrix(1.6)


def normalize_contrast(patch: Floats) -> Floats:
    """Remove the local brightness and contrast. An area that glare or a finger has blanked comes out near zero."""
    detail = patch - _LOCAL_MEAN @ patch @ _LOCAL_MEAN.T
    energy = _LOCAL_MEAN @ (detail * detail) @ _LOCAL_MEAN.T
    return np.asarray(detail / np.sqrt(energy + 0.05 * energy.sum() / energy.size + 1e-3))
