"""Follow the cards without labels in a stream of frames. A card is looked at again only when its place changes."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import cv2
import numpy as np

from vision.codes import are_copies, copies_of, text_of
from vision.learned.alignment import align, coarse_pattern
from vision.learned.comparison import Comparison
from vision.learned.deck import Deck
from vision.learned.face import cut_out, decoded, encoded, pose_of
from vision.learned.lesson import Flaw, Lesson
from vision.learned.pile import top_card
from vision.learned.recognizer import DOUBTFUL_CLASH, MIN_LIKENESS, Found, Recognizer
from vision.learned.search import Part, Search, find_cards
from vision.learned.stills import beside_labels
from vision.learned.store import Store
from vision.learned.teaching import exact_outline, lesson_for
from vision.presence import SAME_SHARE, STILLS_KEPT
from vision.sighting import FaceSighting, Floats, Pixels, Sighting
from vision.thumbnail import NOISE_CELLS, Thumbnail, snapshot

PADDING = 3
"""So many cells are searched around a change."""
BACKGROUND_AFTER = 3.0
"""What has looked the same for so many seconds, with no card found in it, is a part of the table."""
CROWDED_SHARE = 0.1
TREMBLE_SHARE = 0.45
"""A card in a steady hand changes less than this share of its cells."""
CARD_AREA = 17
"""A card and its shadow cover at most so many times the area of its code."""
UNKNOWN_KEPT = 12
MOST_COMPARED = 2
SNAPSHOTS_KEPT = 3
SIZE_TOLERANCE = 0.93
"""A card on a pile covers at least this share of the area of the one below."""

_numbers = count(1)


@dataclass(eq=False)
class _Card:
    """One physical card, as it was last seen."""

    text: str
    name: str | None
    """What it was last read as, even if it cannot be read now."""
    found: Found
    picture: bytes
    lesson: Lesson
    thumbnail: Thumbnail
    before: Thumbnail | None
    """The table as it last lay still without this card, or with nothing new beside it."""

    def changes(self, thumbnail: Thumbnail) -> Pixels:
        return thumbnail.changes(self.thumbnail, thumbnail.around(self.found.quad, 1))

    def has_changed(self, thumbnail: Thumbnail) -> bool:
        return thumbnail is not self.thumbnail and bool(self.changes(thumbnail).sum() > NOISE_CELLS)

    def sighting(self, crowded: bool) -> FaceSighting:
        found = self.found
        return FaceSighting(self.text, found.middle, found.quad, found.card, found.candidates, self.lesson, crowded)


@dataclass
class _Searched:
    thumbnail: Thumbnail
    at: float
    cards: list[Found]


class Follower:
    def __init__(self, store: Store) -> None:
        self._deck = Deck(store)
        self._cards: dict[str, _Card] = {}
        """The cards that have been seen, the latest last."""
        self._lying: list[_Card] = []
        self._searches: deque[_Searched] = deque(maxlen=2 * STILLS_KEPT)
        self._retry: list[Floats] = []
        self._still: Thumbnail | None = None
        self._in_still: list[_Card] = []
        self._snapshots: deque[Pixels] = deque(maxlen=SNAPSHOTS_KEPT)
        """The table as it has lain still, the latest first."""

    def begin(self, background: tuple[Thumbnail, Pixels] | None) -> None:
        """Start on a new stream. Whatever `background` shows is not searched."""
        self._lying, self._retry, self._still, self._in_still = [], [], None, []
        self._searches.clear()
        self._snapshots.clear()
        if background:
            self._still = background[0]
            self._snapshots.append(background[1])
            self._searches.append(_Searched(self._still, -BACKGROUND_AFTER, []))

    def in_view(self, thumbnail: Thumbnail, codes: Sequence[Sighting]) -> list[Sighting]:
        """Return the codes together with the cards that still lie where they were last found."""
        lying = [card for card in self._lying if not card.has_changed(thumbnail)]
        return beside_labels(codes, [card.sighting(_is_crowded(card, lying, thumbnail)) for card in lying])

    def note_still(self, frame: Pixels, thumbnail: Thumbnail) -> None:
        """Call this once nothing has moved for longer than a hand pauses."""
        if not self._still or thumbnail.changes(self._still).sum() > NOISE_CELLS or not self._snapshots:
            self._snapshots.appendleft(snapshot(frame))
        self._still, self._in_still = thumbnail, self._lying[:]
        for card in self._lying:
            if not _is_crowded(card, self._lying, thumbnail):
                card.before = thumbnail

    def track(self, frame: Pixels, thumbnail: Thumbnail) -> None:
        """Read again the learned cards that have moved a little, as they do in a steady hand."""
        recognizer = self._deck.recognizer()
        for card in self._lying:
            if card.found.card and card.has_changed(thumbnail) and card.changes(thumbnail).mean() < TREMBLE_SHARE:
                pose = recognizer.locate(frame, card.found.pose)
                found = None if pose is None else recognizer.identify(frame, pose)
                if found and found.card == card.name:
                    card.found, card.thumbnail = found, thumbnail

    def search(self, frame: Pixels, thumbnail: Thumbnail, codes: Sequence[Sighting], now: float) -> bool:
        """Search what has changed, unless `codes` explain it. Return True if it shows only table and learned cards."""
        recognizer = self._deck.recognizer()
        retry, self._retry = self._retry, []
        # A hand may have passed over a card, and left it as it was.
        uncovered = [card for card in self._in_still if card not in self._lying and self._cards.get(card.text) is card]
        self._lying += (card for card in uncovered if not card.has_changed(thumbnail))
        stale = [card for card in self._lying if card.has_changed(thumbnail) or _is_outdated(card, recognizer)]
        doubtful = [card for card in self._lying if any(card.found.holds(quad.mean(axis=0)) for quad in retry)]
        self._lying = [card for card in self._lying if card not in (*stale, *doubtful)]
        patches = list(self._changed_patches(thumbnail, [card.found.quad for card in (*stale, *doubtful)]))
        if not patches:
            return False
        unlabelled = [patch for patch in patches if not _is_labelled(patch, thumbnail, codes)]
        new = [patch for patch in unlabelled if not self._is_bare_again(patch, thumbnail)]
        search = Search([], explains_all=True)
        if new:
            changed, free = np.max(new, axis=0), 1 - _cells_of([card.found for card in self._lying], thumbnail)
            changed &= free
            search = find_cards(recognizer, frame, Part(255 * free * _spread(changed, PADDING), 255 * changed))
        for found in search.cards:
            if any(card.found.holds(found.centre) for card in self._lying):
                continue
            if found.card or found.candidates or not self._is_background(found, thumbnail, now):
                self._note(recognizer, frame, thumbnail, found)
            # Sensor noise may have spoilt this frame and not the next.
            if found.candidates and not retry:
                self._retry.append(found.quad)
        self._searches.append(_Searched(thumbnail, now, [card.found for card in self._lying]))
        return search.explains_all and len(unlabelled) == len(patches)

    def _changed_patches(self, thumbnail: Thumbnail, quads: list[Floats]) -> Iterator[Pixels]:
        """Yield a mask of cells for each group of changes since the last search, and for the places in `quads`."""
        changes = np.ones(thumbnail.cells.shape[:2], np.uint8)
        if self._searches:
            changes &= thumbnail.changes(self._searches[-1].thumbnail)
        if changes.sum() <= NOISE_CELLS:
            changes[:] = 0
        for quad in quads:
            cv2.fillConvexPoly(changes, (quad * thumbnail.scale).astype(np.int32), (1,))
        count, groups = cv2.connectedComponents(_spread(changes, PADDING))
        for group in range(1, count):
            patch = np.zeros_like(changes)
            cv2.fillConvexPoly(patch, cv2.convexHull(cv2.findNonZero(changes * (groups == group))), (1,))
            yield patch

    def _is_bare_again(self, patch: Pixels, thumbnail: Thumbnail) -> bool:
        """Whether a patch looks as it did in an earlier search that found nothing there."""
        return any(
            not (_cells_of(earlier.cards, thumbnail) & patch).any()
            and (thumbnail.changes(earlier.thumbnail) & patch).sum() <= NOISE_CELLS
            for earlier in reversed(self._searches)
        )

    def _is_background(self, found: Found, thumbnail: Thumbnail, now: float) -> bool:
        """The board prints places for cards, which have a card's outline too."""
        region = thumbnail.around(found.quad, 1)
        return any(
            now - earlier.at >= BACKGROUND_AFTER
            and not any(card.holds(found.centre) for card in earlier.cards)
            and thumbnail.changes(earlier.thumbnail, region).mean() < SAME_SHARE
            for earlier in self._searches
        )

    def _examine(self, recognizer: Recognizer, frame: Pixels, found: Found) -> tuple[Found, Lesson]:
        """Prepare a card for learning. If it was not read, what was found may be a whole pile."""
        if found.card or found.outline is None:
            return found, lesson_for(frame, found, None)
        outline, small = exact_outline(frame, found.outline), snapshot(frame)
        zoom = small.shape[1] / frame.shape[1]
        below = [
            card.found.quad * zoom for card in self._in_still if card.found.holds(found.centre) and not card.lesson.flaw
        ]
        least_area = SIZE_TOLERANCE * min(map(cv2.contourArea, below), default=0)
        whole = outline * zoom
        top = top_card(small, self._snapshots, whole, least_area)
        if top is None:
            return found, Lesson(flaw=Flaw.PILE)
        if top is whole:
            return found, lesson_for(frame, found, outline)
        corners = top / zoom
        pose = recognizer.locate(frame, pose_of(corners))
        found = (None if pose is None else recognizer.identify(frame, pose)) or Found(pose_of(corners))
        return found, lesson_for(frame, found, corners, on_pile=True)

    def _note(self, recognizer: Recognizer, frame: Pixels, thumbnail: Thumbnail, found: Found) -> None:
        found, lesson = self._examine(recognizer, frame, found)
        earlier = self._same_name(found) or self._same_look(recognizer, frame, found)
        if earlier and earlier in self._lying:
            return
        if earlier:
            text = self._cards.pop(earlier.text).text
        elif found.card and len(copies_of(found.card)) == 1 and text_of(found.card) not in self._cards:
            # A learned card may have got a label since, and stays one card whichever of the two is read.
            text = text_of(found.card)
        else:
            text = f"card {next(_numbers)}"
        if earlier and not found.card:
            found = found.turned_like(earlier.found)
        name = found.card or (earlier.name if earlier else None)
        before = earlier.before if earlier and earlier in self._in_still else self._still
        self._cards[text] = _Card(text, name, found, encoded(cut_out(frame, found.pose)), lesson, thumbnail, before)
        self._lying.append(self._cards[text])
        for card in [card for card in self._cards.values() if not card.name][:-UNKNOWN_KEPT]:
            del self._cards[card.text]

    def _same_name(self, found: Found) -> _Card | None:
        """Of cards that look alike, such as the epidemics, it is the one that was last seen nearest to this place."""
        if not found.card:
            return None
        alike = [card for card in self._cards.values() if card.name and are_copies(card.name, found.card)]
        if len(copies_of(found.card)) > 1:
            alike = [card for card in alike if card not in self._lying]
        return min(alike, key=lambda card: float(np.linalg.norm(card.found.centre - found.centre)), default=None)

    def _same_look(self, recognizer: Recognizer, frame: Pixels, found: Found) -> _Card | None:
        """A card stays the same when it is learned or forgotten, or when a finger leaves it in doubt."""
        here = [card for card in reversed(self._cards.values()) if card.found.holds(found.centre)]
        if found.card:
            here = [card for card in here if card.name not in recognizer.faces]
        return next((card for card in here[:MOST_COMPARED] if _shows(frame, found.turned_like(card.found), card)), None)


