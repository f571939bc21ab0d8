"""Find the cards in a picture: by their outlines, and by their print wherever those leave something unexplained."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.learned.face import grown, pose_of, quad_of, scaling, sides
from vision.learned.outline import MIN_SIDE, Outlines
from vision.learned.recognizer import Found, Recognizer
from vision.sighting import Floats, Pixels

SEARCH_WIDTH = 640
"""A whole frame is searched at this width."""
FEATURE_ZOOM = 0.6
MIN_EDGE_PIXELS = 150
"""With fewer edges than this left unexplained, there is no further card to look for."""
CLUTTERED = 0.05
WELL_PLACED = 0.8
"""A card that correlates this well with a face lies where it was found, whichever card it is."""
CLEAR_OUTLINE = 0.7
"""An unknown card is reported only if this share of its outline shows."""

Box = tuple[slice, slice]


class Search(NamedTuple):
    cards: list[Found]
    explains_all: bool = False
    """Whether there is nothing to see but learned cards in plain view, so that no faint label need be looked for."""


class Part(NamedTuple):
    """A part of a frame, as masks of any size."""

    searched: Pixels
    changed: Pixels
    """Only this needs explaining. The rest is searched so that a card's outline is whole."""


def find_cards(recognizer: Recognizer, frame: Pixels, part: Part | None = None) -> Search:
    """Return the cards in a BGR frame, known or not."""
    return _Searcher(recognizer, frame).run(part)


class _Searcher:
    def __init__(self, recognizer: Recognizer, frame: Pixels) -> None:
        self._recognizer, self._frame = recognizer, frame
        self._zoom = min(1.0, SEARCH_WIDTH / max(frame.shape))
        self._found: list[Found] = []
        self._outlines: list[tuple[float, Floats]] = []
        self._judged: list[Floats] = []

    def run(self, part: Part | None) -> Search:
        size = round(self._frame.shape[1] * self._zoom), round(self._frame.shape[0] * self._zoom)
        if min(size) < MIN_SIDE:
            return Search([])
        small = cv2.resize(self._frame, size, interpolation=cv2.INTER_AREA)
        to_frame = scaling(1 / self._zoom)
        if part:
            masks = [cv2.resize(mask, size, interpolation=cv2.INTER_NEAREST) for mask in part]
            box, shift = _box_of(masks[0])
            small, part, to_frame = small[box], Part(*(mask[box] for mask in masks)), to_frame @ shift
            if min(small.shape[:2]) < MIN_SIDE:
                return Search([])
        outlines = Outlines(small, part.searched if part else None)
        edges = outlines.strong_edges & part.changed if part else outlines.strong_edges
        # On the board, the faint edges would add nothing but more of the board.
        is_cluttered = not part and np.count_nonzero(edges) > CLUTTERED * edges.size
        for faint in (False,) if is_cluttered else (False, True):
            for quad, support in outlines.quads(faint=faint):
                pose = to_frame @ pose_of(quad)
                if support >= CLEAR_OUTLINE:
                    self._outlines.append((support**4 * cv2.contourArea(quad), quad_of(pose)))
                if not self._try(pose) and support >= CLEAR_OUTLINE:
                    self._found.append(Found(pose))
            busy = self._unexplained(edges.copy(), np.linalg.inv(to_frame))
            if busy is None and self._found and all(each.card for each in self._found):
                break
        if self._recognizer.faces and busy is not None:
            box, shift = _box_of(busy)
            gray = cv2.cvtColor(small[box], cv2.COLOR_BGR2GRAY)
            for pose in self._recognizer.index.poses(gray, busy[box], FEATURE_ZOOM):
                self._try(to_frame @ shift @ pose)
        cards = [replace(card, outline=self._outline_of(card)) for card in _one_in_each_place(self._found)]
        return Search(cards, busy is None and bool(cards) and all(each.card and not each.hidden for each in cards))

    def _outline_of(self, card: Found) -> Floats | None:
        near = 0.12 * sides(card.quad).max()
        best_first = (quad for _, quad in sorted(self._outlines, key=lambda outline: -outline[0]))
        return next((quad for quad in best_first if np.linalg.norm(quad.mean(axis=0) - card.centre) < near), None)

    def _try(self, pose: Floats) -> bool:
        """Judge what lies at a rough pose. Return False if that is like no learned card."""
        centre = quad_of(pose).mean(axis=0)
        if any((card.card or card.likeness > WELL_PLACED) and card.holds(centre) for card in self._found):
            return True
        if (located := self._recognizer.locate(self._frame, pose)) is None:
            return False
        quad = quad_of(located)
        if any(np.abs(quad - other).max() < 0.02 * sides(quad).max() for other in self._judged):
            return False
        self._judged.append(quad)
        if card := self._recognizer.identify(self._frame, located):
            self._found.append(card)
        return bool(card)

    def _unexplained(self, edges: Pixels, to_small: Floats) -> Pixels | None:
        """Return a mask of the print that belongs to no card found so far, if there is enough of it."""
        for card in self._found:
            if card.card or card.likeness > WELL_PLACED:
                cv2.fillConvexPoly(edges, grown(quad_of(to_small @ card.pose), 1.12).astype(np.int32), (0,))
        busy = (cv2.blur(edges, (21, 21)) > 24).astype(np.uint8)
        if cv2.countNonZero(edges & busy) < MIN_EDGE_PIXELS:
            return None
        return cv2.dilate(busy, np.ones((21, 21), np.uint8))


def _box_of(mask: Pixels) -> tuple[Box, Floats]:
    """Return a mask's bounding box, and the matrix that maps the box's pixels to the mask's."""
    left, top, width, height = cv2.boundingRect(mask)
    return (slice(top, top + height), slice(left, left + width)), np.array([[1, 0, left], [0, 1, top], [0, 0, 1]])


def _one_in_each_place(found: list[Found]) -> list[Found]:
    def trust(card: Found) -> tuple[bool, bool, float, float]:
        return bool(card.card), bool(card.candidates), card.likeness, cv2.contourArea(card.quad)

    kept: list[Found] = []
    for card in sorted(found, key=trust, reverse=True):
        if not any(other.holds(card.centre) for other in kept):
            kept.append(card)
    return kept
