"""Tell a card that is shown again from one that never left.

Time alone cannot tell, because a hand may rest on a card for a minute. A card has left only when the table is visible
where it lay, or when it turns up somewhere else after a while. One that reappears in its old place was only covered.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.sighting import Sighting
from vision.thumbnail import Region, Thumbnail

# A card must be unseen for this many seconds before it can count again. The short time applies when the picture
# shows that it has gone, and the long one when it may only be moving too fast to read.
SHORT_ABSENCE = 0.25
LONG_ABSENCE = 1.2
# These say how far a passing hand may push a card, and how near two cards on one pile are, in symbol widths.
MAX_NUDGE = 0.4
PILE_DISTANCE = 2.5
# A region is the same if less than the first share of its cells has changed, and different from the second share on.
SAME_SHARE = 0.1
DIFFERENT_SHARE = 0.4
STILLS_KEPT = 4
MAX_TRACKS = 256


@dataclass
class _Track:
    seen: Sighting
    thumbnail: Thumbnail
    earlier: tuple[Thumbnail, ...]
    missing_since: float | None = None
    missing_for: float = 0.0

    @cached_property
    def region(self) -> Region:
        return self.thumbnail.around(self.seen.quad, 1.6)

    @cached_property
    def backgrounds(self) -> list[Thumbnail]:
        """The earlier thumbnails, except those in which the card already lay there unread."""
        return [each for each in self.earlier if self.thumbnail.changes(each, self.region).mean() >= DIFFERENT_SHARE]

    def has_moved_to(self, seen: Sighting) -> bool:
        shift = float(np.linalg.norm(self.seen.quad - seen.quad, axis=1).mean())
        return self.missing_for >= LONG_ABSENCE and shift > MAX_NUDGE * self.seen.width

    def shows_table(self, thumbnail: Thumbnail) -> bool:
        if not self.backgrounds:
            return thumbnail.shows_removal(self.thumbnail, self.region, rest_unchanged=self.missing_for < LONG_ABSENCE)
        cell_count = thumbnail.cells[self.region][..., 0].size
        return any(
            thumbnail.changes(background, self.region).mean() < SAME_SHARE
            and (self.missing_for >= LONG_ABSENCE or thumbnail.changes(background).sum() < cell_count / 2)
            for background in self.backgrounds
        )


class Presence:
    def __init__(self) -> None:
        self._tracks: dict[str, _Track] = {}
        self._stills: deque[Thumbnail] = deque(maxlen=STILLS_KEPT)

    def update(self, sightings: Sequence[Sighting], thumbnail: Thumbnail, now: float, still: bool) -> list[Sighting]:
        """Take every code that one frame shows, and return those that are new."""
        new = []
        for seen in sightings:
            track = self._tracks.pop(seen.text, None)
            if track is None or track.has_moved_to(seen):
                new.append(seen)
                self._tracks[seen.text] = _Track(seen, thumbnail, self._stills_before(seen))
            else:
                self._tracks[seen.text] = _Track(seen, thumbnail, track.earlier)
        for text in list(self._tracks)[:-MAX_TRACKS]:
            del self._tracks[text]
        for track in self._tracks.values():
            if track.thumbnail is not thumbnail and track.missing_since is None:
                track.missing_since = now
        self.check_missing(thumbnail, now)
        if still and (not self._stills or thumbnail.changes(self._stills[-1]).any()):
            self._stills.append(thumbnail)
        return new

    def check_missing(self, thumbnail: Thumbnail, now: float) -> None:
        """Update how long each missing code has been gone, and forget those that have left."""
        for text, track in list(self._tracks.items()):
            if track.missing_since is None or thumbnail.cells.shape != track.thumbnail.cells.shape:
                continue
            changed = thumbnail.changes(track.thumbnail, track.region).mean()
            if changed < SAME_SHARE:  # The card is still visible, though it was not read.
                track.missing_since = now
            track.missing_for = now - track.missing_since
            if track.missing_for >= SHORT_ABSENCE and changed >= DIFFERENT_SHARE and track.shows_table(thumbnail):
                del self._tracks[text]

    def _stills_before(self, seen: Sighting) -> tuple[Thumbnail, ...]:
        """Return the recent still thumbnails. For a card on a pile, add those from before the pile began."""
        for below in self._tracks.values():
            if np.linalg.norm(below.seen.centre - seen.centre) < PILE_DISTANCE * seen.width:
                return (*below.earlier[:STILLS_KEPT], *self._stills)
        return tuple(self._stills)
