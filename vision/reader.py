"""Read every code in one picture. zxing-cpp decodes what it can, and then a search finds the cards it missed."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice

import cv2
import numpy as np
import zxingcpp

from vision.qr.finders import from_finders
from vision.qr.ink_blobs import from_ink_blobs
from vision.qr.match import Matcher
from vision.qr.patch import Pyramid
from vision.sighting import Floats, Pixels, Sighting

QR = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
# These bound the time that a large or cluttered picture can take.
MAX_SIDE = 2560
MAX_GUESSES = 600
MAX_FAILURES = 10


def to_gray(image: Pixels) -> Pixels:
    return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) if image.ndim == 3 else image


def decode(gray: Pixels) -> tuple[list[Sighting], list[Floats]]:
    """Return the codes that zxing-cpp reads, and the quads of those that it finds but cannot read."""
    found, unread = [], []
    for code in zxingcpp.read_barcodes(gray, formats=QR, return_errors=True):
        at = code.position
        corners = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
        quad = np.array([(point.x, point.y) for point in corners], np.float32)
        if code.valid:
            found.append(Sighting(code.text, quad))
        else:
            unread.append(quad)
    return found, unread


@cache
def _matcher() -> Matcher:
    """It is slow to build and never changes, so all readers share one."""
    return Matcher()


class Reader:
    def __init__(self) -> None:
        self._matcher = _matcher()

    def read(self, image: Pixels, hints: Sequence[Floats] = (), thorough: bool = True) -> list[Sighting]:
        """Return each code in a gray or BGR picture once. `hints` are quads where codes were a moment ago.

        A read that is not thorough looks no further than the hints and what zxing-cpp finds.
        """
        gray = to_gray(image)
        found, unread = decode(gray)
        decoded = [seen.quad for seen in found]
        guesses = [quad for quad in (*unread, *hints) if not _is_inside_any(quad, decoded)]
        if thorough or guesses:
            found += self.search(gray, guesses, decoded, thorough)
        return list({seen.text: seen for seen in found}.values())

    def search(
        self, gray: Pixels, guesses: Sequence[Floats] = (), ignore: Sequence[Floats] = (), thorough: bool = True
    ) -> list[Sighting]:
        """Return the cards that can be recognised without decoding, outside the quads to `ignore`."""
        zoom = min(1.0, MAX_SIDE / max(gray.shape))
        if min(gray.shape) * zoom < 24:
            return []
        pyramid = Pyramid(cv2.resize(gray, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA) if zoom < 1 else gray)
        taken = [(quad * zoom).astype(np.float32) for quad in ignore]
        for quad in taken:
            pyramid.erase(quad)
        found = self._identify(pyramid, [(quad * zoom).astype(np.float32) for quad in guesses], taken)
        if thorough:
            found += self._identify(pyramid, from_ink_blobs(pyramid), taken)
            found += self._identify(pyramid, from_finders(pyramid), taken)
        return [Sighting(seen.text, seen.quad / zoom) for seen in found]

    def _identify(self, pyramid: Pyramid, guesses: Iterable[Floats], taken: list[Floats]) -> list[Sighting]:
        """Identify the likeliest guesses first, adding the place of each card found to `taken`."""
        free = [
            quad
            for quad in islice(guesses, MAX_GUESSES)
            if cv2.isContourConvex(quad) and not _is_inside_any(quad, taken)
        ]
        ranked = [turn for quad in _distinct(free) for turn in self._matcher.orient(pyramid, quad)]
        found: list[Sighting] = []
        failures = 0
        for _, quad in sorted(ranked, key=lambda turn: -turn[0]):
            if failures >= MAX_FAILURES + len(found):
                break
            if _is_inside_any(quad, taken):
                continue
            if seen := self._matcher.identify(pyramid, quad):
                found.append(seen)
                taken.append(seen.quad)
                pyramid.erase(seen.quad)
            else:
                failures += 1
        return found


def _is_inside_any(quad: Floats, others: list[Floats]) -> bool:
    centre = (quad.sum(axis=0) / 4).tolist()
    return any(cv2.pointPolygonTest(other, centre, False) >= 0 for other in others)


def _distinct(quads: list[Floats]) -> list[Floats]:
    """Drop each quad whose corners all lie within about a module of an earlier one's."""
    if not quads:
        return []
    corners = np.array(quads) @ np.array([1, 1j], np.complex64)
    gaps = np.min([np.abs(corners[:, None] - np.roll(corners, turn, 1)).max(axis=2) for turn in range(4)], axis=0)
    repeats = np.tril(gaps < np.abs(corners[:, :1] - corners[:, 2:3]) / 28, -1).any(axis=1)
    return [quad for quad, repeat in zip(quads, repeats, strict=True) if not repeat]
