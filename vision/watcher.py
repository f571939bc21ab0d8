"""Follow the cards in a stream of frames, reading only where the picture has changed and mostly once it has settled."""

import math
from functools import cached_property

import cv2
import numpy as np

from vision.glance import Glance, shrink
from vision.in_view import InView
from vision.presence import DIFFERENT, LONG, Presence
from vision.reader import Reader
from vision.resting import Resting
from vision.sighting import Floats, Pixels, Sighting

# All in seconds.
GLANCE_EVERY = 0.055
SETTLE = 0.09
QUICK_EVERY = 0.19
THOROUGH_EVERY = 0.7
SECOND_LOOK = 0.5
IDLE_EVERY = 4.0
# A quick read that finds a new card is followed this soon by a thorough one, for the cards that came with it.
GATHER = 0.3
# A camera that has just been opened may take this long to find its exposure.
WAKING = 2.0

NOISE_CELLS = 2
# The share of the cells that changes when the exposure does, and no hand or card could.
ALL_OVER = 0.7
# Around what changed, as a share of the frame's width: enough for the rest of a code that a finger has just left.
PADDING = 0.08


class Watcher:
    """Takes BGR frames with their times in seconds. Has no clock or thread of its own."""

    _resting_view: Glance
    _resting_since: float
    _read_view: Glance
    _read_at: float
    # The cells that have changed since the last thorough read, and when the next is due though nothing settles.
    _unread: Pixels
    _due: float
    _retry: Pixels | None
    # The cells that have changed since the camera woke. A card that lies elsewhere was not put down in its sight.
    _touched: Pixels
    _began_at: float

    def __init__(self) -> None:
        self.small: Pixels = np.empty((0, 0, 3), np.uint8)
        self.in_view: tuple[Sighting, ...] = ()
        self.still = False
        self._presence = Presence()
        self._resting = Resting()
        self._found_new = False
        self._shape: tuple[int, ...] = ()
        self._glanced_at = -math.inf

    @cached_property
    def _reader(self) -> Reader:
        """Slow to build, so left to the thread that brings the first frame."""
        return Reader()

    def see(self, frame: Pixels, now: float) -> InView | None:
        if frame.shape == self._shape and now - self._glanced_at < GLANCE_EVERY:
            return None
        self.small, self._glanced_at = shrink(frame), now
        view = Glance(self.small, frame.shape[1])
        if frame.shape != self._shape:
            self._begin(frame, view, now)
        elif view.changes(self._resting_view).sum() > NOISE_CELLS:
            self._resting_view, self._resting_since = view, now
        self.still = now - self._resting_since >= SETTLE

        changes = view.changes(self._read_view)
        changed = changes.sum() > NOISE_CELLS
        if changed:
            self._unread |= changes
            self._due = min(self._due, now + THOROUGH_EVERY)
            if now - self._began_at < WAKING and changes.mean() > ALL_OVER:
                self._touched[:] = False
            else:
                self._touched |= changes
        if self._unread.any() and (self.still or now >= self._due):
            self._read_thoroughly(frame, view, now, self._unread, again=True)
        elif changed:
            if now - self._read_at >= QUICK_EVERY:
                self._read(frame, view, now, self._unread, thorough=False)
        elif self._retry is not None and now - self._read_at >= SECOND_LOOK:
            self._read_thoroughly(frame, view, now, self._retry, again=False)
        elif now - self._read_at >= IDLE_EVERY:
            self._read_thoroughly(frame, view, now, np.ones_like(changes), again=False)
        elif now - self._resting_since < 2 * LONG:
            self._presence.wait(view, now)
        return self._resting.report(now)

    def interrupt(self) -> InView | None:
        """The frames have stopped. Cards stay remembered, so that those still lying there later do not count again."""
        self._resting.update((), (), (), self._shape, self._glanced_at)
        self._shape, self.in_view = (), ()
        return self._resting.report(self._glanced_at)

    def _begin(self, frame: Pixels, view: Glance, now: float) -> None:
        self._shape, self.in_view = frame.shape, ()
        self._resting_view, self._resting_since = view, now - 2 * SETTLE
        self._read_view, self._read_at = view, now
        self._unread = np.ones(view.cells.shape[:2], bool)
        self._touched, self._began_at = np.zeros_like(self._unread), now
        self._retry = None
        self._due = math.inf

    def _read_thoroughly(self, frame: Pixels, view: Glance, now: float, cells: Pixels, again: bool) -> None:
        self._read(frame, view, now, cells, thorough=True)
        # A change that showed no card may have been one that the noise of another frame lets through.
        self._retry = cells if again and not self._found_new else None
        self._unread, self._due = np.zeros_like(cells), math.inf
        self._found_new = False

    def _read(self, frame: Pixels, view: Glance, now: float, cells: Pixels, thorough: bool) -> None:
        start, end = self._region(cells, view.scale, frame)
        inside = [seen for seen in self.in_view if (start <= seen.centre).all() and (seen.centre < end).all()]
        for seen in inside:
            start = np.minimum(start, seen.centre - 1.2 * seen.width).clip(0).astype(int)
            end = np.maximum(end, seen.centre + 1.2 * seen.width).astype(int)
        corner = start.astype(np.float32)
        crop = frame[start[1] : end[1], start[0] : end[0]]
        found = self._reader.read(crop, [seen.quad - corner for seen in inside], thorough)
        kept = {seen.text: seen for seen in self.in_view if seen not in inside}
        self.in_view = tuple((kept | {seen.text: Sighting(seen.text, seen.quad + corner) for seen in found}).values())
        self._read_view, self._read_at = view, now

        new = self._presence.update(self.in_view, view, now, self.still)
        untouched = [seen for seen in new if self._touched[view.around(seen.quad, 1)].mean() < DIFFERENT]
        self._resting.update(self.in_view, new, untouched, frame.shape, now)
        if new:
            self._found_new = True
            self._due = min(self._due, now + GATHER)

    @staticmethod
    def _region(cells: Pixels, scale: float, frame: Pixels) -> tuple[Floats, Floats]:
        left, top, width, height = cv2.boundingRect(cells.astype(np.uint8))
        padding = PADDING * frame.shape[1]
        start, end = np.array([left, top]) / scale - padding, np.array([left + width, top + height]) / scale + padding
        return start.clip(0).astype(int), end.astype(int)
