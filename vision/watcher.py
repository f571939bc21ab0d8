"""Follow the cards in a stream of frames.

Only the part of the picture that changed is read: quickly while it moves, and thoroughly once it is still.
"""

import math
from functools import cached_property
from typing import TYPE_CHECKING

import cv2
import numpy as np

from vision.in_view import InView
from vision.learned.store import Store
from vision.presence import DIFFERENT_SHARE, LONG_ABSENCE, Presence
from vision.reader import Reader
from vision.resting import Resting
from vision.sighting import FaceSighting, Floats, Pixels, Sighting
from vision.thumbnail import NOISE_CELLS, Thumbnail, shrink, snapshot

if TYPE_CHECKING:
    from vision.learned.following import Follower

# These times are in seconds.
COMPARE_EVERY = 0.055
STILL_AFTER = 0.09
SETTLED_AFTER = 0.35
QUICK_READ_EVERY = 0.19
THOROUGH_READ_EVERY = 0.7
RETRY_AFTER = 0.5
IDLE_READ_EVERY = 4.0
# A quick read that finds a new card is followed this soon by a thorough one, for the cards that came with it.
FOLLOW_UP_AFTER = 0.3
# A camera that has just been opened may take this long to find its exposure.
WARM_UP = 2.0

# If this share of the cells changes at once, the exposure has changed. No hand or card covers so much.
EXPOSURE_CHANGE_SHARE = 0.7
# This share of the frame's width is read around a change. It covers the rest of a code that a finger has just left.
PADDING = 0.08


