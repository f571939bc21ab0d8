"""Compare a card in view with a learned face, place by place.

A likeness over the whole card proves nothing, because two cities may differ in a few letters. So each small patch must
either agree with the face or be plainly hidden, by a finger or by glare.
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.learned.alignment import align, coarse_pattern, unbend
from vision.learned.face import (
    HEIGHT,
    INNER,
    MARGIN,
    WIDTH,
    average,
    balanced,
    blur,
    channel_mean,
    cut_out,
    percentile,
    without_lines,
)
from vision.sighting import Floats, Pixels

PATCH = 11
"""The side of a patch in pixels, which is about the height of a title."""
BLUR_REACH = 4
FAINT = 0.4
"""Print that shows with less than this share of its contrast is hidden."""
UNLIKE = 0.35
"""Two faces differ in a patch if their difference has this share of the detail of both."""
COVER_CONTRAST = 0.22
"""A cover differs from the print under it by this share of the card's brightness, in some color."""

_INSIDE = np.zeros((HEIGHT, WIDTH), bool)
_INSIDE[INNER] = True
_JUDGED = cv2.erode(_INSIDE.astype(np.uint8), np.ones((9, 9), np.uint8)) > 0
"""These are the middles of the patches that lie almost wholly inside the margin."""
_RIM = _INSIDE & (cv2.erode(_INSIDE.astype(np.uint8), np.ones((5, 5), np.uint8)) == 0)
_X, _Y = np.meshgrid(np.linspace(-1, 1, WIDTH, dtype=np.float32), np.linspace(-1, 1, HEIGHT, dtype=np.float32))


def _disc(side: int) -> Pixels:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def _detail(image: Floats) -> Floats:
    """Keep what is about as fine as letters. The margin is cut off first, so that the table cannot bleed in."""
    edge = MARGIN
    inner = image[edge:-edge, edge:-edge]
    detail = without_lines(cv2.GaussianBlur(inner, (5, 5), 0.8) - average(inner, 9), 21)
    return cv2.copyMakeBorder(detail, edge, edge, edge, edge, cv2.BORDER_CONSTANT)


def _local(first: Floats, second: Floats) -> Floats:
    return average(channel_mean(first * second), PATCH)


def _spread(mask: Pixels, side: int) -> Pixels:
    return np.asarray(cv2.dilate(mask.astype(np.uint8), _disc(side)) > 0)


class Comparison:
    """Both pictures are faces that lie within a pixel or two of each other."""

    def __init__(self, seen: Pixels, face: Pixels) -> None:
        self._face = face
        self._known = known = balanced(face)
        self.view = unbend(balanced(seen), known)
        self._seen = _detail(self.view)
        sharp = _detail(known)
        self._blur = _blur_between(channel_mean(sharp), channel_mean(self._seen))
        expected = cv2.filter2D(sharp, -1, self._blur)
        # Haze and a colored lamp weaken each color's contrast differently.
        tint = np.diag(np.divide(cv2.mean(expected * self._seen)[:3], _power(expected)))
        self._expected = expected = cv2.transform(expected, tint)

        have, want, shared = _local(self._seen, self._seen), _local(expected, expected), _local(self._seen, expected)
        self._want = want
        gain = shared / (want + 1e-9)
        unexplained = have - gain.clip(0, 2.5) * (2 * shared - gain.clip(0, 2.5) * want)
        self._noise = percentile(unexplained[INNER][::3, ::3], 40) + 1e-6
        floor = 5 * self._noise + 0.08 * float(want[INNER].mean())
        self._gain = (shared + floor) / (want + floor)
        self.likeness = float(shared[INNER].sum() / (np.sqrt(have[INNER].sum() * want[INNER].sum()) + 1e-9))

        self.covered = _covered(self.view, cv2.filter2D(known, -1, self._blur), self._gain, have, floor)
        faded = (self._gain < FAINT) & _JUDGED
        self.hidden = self.covered | _spread(faded, 5)
        self.hidden_share = float(want[self.hidden & _INSIDE].sum() / (want[INNER].sum() + 1e-9))
        self.clashes = np.where(_JUDGED & ~self.covered, unexplained / (have + floor), 0)
        self.clash = float(average(self.clashes, 5).max())
        """How much of the detail in the worst patch is not the face's, from 0 to 1."""

    def against(self, rival: Pixels) -> tuple[float, float, float]:
        """Weigh the face against a rival face, where the two differ.

        Return the share of those places that is visible, how far the view leans from the face (0) to the rival (1),
        and how strong the visible difference is beside the noise.
        """
        if aligned := align(rival, np.eye(3), coarse_pattern(self._face)):
            rival = cut_out(rival, aligned[0])
        other = cv2.filter2D(_detail(unbend(balanced(rival), self._known)), -1, self._blur)
        # The rival was learned in another light, so it gets the face's contrast.
        other = cv2.transform(other, np.diag(np.sqrt(_power(self._expected) / _power(other))))
        difference = other - self._expected
        power = _local(difference, difference)
        unlike = power / (self._want + _local(other, other) + 0.3 * float(self._want[INNER].mean()))
        telling = (unlike > min(UNLIKE, 0.6 * unlike[_JUDGED].max())) & _JUDGED
        shown = telling & ~self.hidden
        if not shown.any():
            return 0, 1, 0
        gain = self._gain[shown].clip(FAINT, 2)[:, None]
        step, error = gain * difference[shown], self._seen[shown] - gain * self._expected[shown]
        size = float((step * step).sum()) + 1e-9
        return float(shown.sum() / telling.sum()), float((error * step).sum()) / size, size / 3 / self._noise


