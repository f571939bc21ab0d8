"""A thumbnail of a frame, cheap enough to make and compare thirty times a second."""

import cv2
import numpy as np

from vision.sighting import Floats, Pixels

PREVIEW_WIDTH = 320
CHANGE_THRESHOLD = 14
NOISE_CELLS = 2

Region = tuple[slice, slice]
WHOLE_PICTURE = slice(None), slice(None)


def shrink(frame: Pixels) -> Pixels:
    """Return the frame at preview size. It is sampled rather than averaged, which is much quicker."""
    height, width = frame.shape[:2]
    scale = min(1.0, PREVIEW_WIDTH / width)
    return cv2.resize(frame, (round(width * scale), max(1, round(height * scale))), interpolation=cv2.INTER_LINEAR)


def snapshot(frame: Pixels) -> Pixels:
    """Return a copy of the frame that is just fine enough to show where a card's edge is."""
    scale = min(1.0, 2 * PREVIEW_WIDTH / frame.shape[1])
    return cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


class Thumbnail:
    """A frame reduced to a coarse grid of colors, called cells. `scale` converts the frame's pixels to cells."""

    def __init__(self, preview: Pixels, frame_width: int) -> None:
        self.cells = _halve(_halve(preview))
        self.scale = self.cells.shape[1] / frame_width
        self._brightness = self.cells[:, ::3, 1] + np.float32(1)

    def changes(self, other: "Thumbnail", region: Region = WHOLE_PICTURE) -> Pixels:
        """Return a mask of the cells that differ, allowing for a flickering lamp or a change of exposure."""
        if self.cells.shape != other.cells.shape:
            return np.ones(self.cells[region].shape[:2], bool)
        # Each row gets its own gain, because a rolling shutter turns flicker into bands.
        ratios = np.sort(self._brightness[region[0]] / other._brightness[region[0]])
        gains = ratios[:, ratios.shape[1] // 2, None, None].clip(0.7, 1.4)
        difference = cv2.absdiff(self.cells[region], cv2.convertScaleAbs(other.cells[region] * gains))
        return np.asarray(cv2.inRange(difference, np.zeros(3), np.full(3, float(CHANGE_THRESHOLD))) == 0)

    def shows_removal(self, before: "Thumbnail", region: Region, rest_unchanged: bool) -> bool:
        """Return whether something was removed from a region, rather than put over it, without knowing the background.

        The changed patch has the outline of the object that moved, so the object is in whichever thumbnail has
        edges along that outline. With `rest_unchanged`, little else in the picture may have changed.
        """
        # A loss of focus takes edges away too, but leaves the broad shades as they were.
        shades = [cv2.blur(thumbnail.cells, (3, 3))[region] for thumbnail in (self, before)]
        if cv2.absdiff(shades[0], shades[1]).max(axis=2).mean() < 2 * CHANGE_THRESHOLD:
            return False
        changes = self.changes(before)
        patches = cv2.connectedComponents(changes.astype(np.uint8))[1]
        patch = (np.isin(patches, patches[region]) & changes).astype(np.uint8)
        cv2.drawContours(patch, cv2.findContours(patch, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (1,), -1)
        outline = _edges(patch) > 0
        if not outline.any() or patch.mean() > 0.6:
            return False
        if rest_unchanged and (changes > patch).sum() > patch.sum() / 2:
            return False
        now, then = (
            np.minimum(_edges(thumbnail.cells).max(axis=2)[outline], 40).mean() for thumbnail in (self, before)
        )
        return bool(now < 0.8 * then)

    def around(self, quad: Floats, grow: float) -> Region:
        """Return the region of a quad's bounding box, `grow` times as wide. It always has at least one cell."""
        centre = quad.mean(axis=0)
        corners = ((centre + (quad - centre) * grow) * self.scale).clip(0, np.array(self.cells.shape[1::-1]) - 1)
        (left, top), (right, bottom) = corners.min(axis=0).astype(int), corners.max(axis=0).astype(int) + 1
        return slice(top, bottom), slice(left, right)


def _edges(image: Pixels) -> Pixels:
    return cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))


def _halve(image: Pixels) -> Pixels:
    height, width = image.shape[:2]
    return cv2.resize(image, (max(1, width // 2), max(1, height // 2)), interpolation=cv2.INTER_AREA)