class Watcher:
    """A watcher is given BGR frames with their times in seconds. It has no clock or thread of its own.

    With a store of learned cards, even an empty one, it also follows the cards that have no label.
    """

    _still_thumbnail: Thumbnail
    _still_since: float
    _read_thumbnail: Thumbnail
    _read_at: float
    _unread_cells: Pixels
    """The cells that have changed since the last thorough read."""
    _thorough_read_due: float
    """When the next thorough read is due, even if the picture keeps moving."""
    _retry_cells: Pixels | None
    """The cells to read once more, because the last thorough read found no new card in them."""
    _changed_since_start: Pixels
    """The cells that have changed since the camera started. A card anywhere else was there from the start."""
    _began_at: float
    _background: tuple[Thumbnail, Pixels]
    """The table as the camera first saw it."""

    def __init__(self, learned: Store | None = None) -> None:
        self._learned = learned
        self._follower: Follower | None = None
        self._codes: tuple[Sighting, ...] = ()
        self.preview_frame: Pixels = np.empty((0, 0, 3), np.uint8)
        self.in_view: tuple[Sighting, ...] = ()
        self.still = False
        self._presence = Presence()
        self._resting = Resting()
        self._found_new = False
        self._shape: tuple[int, ...] = ()
        self._compared_at = self._settled_at = -math.inf

    @cached_property
    def _reader(self) -> Reader:
        """The reader is slow to build, so that is left to the thread that brings the first frame."""
        return Reader()

    def see(self, frame: Pixels, now: float) -> InView | None:
        if frame.shape == self._shape and now - self._compared_at < COMPARE_EVERY:
            return None
        self.preview_frame, self._compared_at = shrink(frame), now
        thumbnail = Thumbnail(self.preview_frame, frame.shape[1])
        if frame.shape != self._shape:
            self._begin(frame, thumbnail, now)
        elif thumbnail.changes(self._still_thumbnail).sum() > NOISE_CELLS:
            self._still_thumbnail, self._still_since = thumbnail, now
        self.still = now - self._still_since >= STILL_AFTER

        changes = thumbnail.changes(self._read_thumbnail)
        changed = changes.sum() > NOISE_CELLS
        if changed:
            self._unread_cells |= changes
            self._thorough_read_due = min(self._thorough_read_due, now + THOROUGH_READ_EVERY)
            if now - self._began_at < WARM_UP and changes.mean() > EXPOSURE_CHANGE_SHARE:
                self._changed_since_start[:], self._background = False, (thumbnail, snapshot(frame))
            else:
                self._changed_since_start |= changes
        if self._unread_cells.any() and (self.still or now >= self._thorough_read_due):
            self._read_thoroughly(frame, thumbnail, now, self._unread_cells, may_retry=True)
        elif changed:
            if now - self._read_at >= QUICK_READ_EVERY:
                self._read(frame, thumbnail, now, self._unread_cells, thorough=False)
        elif self._retry_cells is not None and now - self._read_at >= RETRY_AFTER:
            self._read_thoroughly(frame, thumbnail, now, self._retry_cells, may_retry=False)
        elif now - self._read_at >= IDLE_READ_EVERY:
            self._read_thoroughly(frame, thumbnail, now, np.ones_like(changes), may_retry=False)
        elif now - self._still_since < 2 * LONG_ABSENCE:
            self._presence.check_missing(thumbnail, now)
        if self._follower and now - self._still_since >= SETTLED_AFTER and self._settled_at < self._still_since:
            self._settled_at = now
            self._follower.note_still(frame, thumbnail)
        return self._resting.report(now)

    def interrupt(self) -> InView | None:
        """Call this when the frames stop. Cards are remembered, so those still lying there later do not count again."""
        self._resting.update((), (), (), self._shape, self._compared_at)
        self._shape, self.in_view, self._codes = (), (), ()
        return self._resting.report(self._compared_at)

    def _begin(self, frame: Pixels, thumbnail: Thumbnail, now: float) -> None:
        self._shape, self.in_view, self._codes = frame.shape, (), ()
        self._background = thumbnail, snapshot(frame)
        if self._follower:
            self._follower.begin(None)
        self._still_thumbnail, self._still_since = thumbnail, now - 2 * STILL_AFTER
        self._read_thumbnail, self._read_at = thumbnail, now
        self._unread_cells = np.ones(thumbnail.cells.shape[:2], bool)
        self._changed_since_start, self._began_at = np.zeros_like(self._unread_cells), now
        self._retry_cells = None
        self._thorough_read_due = math.inf

    def _read_thoroughly(self, frame: Pixels, thumbnail: Thumbnail, now: float, cells: Pixels, may_retry: bool) -> None:
        self._read(frame, thumbnail, now, cells, thorough=True)
        # Sensor noise may have hidden a card in this frame that the next one shows.
        self._retry_cells = cells if may_retry and not self._found_new else None
        self._unread_cells, self._thorough_read_due = np.zeros_like(cells), math.inf
        self._found_new = False

    def _follow(self, background: tuple[Thumbnail, Pixels] | None) -> "Follower":
        """The follower is made when it is first needed, so that it costs nothing until then."""
        if not self._follower:
            from vision.learned.following import Follower

            assert self._learned
            self._follower = Follower(self._learned)
            self._follower.begin(background)
        return self._follower

    def _look(self, frame: Pixels, thumbnail: Thumbnail, now: float, cells: Pixels, thorough: bool) -> None:
        """Update `in_view`. A learned card that explains a change spares the search for faint labels."""
        if self._learned and self._learned.views:
            follower = self._follow(None)
            self._read_codes(frame, thumbnail, cells, thorough=False)
            if not thorough:
                follower.track(frame, thumbnail)
            elif not follower.search(frame, thumbnail, self._codes, now):
                self._read_codes(frame, thumbnail, cells, thorough=True)
        else:
            self._read_codes(frame, thumbnail, cells, thorough)
            if self._learned and thorough and self.still and self._changed_since_start.any():
                self._follow(self._background).search(frame, thumbnail, self._codes, now)
        self.in_view = tuple(self._follower.in_view(thumbnail, self._codes)) if self._follower else self._codes

    def _read_codes(self, frame: Pixels, thumbnail: Thumbnail, cells: Pixels, thorough: bool) -> None:
        start, end = self._crop_box(cells, thumbnail.scale, frame)
        inside = [seen for seen in self._codes if (start <= seen.centre).all() and (seen.centre < end).all()]
        for seen in inside:
            start = np.minimum(start, seen.centre - 1.2 * seen.width).clip(0).astype(int)
            end = np.maximum(end, seen.centre + 1.2 * seen.width).astype(int)
        corner = start.astype(np.float32)
        crop = frame[start[1] : end[1], start[0] : end[0]]
        found = self._reader.read(crop, [seen.quad - corner for seen in inside], thorough)
        kept = {seen.text: seen for seen in self._codes if seen not in inside}
        self._codes = tuple((kept | {seen.text: Sighting(seen.text, seen.quad + corner) for seen in found}).values())

    def _read(self, frame: Pixels, thumbnail: Thumbnail, now: float, cells: Pixels, thorough: bool) -> None:
        self._look(frame, thumbnail, now, cells, thorough)
        self._read_thumbnail, self._read_at = thumbnail, now

        new = self._presence.update(self.in_view, thumbnail, now, self.still)
        there_from_the_start = [
            seen for seen in new if self._changed_since_start[thumbnail.around(seen.quad, 1)].mean() < DIFFERENT_SHARE
        ]
        self._resting.update(self.in_view, new, there_from_the_start, frame.shape, now)
        if any(seen.card or not isinstance(seen, FaceSighting) for seen in new):
            self._found_new = True
            self._thorough_read_due = min(self._thorough_read_due, now + FOLLOW_UP_AFTER)

    @staticmethod
    def _crop_box(cells: Pixels, scale: float, frame: Pixels) -> tuple[Floats, Floats]:
        left, top, width, height = cv2.boundingRect(cells.astype(np.uint8))
        padding = PADDING * frame.shape[1]
        start, end = np.array([left, top]) / scale - padding, np.array([left + width, top + height]) / scale + padding
        return start.clip(0).astype(int), end.astype(int)
