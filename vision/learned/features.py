"""Find cards by the details printed on them, for when no outline shows: on the board, in a hand or in a fan.

Cards of one kind share most details, so this says only where a card may lie, and never which card it is.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.learned.face import HEIGHT, WIDTH, percentile, quad_of, scaling
from vision.learned.outline import MIN_SIDE, is_card_shaped
from vision.sighting import Floats, Pixels

FACE_SCALE = 0.7
PER_FACE = 90
PER_PICTURE = 1500
MIN_VOTES = 5
MAX_POSES = 5
MAX_DISTANCE = 300
"""Two descriptors, each of length 512, are of the same detail only if they are nearer than this."""

_CENTRE = complex(WIDTH, HEIGHT) / 2
_KD_TREES = {"algorithm": 1, "trees": 2}


class Features(NamedTuple):
    places: Floats
    """These are complex numbers, x + iy."""
    axes: Floats
    """Each is a detail's size and direction, as a complex number."""
    descriptors: Pixels
    """Neighbouring directions are merged, which halves the index's memory."""


def _detect(gray: Pixels, most: int, mask: Pixels | None = None) -> Features:
    even = cv2.convertScaleAbs(gray, alpha=230 / max(percentile(gray[::4, ::4], 99), 20))
    points, descriptors = cv2.SIFT.create(most, 2, 0.03).detectAndCompute(even, mask)
    places = np.array([complex(*point.pt) for point in points])
    axes = np.array([point.size for point in points]) * np.exp(1j * np.radians([point.angle for point in points]))
    if not points:
        return Features(places, axes, np.empty((0, 64), np.uint8))
    return Features(places, axes, cv2.convertScaleAbs(descriptors[:, ::2] + descriptors[:, 1::2], alpha=0.8))


def features_of(face: Pixels) -> Features:
    gray = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY)
    found = _detect(cv2.resize(gray, None, fx=FACE_SCALE, fy=FACE_SCALE, interpolation=cv2.INTER_AREA), PER_FACE)
    return Features(found.places / FACE_SCALE, found.axes / FACE_SCALE, found.descriptors)


class FeatureIndex:
    def __init__(self, faces: Sequence[Features]) -> None:
        self._places, self._axes, descriptors = (np.concatenate(part) for part in zip(*faces, strict=True))
        cv2.setRNGSeed(1)  # The trees are random, and a picture should always read the same.
        self._index = cv2.flann.Index(descriptors.astype(np.float32), _KD_TREES) if len(descriptors) > 1 else None  # type: ignore[arg-type]

    def poses(self, gray: Pixels, mask: Pixels, zoom: float) -> Iterator[Floats]:
        """Yield likely poses in the part of a picture that `mask` marks, the likeliest first."""
        small = cv2.resize(gray, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        found = _detect(small, PER_PICTURE, cv2.resize(mask, small.shape[::-1], interpolation=cv2.INTER_NEAREST))
        if not self._index or len(found.places) < MIN_VOTES:
            return
        nearest, distances = self._index.knnSearch(found.descriptors.astype(np.float32), 1, params={"checks": 24})
        close = distances[:, 0] < MAX_DISTANCE**2
        known = nearest[close, 0].astype(int)
        on_face, in_picture = self._places[known], found.places[close]
        # Each match implies a whole card: its size and direction, and its middle.
        turns = found.axes[close] / self._axes[known]
        sized = np.abs(turns) * WIDTH > MIN_SIDE * zoom
        on_face, in_picture, turns = on_face[sized], in_picture[sized], turns[sized].astype(np.complex64)
        middles = (in_picture + turns * (_CENTRE - on_face)).astype(np.complex64)
        agree = np.empty((len(turns), len(turns)), bool)
        for start in range(0, len(turns), 64):  # All rows at once would take 20 MB.
            rows = slice(start, start + 64), None
            size = np.abs(turns[rows])
            agree[rows[0]] = (np.abs(middles - middles[rows]) < 26 * size) & (np.abs(turns - turns[rows]) < 0.3 * size)
        for _ in range(MAX_POSES):
            votes = agree.sum(axis=1)
            if votes.max(initial=0) < MIN_VOTES:
                return
            voters = agree[votes.argmax()].copy()
            agree[voters] = agree[:, voters] = False
            pose = _fit(on_face[voters], in_picture[voters])
            if pose is not None and is_card_shaped(quad_of(pose := scaling(1 / zoom) @ pose)):
                yield pose


def _fit(on_face: Floats, in_picture: Floats) -> Floats | None:
    points = [np.column_stack([each.real, each.imag]).astype(np.float32) for each in (on_face, in_picture)]
    # A few details close together cannot tell a tilt.
    spread = len(on_face) >= 10 and np.linalg.eigvalsh(np.cov(points[0].T))[0] > 15**2
    estimate = cv2.estimateAffine2D if spread else cv2.estimateAffinePartial2D
    matrix, inliers = estimate(points[0], points[1], ransacReprojThreshold=2.5, maxIters=200)
    if matrix is None or len(np.unique(in_picture[inliers[:, 0] > 0])) < MIN_VOTES - 1:
        return None
    return np.vstack([matrix, [0, 0, 1]])
