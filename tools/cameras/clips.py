"""Frames of a table on which cards and a hand come and go, with sensor noise."""

import cv2
import numpy as np

from tools.cameras import scenes

FPS = 30
SKIN = (125, 150, 200)


class Clip:
    """Each method yields frames. Cards are given as {id: (x, y)}, and later ones lie on top.

    `faces` has the pictures of any cards that bear no label.
    """

    def __init__(self, seed=0, scale=3.5, fps=FPS, faces=()):
        self._rng = np.random.default_rng(seed)
        self._table = scenes.table(self._rng)
        self._noise = [self._rng.integers(0, 7, self._table.shape, np.uint8) for _ in range(5)]
        self._faces = dict(faces)
        self._scale = scale
        self._count = 0
        self.fps = fps

    def draw(self, cards, hand=None):
        image = self._table.copy()
        for card, centre in cards.items():
            if card not in self._faces:
                self._faces[card] = scenes.card_face(self._rng, dict(scenes.deck())[card])
            scenes.paste(image, self._faces[card], scenes.pose(self._scale, centre))
        return self._with_hand(image, hand)

    def hold(self, cards, seconds, hand=None, blur=0.7, light=1.0):
        image = cv2.convertScaleAbs(cv2.GaussianBlur(self.draw(cards, hand), (0, 0), blur), alpha=light)
        for _ in range(round(seconds * self.fps)):
            yield self._add_noise(image)

    def slide(self, card, start, end, seconds, others=None):
        """Move a card, with a motion blur of half the distance that it covers in a frame."""
        steps = round(seconds * self.fps)
        smear = np.maximum(np.abs(np.subtract(end, start)) // (2 * steps), 1)
        lying = self.draw(others or {})
        for centre in np.linspace(start, end, steps):
            image = self.draw({**(others or {}), card: centre})
            moving = cv2.dilate(cv2.absdiff(image, lying)[..., 1], np.ones(smear[::-1], np.uint8))
            yield self._add_noise(cv2.copyTo(cv2.blur(image, smear.tolist()), moving, image))

    def sweep(self, cards, start, end, seconds):
        """Pass a hand over the cards."""
        image = self.draw(cards)
        for hand in np.linspace(start, end, round(seconds * self.fps)):
            yield self._add_noise(self._with_hand(image.copy(), hand))

    def _with_hand(self, image, hand):
        if hand is not None:
            x, y = (round(value) for value in hand)
            cv2.line(image, (x, y), (x + 100, y + 900), SKIN, 200)
            cv2.ellipse(image, (x, y), (170, 220), 0, 0, 360, SKIN, -1)
        return image

    def _add_noise(self, image):
        self._count += 1
        return cv2.add(image, self._noise[self._count % len(self._noise)])
