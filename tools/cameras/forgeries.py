"""Make codes that have the cards' format but belong to no card."""

import string

import numpy as np

from vision.codes import CARDS, card_for, text_of
from vision.qr.patterns import picture

CHARACTERS = list(string.digits + string.ascii_uppercase)


def forgeries(rng, count):
    """Return (text, image) pairs. Half differ from a card's text in one character, and the rest are random."""
    codes = {}
    while len(codes) < count:
        if rng.random() < 0.5:
            text, at = text_of(CARDS[rng.integers(len(CARDS))].id), rng.integers(10)
            text = text[:at] + rng.choice(CHARACTERS) + text[at + 1 :]
        else:
            text = f"PC{rng.integers(400):03}" + "".join(rng.choice(CHARACTERS, 5))
        if not card_for(text):
            codes[text] = np.asarray(picture(text, 1))
    return list(codes.items())
