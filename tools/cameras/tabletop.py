"""Plain frames of labelled cards on a table, quick enough to film whole scenes of a game."""

from functools import cache, partial

import cv2
import numpy as np

from vision.codes import text_of
from vision.patterns import picture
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
def _table():
    return np.full((HEIGHT + 2 * _MARGIN, WIDTH + 2 * _MARGIN, 3), (60, 95, 130), np.uint8)


def frame(cards):
    """Cards are (id, left, top), and later ones lie on top."""
    table = _table().copy()
    for card, x, y in cards:
        if -_CARD_WIDTH < x < WIDTH and -_CARD_HEIGHT < y < HEIGHT:
            left, top = int(x) + _MARGIN, int(y) + _MARGIN
            table[top : top + _CARD_HEIGHT, left : left + _CARD_WIDTH] = _face(card)
    return np.ascontiguousarray(table[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN])


def fan(cards, left, top=150):
    return [(card, left + 100 * number, top) for number, card in enumerate(cards)]


class Tabletop:
    """A camera over a table. Its frames go through the real watcher to the app."""

    def __init__(self, finger, at_the_start=()):
        self.finger, self._watcher, self._frames = finger, Watcher(), 0
        self.film(0.4, at_the_start)

    def film(self, seconds, cards=()):
        """`cards` lie still, or are a function from 0..1 to the cards."""
        count = round(seconds * FPS)
        still = None if callable(cards) else frame(cards)
        for index in range(count):
            self._frames += 1
            self.finger.now += 1 / FPS
            shown = frame(cards(index / count)) if still is None else still
            if view := self._watcher.see(shown, self._frames / FPS):
                self.finger.hub.post(partial(self.finger.hub.on_cards, view))
                self.finger.settle()
        return self

    def put_down(self, seconds, *cards):
        """Lay cards in the middle for a while, and take them away."""
        return self.film(seconds, fan(cards, MIDDLE[0] - 50 * len(cards))).film(0.6)
