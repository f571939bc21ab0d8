"""A code, or a card without one, seen in a picture."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.codes import card_for
from vision.learned.lesson import Lesson

# OpenCV's stubs do not keep element types, so these two names say what mypy cannot.
Pixels = NDArray[Any]
Floats = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Sighting:
    """`quad` holds the symbol's four corners in pixels, clockwise from its own top left."""

    text: str
    quad: Floats

    @property
    def card(self) -> str | None:
        return card_for(self.text)

    @property
    def border(self) -> Floats:
        """What a picture of the camera's view outlines."""
        return self.quad

    @property
    def centre(self) -> Floats:
        return np.asarray(self.quad.mean(axis=0))

    @property
    def width(self) -> float:
        return float(np.linalg.norm(self.quad - np.roll(self.quad, 1, axis=0), axis=1).mean())


@dataclass(frozen=True, eq=False)
class FaceSighting(Sighting):
    """A card without a label. Its `quad` is a square of a label's size in its middle, so it is followed as labels are.

    Its `text` stays the same for as long as it is taken to be the same card.
    """

    outline: Floats
    name: str | None
    candidates: tuple[str, ...] = ()
    lesson: Lesson | None = None
    crowded: bool = False

    @property
    def card(self) -> str | None:
        return self.name

    @property
    def border(self) -> Floats:
        return self.outline