def _cells_of(cards: Sequence[Found], thumbnail: Thumbnail) -> Pixels:
    mask = np.zeros(thumbnail.cells.shape[:2], np.uint8)
    for card in cards:
        cv2.fillConvexPoly(mask, (card.quad * thumbnail.scale).astype(np.int32), (1,))
    return mask


def _spread(mask: Pixels, cells: int) -> Pixels:
    return cv2.dilate(mask, np.ones((2 * cells + 1, 2 * cells + 1), np.uint8))


def _is_labelled(patch: Pixels, thumbnail: Thumbnail, codes: Sequence[Sighting]) -> bool:
    """Whether the cards whose labels lie in a patch are enough to fill it."""
    inside = [code for code in codes if code.card and patch[thumbnail.around(code.quad, 1)].any()]
    return bool(patch.sum() <= sum(CARD_AREA * (code.width * thumbnail.scale) ** 2 for code in inside))


def _is_crowded(card: _Card, lying: list[_Card], thumbnail: Thumbnail) -> bool:
    """Whether something came or went right beside the card. Of a fanned hand, only the top card can be read."""
    if not (card.before and card.found.card):
        return False
    own, known = (_cells_of([each.found for each in cards if each.found.card], thumbnail) for cards in ([card], lying))
    ring = _spread(own, 3) > _spread(own, 1)
    changes = thumbnail.changes(card.before) & ring & (_spread(known, 1) == 0)
    return bool(changes.sum() > CROWDED_SHARE * ring.sum())


def _is_outdated(card: _Card, recognizer: Recognizer) -> bool:
    return bool(card.found.card) and card.found.card not in recognizer.faces


def _shows(frame: Pixels, found: Found, card: _Card) -> bool:
    face = decoded(card.picture)
    assert face is not None
    if not (aligned := align(frame, found.pose, coarse_pattern(face))):
        return False
    seen = cut_out(frame, aligned[0])
    # A finger may be on either of the two.
    comparisons = (Comparison(*pair) for pair in ((seen, face), (face, seen)))
    return any(each.likeness > MIN_LIKENESS and each.clash < DOUBTFUL_CLASH for each in comparisons)