def _power(detail: Floats) -> Floats:
    return np.asarray(np.add(cv2.mean(detail * detail)[:3], 1e-9))


def _blur_between(sharp: Floats, seen: Floats) -> Floats:
    """Return the kernel that best turns the face's detail into the view's, as focus, distance and motion do."""
    side, start = 2 * BLUR_REACH + 1, MARGIN + BLUR_REACH
    windows = sliding_window_view(sharp[INNER], (side, side))[::3, ::2].reshape(-1, side * side)
    wanted = seen[start:-start:3, start:-start:2].ravel()
    products = windows.T @ windows
    stiffness = (0.004 * products.diagonal().mean() + 1e-9) * np.eye(side * side)
    kernel = np.linalg.solve(products + stiffness, windows.T @ wanted).clip(0)
    return np.asarray((kernel / (kernel.sum() + 1e-9)).reshape(side, side), np.float32)


def _covered(view: Floats, known: Floats, gain: Floats, have: Floats, floor: float) -> Pixels:
    """Return a mask of what lies over the card: a smooth patch of the wrong color that reaches in from an edge."""
    step = slice(MARGIN, -MARGIN, 4), slice(MARGIN, -MARGIN, 4)
    error = np.zeros((HEIGHT, WIDTH), np.float32)
    smooth_view, smooth_known = blur(view, 1.0), blur(known, 1.0)
    for seen, color in zip(cv2.split(smooth_view), cv2.split(smooth_known), strict=True):
        terms = np.stack([np.ones_like(color), color, color * color, color * _X, color * _Y])
        sample, wanted = terms[:, *step].reshape(5, -1), seen[step].ravel()
        weights = gain[step].ravel().clip(0.05, 1) ** 2
        for _ in range(3):
            amounts = np.linalg.solve(sample * weights @ sample.T + 1e-3 * np.eye(5), sample * weights @ wanted)
            weights = 1 / (1 + ((wanted - amounts @ sample) / 0.05) ** 2) ** 2
        error = np.maximum(error, np.abs(seen - np.tensordot(amounts.astype(np.float32), terms, 1)))
    ripple = smooth_view - average(smooth_view, 5)
    ripple = average(channel_mean(ripple * ripple), 5)
    smooth = ripple < max(0.15 * float(ripple[INNER].mean()), 1.5 * percentile(ripple[step], 15))
    plain = cv2.morphologyEx(smooth.astype(np.uint8), cv2.MORPH_OPEN, _disc(5))
    wrong = (error > COVER_CONTRAST / 2) & (plain > 0) & _INSIDE
    _, labels, stats, _ = cv2.connectedComponentsWithStats(wrong.astype(np.uint8))
    covers = [
        label
        for label in np.unique(labels[_RIM & wrong])
        if stats[label, cv2.CC_STAT_AREA] >= 12 and error[labels == label].max() > COVER_CONTRAST
    ]
    if not covers:
        return np.zeros_like(_INSIDE)
    cover = np.zeros((HEIGHT, WIDTH), np.uint8)
    for label in covers:
        cv2.fillConvexPoly(cover, cv2.convexHull(cv2.findNonZero((labels == label).astype(np.uint8))), (1,))
    return _spread(cover, 27)
