"""How long each card has lain still, which tells a card that was put down from one that passes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from msgspec.structs import replace

from vision.in_view import Group, InView, LyingCard
from vision.order import arrange
from vision.sighting import FaceSighting, Sighting

# In seconds.
TOGETHER = 0.35
BLINK = 0.35
"""A card that goes unread for no longer than this has still been resting."""
FOREIGN_REST = 1.0
REPORT_EVERY = 0.1
REPORT_FOR = 15.0
REPORT_UNKNOWN_FOR = 2.0

# In symbol widths of about 22 mm.
TREMBLE = 0.35
"""How far a card in a steady hand strays."""
BORDER = 0.9
CARD_RIGHT, CARD_DOWN = 1.8, 2.2
"""With its label high on the left, a card reaches at least this far from the middle of the code."""

_numbers = count(1)


@dataclass
class _Track:
    anchor: Sighting
    latest: Sighting
    showing: int
    rest: int
    since: float
    at_edge: bool
    put_down: bool
    missing_since: float | None = None
    reported: bool = False

    @property
    def is_foreign(self) -> bool:
        return not (self.latest.card or isinstance(self.latest, FaceSighting))

    def lying(self, now: float) -> LyingCard:
        seen = self.latest
        card = LyingCard(seen.card or "", self.showing, self.rest, now - self.since, self.at_edge)
        if isinstance(seen, FaceSighting):
            return replace(card, lesson=seen.lesson, candidates=seen.candidates, crowded=seen.crowded)
        return card


def _is_crowded(seen: Sighting) -> bool:
    return isinstance(seen, FaceSighting) and seen.crowded


def _is_at_edge(seen: Sighting, shape: tuple[int, ...]) -> bool:
    size, centre, margin = np.array(shape[1::-1]), seen.centre, BORDER * seen.width
    if isinstance(seen, FaceSighting):
        return bool((seen.outline < 0).any() or (seen.outline > size).any())
    right, down = seen.quad[1] - seen.quad[0], seen.quad[3] - seen.quad[0]
    points = np.array([centre - margin, centre + margin, centre + CARD_RIGHT * right, centre + CARD_DOWN * down])
    return bool((points < 0).any() or (points > size).any())


class Resting:
    def __init__(self) -> None:
        self._tracks: dict[str, _Track] = {}
        self._reported: InView = InView(0)

    def update(
        self,
        sightings: Sequence[Sighting],
        new: Collection[Sighting],
        there_from_the_start: Collection[Sighting],
        shape: tuple[int, ...],
        now: float,
    ) -> None:
        """Take all the codes that one frame of this shape shows. `new` are those that have entered the picture."""
        for seen in sightings:
            track = self._tracks.get(seen.text)
            if track is None or seen in new:
                put_down = seen in new and seen not in there_from_the_start
                track = _Track(seen, seen, next(_numbers), next(_numbers), now, _is_at_edge(seen, shape), put_down)
                self._tracks[seen.text] = track
            elif np.linalg.norm(track.anchor.quad - seen.quad, axis=1).mean() > TREMBLE * seen.width:
                track.anchor, track.rest, track.since = seen, next(_numbers), now
                track.at_edge = _is_at_edge(seen, shape)
            elif track.missing_since is not None and now - track.missing_since > BLINK:
                track.since = now
            # A countdown begins only when it can be shown.
            if seen.card != track.latest.card or (_is_crowded(track.latest) and not _is_crowded(seen)):
                track.since = now
            track.latest, track.missing_since = seen, None
        shown = {seen.text for seen in sightings}
        for text, track in list(self._tracks.items()):
            if text not in shown and track.missing_since is None:
                track.missing_since = now
            # There is no end to foreign codes and unknown cards, so one that is out of sight is forgotten in time.
            if not track.latest.card and track.missing_since is not None and now - track.missing_since > REPORT_FOR:
                del self._tracks[text]

    def report(self, now: float) -> InView | None:
        """What lies there, whenever that changes and several times a second while a card is still new."""
        lying = [track for track in self._tracks.values() if track.put_down and track.missing_since is None]
        foreign = [
            track for track in lying if track.is_foreign and not track.reported and now - track.since >= FOREIGN_REST
        ]
        cards = sorted((track for track in lying if track.latest.card), key=lambda track: track.since)
        unknown = tuple(track.lying(now) for track in lying if not (track.latest.card or track.is_foreign))
        before = *self._reported.cards, *self._reported.unknown
        same = _identities([*(track.lying(now) for track in cards), *unknown]) == _identities(before)
        recent = cards and now - cards[-1].since < REPORT_FOR
        recent = recent or any(card.seconds < REPORT_UNKNOWN_FOR for card in unknown)
        if same and not foreign and not (recent and not 0 <= now - self._reported.now < REPORT_EVERY):
            return None
        for track in foreign:
            track.reported = True
        groups: list[list[_Track]] = []
        for track in cards:
            if not groups or track.since - groups[-1][0].since > TOGETHER:
                groups.append([])
            groups[-1].append(track)
        texts = tuple(track.anchor.text for track in foreign)
        self._reported = InView(now, tuple(_group(tracks, now) for tracks in groups), texts, unknown)
        return self._reported


def _identities(cards: Sequence[LyingCard]) -> set[object]:
    return {(card.id, card.rest, card.lesson, card.crowded) for card in cards}


def _group(tracks: list[_Track], now: float) -> Group:
    by_card = {track.latest.card: track for track in tracks}
    scan = arrange([track.latest for track in tracks])
    return Group(tuple(by_card[card].lying(now) for card in scan.cards), scan.ordered)
