"""Judge whether a view of a card is good enough to learn from, and cut the card out of it."""

import cv2
import numpy as np

from vision.learned.face import HEIGHT, INNER, WIDTH, cut_out, encoded, is_cut_off, percentile, pose_of, quad_of, sides
from vision.learned.lesson import Flaw, Lesson
from vision.learned.outline import snap
from vision.learned.recognizer import Found, Recognizer
from vision.learned.search import WELL_PLACED, find_cards
from vision.sighting import Floats, Pixels

MIN_LENGTH = 160
"""A card must be so many pixels long, which it is at about half a metre from a 720p webcam."""
MIN_BRIGHTNESS = 50
MIN_CONTRAST = 14
MIN_SHARPNESS = 0.3
MAX_GLARE = 0.012
"""This share of a card may be burnt out."""


def lesson_from_picture(recognizer: Recognizer, frame: Pixels) -> Lesson:
    """Prepare the one card in a BGR picture for learning."""
    cards = find_cards(recognizer, frame).cards
    if len(cards) != 1:
        return Lesson(flaw=Flaw.SEVERAL if cards else Flaw.NO_CARD)
    outline = cards[0].outline
    return lesson_for(frame, cards[0], None if outline is None else exact_outline(frame, outline))


def exact_outline(frame: Pixels, outline: Floats) -> Floats:
    return snap(frame, snap(frame, outline))


def lesson_for(frame: Pixels, found: Found, corners: Floats | None, *, on_pile: bool = False) -> Lesson:
    """A card that was not read is cut out along `corners`, if it has any."""
    if found.card:
        pose, covered = found.pose, found.hidden
    elif corners is not None:
        # Cards of one design are kept the same way up, so that they can be compared with each other.
        pose = Found(pose_of(corners)).turned_like(found).pose
        # On a pile, the cards below would be taken for a finger. A finger would have spoilt its corners there.
        covered = not on_pile and _is_covered(frame, pose)
    else:
        return Lesson(flaw=Flaw.NO_CARD)
    face = cut_out(frame, pose)
    if flaw := _flaw(frame, pose, face) or (Flaw.COVERED if covered else None):
        return Lesson(flaw=flaw)
    resembles = found.nearest if found.likeness > WELL_PLACED else ""
    return Lesson(encoded(face), None, found.card or "", found.candidates[:1], resembles)


def _flaw(frame: Pixels, pose: Floats, face: Pixels) -> Flaw | None:
    quad, inner = quad_of(pose), face[INNER]
    if is_cut_off(quad, frame.shape):
        return Flaw.CUT_OFF
    if sides(quad).max() < MIN_LENGTH:
        return Flaw.SMALL
    if percentile(inner, 99) < MIN_BRIGHTNESS:
        return Flaw.DARK
    gray = cv2.cvtColor(inner, cv2.COLOR_BGR2GRAY)
    if _has_glare(gray):
        return Flaw.GLARE
    # At a sharp edge, the contrast across one pixel is a good share of that across four. Motion blurs one direction.
    contrasts = [[_contrast(gray, gap * down, gap * right) for gap in (1, 4)] for down, right in ((0, 1), (1, 0))]
    if max(wide for _, wide in contrasts) < MIN_CONTRAST:
        return Flaw.BLANK
    return Flaw.BLURRED if any(narrow < MIN_SHARPNESS * wide for narrow, wide in contrasts) else None


def _contrast(gray: Pixels, down: int, right: int) -> float:
    height, width = gray.shape
    return percentile(cv2.absdiff(gray[down:, right:], gray[: height - down, : width - right]), 99.5)


def _has_glare(gray: Pixels) -> bool:
    """Glare is a burnt-out spot that fades into a darker card. White print ends at a sharp edge instead."""
    burnt = cv2.morphologyEx((gray > 245).astype(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    if burnt.mean() < MAX_GLARE:
        return False
    near, around, far = (cv2.dilate(burnt, np.ones((side, side), np.uint8)) > 0 for side in (5, 9, 25))
    if far.all():
        return False
    return bool(percentile(gray[around & ~near], 25) > 215 and percentile(gray[~far], 85) < 215)


def _is_covered(frame: Pixels, pose: Floats) -> bool:
    """A finger is a stretch of the outline with one color on both sides, which is not the table's color."""

    def ring(offset: int) -> Floats:
        low, right, bottom = -offset, WIDTH + offset, HEIGHT + offset
        corners = np.array([(low, low), (right, low), (right, bottom), (low, bottom), (low, low)], np.float32)
        points = np.concatenate([np.linspace(corners[side], corners[side + 1], 30) for side in range(4)])
        at = cv2.perspectiveTransform(points[None], pose)[0]
        return np.array([cv2.getRectSubPix(frame, (3, 3), point).mean(axis=(0, 1)) for point in at.tolist()])

    inside, edge, outside = ring(-7), ring(0), ring(7)
    crossing = np.maximum(np.abs(inside - outside), np.abs(edge - outside)).max(axis=1) < 9
    strange = np.abs(outside - np.median(outside, axis=0)).max(axis=1) > 25
    finger = crossing & strange
    return bool(np.convolve(np.tile(finger, 2), np.ones(5), "valid").max() >= 5)
