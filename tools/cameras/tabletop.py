"""Plain frames of cards on a table, with labels or without, quick enough to film whole scenes of a game."""

from functools import cache, partial

import cv2
import numpy as np

from tools.cameras import drawn_cards
from vision.codes import text_of
from vision.learned.recognizer import Recognizer
from vision.learned.teaching import lesson_from_picture
from vision.qr.patterns import picture
from vision.watcher import Watcher

WIDTH, HEIGHT, FPS = 960, 540, 15
MIDDLE = 380, 130
_CARD_WIDTH, _CARD_HEIGHT, _MARGIN = 189, 264, 300


@cache
def _face(card):
    face = np.full((_CARD_HEIGHT, _CARD_WIDTH, 3), 215, np.uint8)
    code = cv2.resize(np.asarray(picture(text_of(card)).convert("L")), (90, 90), interpolation=cv2.INTER_AREA)
    face[10:100, 6:96] = 30 + 0.8 * code[..., None]
    return face


@cache
def unlabelled(card):
    return cv2.resize(drawn_cards.face(card), (_CARD_WIDTH, _CARD_HEIGHT), interpolation=cv2.INTER_AREA)


@cache
def _lesson(card):
    return lesson_from_picture(Recognizer({}), frame([(card, *MIDDLE)], unlabelled))


def teach(store, cards):
    for card in cards:
        _lesson(card).teach(store, card)


@cache
def _table():
    return np.full((HEIGHT + 2 * _MARGIN, WIDTH + 2 * _MARGIN, 3), (60, 95, 130), np.uint8)


def frame(cards, face=_face):
    """Cards are (id, left, top), and later ones lie on top."""
    table = _table().copy()
    for card, x, y in cards:
        if -_CARD_WIDTH < x < WIDTH and -_CARD_HEIGHT < y < HEIGHT:
            left, top = int(x) + _MARGIN, int(y) + _MARGIN
            table[top : top + _CARD_HEIGHT, left : left + _CARD_WIDTH] = face(card)
    return np.ascontiguousarray(table[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN])


def fan(cards, left, top=150):
    return [(card, left + 100 * number, top) for number, card in enumerate(cards)]


class Tabletop:
    """A camera over a table. Its frames go through the real watcher to the app."""

    def __init__(self, finger, at_the_start=(), face=_face):
        self.finger, self._watcher, self._frames, self.face = finger, Watcher(finger.hub.learned), 0, face
        self.film(0.4, at_the_start)

    def film(self, seconds, cards=()):
        """`cards` lie still, or are a function from 0..1 to the cards."""
        count = round(seconds * FPS)
        still = None if callable(cards) else frame(cards, self.face)
        for index in range(count):
            self._frames += 1
            self.finger.now += 1 / FPS
            shown = frame(cards(index / count), self.face) if still is None else still
            if view := self._watcher.see(shown, self._frames / FPS):
                self.finger.hub.post(partial(self.finger.hub.on_cards, view))
                self.finger.settle()
        return self

    def spread(self, cards):
        """Place cards in the middle so that all can be read: labels in a fan, and other cards side by side."""
        if self.face is _face:
            return fan(cards, MIDDLE[0] - 50 * len(cards))
        left = (WIDTH - 200 * min(len(cards), 4)) // 2
        top = MIDDLE[1] if len(cards) <= 4 else 3
        return [(card, left + 200 * (n % 4), top + 270 * (n // 4)) for n, card in enumerate(cards)]

    def put_down(self, seconds, *cards):
        """Lay cards in the middle for a while, and take them away."""
        return self.film(seconds, self.spread(cards)).film(0.6)
