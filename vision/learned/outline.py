"""Find the outlines of cards, without knowing what is printed on them."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from vision.learned.face import percentile
from vision.sighting import Floats, Pixels

MIN_SIDE = 36
"""The shortest side of a card, in the pixels of the picture that is searched."""
# A card is 1.4 times as long as it is wide, and a tilt of 35 degrees changes that by a fifth.
MIN_ASPECT, MAX_ASPECT = 1.08, 1.8
MAX_SKEW = math.radians(24)
MAX_TAPER = 1.3
MAX_LINES = 9
MAX_SHAPES = 12
MIN_SUPPORT = 0.6
# An edge must be so many times as steep as the table's grain. Faint cards need the first, and rough tables the second.
FAINT, STRONG = 3.0, 7.0

_ALONG = np.linspace(0.08, 0.92, 24)[:, None, None, None]

Line = tuple[float, float, float]
"""A directed line, as its angle and one of its points."""


class Outlines:
    """`within` is a mask of the part of the picture to search."""

    def __init__(self, picture: Pixels, within: Pixels | None = None) -> None:
        smooth = cv2.GaussianBlur(picture, (5, 5), 0.9)
        self._dx, self._dy = cv2.Sobel(smooth, cv2.CV_16S, 1, 0), cv2.Sobel(smooth, cv2.CV_16S, 0, 1)
        slopes = np.maximum.reduce(cv2.split(np.abs(self._dx[::5, ::5]) + np.abs(self._dy[::5, ::5])))
        self._grain = max(percentile(slopes, 35), 3.0)
        self._within = within
        self.strong_edges = self._edges(STRONG)

    def quads(self, *, faint: bool) -> Iterator[tuple[Floats, float]]:
        """Yield each outline with the share of it that lies on an edge. A card may have several, a little apart."""
        return _quads(self._edges(FAINT) if faint else self.strong_edges)

    def _edges(self, steepness: float) -> Pixels:
        threshold = min(steepness * self._grain, 20 * steepness)
        edges = cv2.Canny(self._dx, self._dy, threshold, 1.8 * threshold)
        return edges if self._within is None else edges & self._within


def _quads(edges: Pixels) -> Iterator[tuple[Floats, float]]:
    thick = cv2.dilate(edges, np.ones((5, 5), np.uint8))
    shapes = [shape for shape in _contours(thick) if min(cv2.boundingRect(shape)[2:]) >= MIN_SIDE]
    for shape in sorted(shapes, key=len, reverse=True)[:MAX_SHAPES]:
        left, top, width, height = cv2.boundingRect(shape)
        filled: Pixels = np.zeros((height + 2, width + 2), np.uint8)
        cv2.drawContours(filled, [shape], -1, (255,), -1, offset=(1 - left, 1 - top))
        filled = cv2.erode(filled, np.ones((5, 5), np.uint8))
        # The opening removes lines on the table that touch the card, and the hull bridges gaps in a faint edge.
        solid = _contours(cv2.morphologyEx(filled, cv2.MORPH_OPEN, np.ones((7, 7), np.uint8)))
        whole = _contours(filled)
        borders = [[each] for each in solid if cv2.contourArea(each) > MIN_SIDE**2]
        if whole and cv2.contourArea(cv2.convexHull(shape)) > MIN_SIDE**2:
            borders.append([cv2.convexHull(np.vstack(whole)), *whole])
        found: list[Floats] = []
        for border in borders:
            best = _best_quad(_lines([each + np.array([left - 1, top - 1], np.int32) for each in border]), thick)
            if best and not any(np.abs(best[0].mean(axis=0) - other.mean(axis=0)).max() < 1 for other in found):
                found.append(best[0])
                yield best


def _contours(mask: Pixels) -> list[Pixels]:
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def _lines(contours: list[Pixels]) -> list[Line]:
    """Return the longest straight stretches of some contours, each running clockwise and each only once."""
    stretches = []
    for contour in contours:
        points = cv2.approxPolyDP(contour, 1.6, True)[:, 0].tolist()
        if cv2.contourArea(contour, oriented=True) < 0:
            points.reverse()
        for start, end in zip(points, points[1:] + points[:1], strict=True):
            if (length := math.dist(start, end)) > MIN_SIDE / 3:
                stretches.append((length, start, end))
    lines: list[Line] = []
    for _, (x0, y0), (x1, y1) in sorted(stretches, reverse=True):
        line = math.atan2(y1 - y0, x1 - x0) % math.tau, (x0 + x1) / 2, (y0 + y1) / 2
        if not any(_is_same_line(line, other) for other in lines):
            lines.append(line)
            if len(lines) == MAX_LINES:
                break
    return sorted(lines)


def _is_same_line(line: Line, other: Line) -> bool:
    distance = (line[1] - other[1]) * math.sin(other[0]) - (line[2] - other[2]) * math.cos(other[0])
    return math.cos(line[0] - other[0]) > 0.9995 and abs(distance) < 1


def _crossing(first: Line, second: Line) -> tuple[float, float]:
    (a, x0, y0), (b, x1, y1) = first, second
    along = ((x1 - x0) * math.sin(b) - (y1 - y0) * math.cos(b)) / math.sin(b - a)
    return x0 + along * math.cos(a), y0 + along * math.sin(a)


def _best_quad(lines: list[Line], edges: Pixels) -> tuple[Floats, float] | None:
    following = {
        line: [other for other in lines if abs((other[0] - line[0]) % math.tau - math.pi / 2) < MAX_SKEW]
        for line in lines
    }
    quads = []
    for a in lines:
        for b in following[a]:
            for c in following[b]:
                for d in following[c]:
                    if a < min(b, c, d) and a in following[d]:
                        corners = [_crossing(*pair) for pair in ((a, b), (b, c), (c, d), (d, a))]
                        quads += [each for each in (corners, corners[1:] + corners[:1]) if _has_card_sides(each)]
    if not quads:
        return None
    array = np.array(quads, np.float32)
    support = _support(array, edges)
    scores = (support >= MIN_SUPPORT) * support**4 * [cv2.contourArea(quad, oriented=True) for quad in array]
    best = scores.argmax()
    return (array[best], float(support[best])) if scores[best] > 0 else None


def _has_card_sides(corners: list[tuple[float, float]]) -> bool:
    top, right, bottom, left = map(math.dist, corners, corners[1:] + corners[:1])
    return (
        min(top, right, bottom, left) >= MIN_SIDE
        and MIN_ASPECT < (left + right) / (top + bottom) < MAX_ASPECT
        and max(top / bottom, bottom / top, left / right, right / left) < MAX_TAPER
    )


def is_card_shaped(quad: Floats) -> bool:
    return _has_card_sides(quad.tolist()) and cv2.isContourConvex(quad) and cv2.contourArea(quad, oriented=True) > 0


def _support(quads: Floats, edges: Pixels) -> Floats:
    points = np.rint(quads + _ALONG * (quads[:, [1, 2, 3, 0]] - quads)).astype(int)
    inside = points.clip(0, np.array(edges.shape[::-1]) - 1)
    on_edge = (edges[inside[..., 1], inside[..., 0]] > 0) & (inside == points).all(axis=3)
    return np.asarray(on_edge.mean(axis=(0, 2)))


def snap(frame: Pixels, quad: Floats) -> Floats:
    """Move each side of an outline to the outermost straight edge near it. A card that is to be learned needs that."""
    lines = [_snapped(frame, start, end) for start, end in zip(quad, quad[[1, 2, 3, 0]], strict=True)]
    return np.array([_crossing(lines[index - 1], lines[index]) for index in range(4)], np.float32)


def _snapped(frame: Pixels, start: Floats, end: Floats) -> Line:
    reach, samples = 24, 40
    outward = np.array([end[1] - start[1], start[0] - end[0]]) / 220
    along = np.linspace(0.1, 0.9, samples)
    points = start + along[:, None] * (end - start) + np.arange(-reach, reach + 1)[:, None, None] * outward
    strip = cv2.remap(frame, points.astype(np.float32), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    smooth = cv2.GaussianBlur(strip.astype(np.float32), (3, 3), 0.8)
    slopes = np.linalg.norm(np.gradient(smooth, axis=0), axis=2)
    grain = max(float(np.median(slopes[-reach // 2 :])), 1.0)
    steep = slopes > 3 * grain
    steep[1:] &= slopes[1:] >= slopes[:-1]
    steep[:-1] &= slopes[:-1] >= slopes[1:]
    steep[0] = True
    outermost = 2 * reach - steep[::-1].argmax(axis=0)
    # That may be the edge of the card's shadow, so the steepest slope just inside it is taken.
    nearby = (outermost - np.arange(5)[:, None]).clip(0)
    outermost = (outermost - slopes[nearby, np.arange(samples)].argmax(axis=0)).clip(0)
    # Where the card's edge is too faint to see, the outermost edge is one of its print. None can be outside the card.
    firsts, lasts = np.indices((2 * reach + 1, 2 * reach + 1)).reshape(2, -1)
    beyond = outermost - np.linspace(firsts, lasts, samples, axis=1)
    scores = np.exp(-((beyond / 1.5) ** 2)).mean(axis=1) - (beyond > 2.5).mean(axis=1)
    best = scores.argmax()
    first, last = (firsts[best], lasts[best]) if scores[best] > 0.25 and firsts[best] + lasts[best] else (reach, reach)
    (x0, y0), (x1, y1) = points[first, 0], points[last, -1]
    return math.atan2(y1 - y0, x1 - x0), x0, y0
