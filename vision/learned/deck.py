"""Turn the stored views into a recognizer, and keep it up to date."""

from itertools import groupby

import cv2
import numpy as np

from vision.learned.alignment import align, coarse_pattern, unbend
from vision.learned.face import INNER, balanced, cut_out, decoded, encoded
from vision.learned.recognizer import Face, Recognizer
from vision.learned.store import Store, View

MIN_AGREEMENT = 0.8
"""A later view is used only if it correlates this well with the first."""


class Deck:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._views: tuple[View, ...] = ()
        self._faces: dict[tuple[View, ...], Face | None] = {}
        self._recognizer = Recognizer({})

    def recognizer(self) -> Recognizer:
        """Return a recognizer for the views that are stored now. It is the same object until they change."""
        if (views := self._store.views) != self._views:
            by_card = (tuple(group) for _, group in groupby(views, lambda view: view.card))
            self._faces = {each: self._faces.get(each) or self._merged(each) for each in by_card}
            self._recognizer = Recognizer({each[0].card: face for each, face in self._faces.items() if face})
            self._views = views
        return self._recognizer

    def _merged(self, views: tuple[View, ...]) -> Face | None:
        """Average a card's views, which evens out their noise and their lamps. A damaged file is left out."""
        files = {data: picture for view in views if (picture := decoded(data := self._store.picture(view))) is not None}
        if len(files) < 2:
            return next(map(Face, files), None)
        pictures = list(files.values())
        first, target = balanced(pictures[0]), coarse_pattern(pictures[0])
        layers = [first]
        for picture in pictures[1:]:
            if (aligned := align(picture, np.eye(3), target)) and aligned[1] > MIN_AGREEMENT:
                layers.append(unbend(balanced(cut_out(picture, aligned[0])), first))
        colors = np.mean([cv2.mean(picture[INNER])[:3] for picture in pictures], axis=0)
        return Face(encoded(cv2.convertScaleAbs(np.mean(layers, axis=0) * colors)))
