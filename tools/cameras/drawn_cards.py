"""A deck of our own design, without labels. Two cities of a color differ only in their titles, which is the hardest."""

import zlib
from functools import cache

import cv2
import numpy as np

from vision.codes import CARDS, are_copies

WIDTH, HEIGHT = 378, 528
COLORS = {
    "blue": (170, 90, 30),
    "yellow": (30, 170, 215),
    "black": (55, 55, 55),
    "red": (45, 45, 190),
    "": (70, 120, 60),
}
_BY_ID = {card.id: card for card in CARDS}


def _random(name):
    return np.random.default_rng(zlib.crc32(name.encode()))


def _scatter(image, name, box, ink, count):
    """Draw a design of islands, rings and dashes that depends only on `name`."""
    rng, (left, top, right, bottom) = _random(name), box
    for number in range(count):
        centre = rng.integers((left, top), (right, bottom))
        color = (np.array(ink) * rng.uniform(0.5, 1.3)).clip(0, 255).tolist()
        if number % 3 == 0:
            cv2.fillPoly(image, [np.int32(centre + rng.integers(-26, 26, (5, 2)))], color, cv2.LINE_AA)
        elif number % 3 == 1:
            cv2.circle(image, centre.tolist(), int(rng.integers(5, 16)), color, 4, cv2.LINE_AA)
        else:
            cv2.line(image, centre.tolist(), (centre + rng.integers(-24, 24, 2)).tolist(), color, 5, cv2.LINE_AA)


def _write(image, text, x, y, room, ink, size=1.25):
    text = text.upper().encode("ascii", "replace").decode()
    size *= min(1, room / cv2.getTextSize(text, cv2.FONT_HERSHEY_DUPLEX, size, 2)[0][0])
    cv2.putText(image, text, (x, y), cv2.FONT_HERSHEY_DUPLEX, size, ink, 2, cv2.LINE_AA)


@cache
def face(card_id):
    """Return a card's picture, at 6 pixels a millimetre."""
    card, deck = _BY_ID[card_id], card_id.split("-")[0]
    color, name = COLORS[card.color], card.name
    if are_copies(card_id, "player-epidemic-1") or are_copies(card_id, "infection-mutation-1"):
        name = name.split()[0]
    design = deck if card.color else f"{deck} {name}"
    if deck == "infection":
        image = np.full((WIDTH, HEIGHT, 3), (60, 75, 35), np.uint8)
        _scatter(image, design, (50, 50, 480, 230), (150, 190, 120), 54)
        cv2.rectangle(image, (24, 272), (504, 350), (215, 220, 220), -1)
        cv2.circle(image, (66, 311), 26, color, -1, cv2.LINE_AA)
        _write(image, name, 108, 325, 380, (30, 30, 30))
        return np.rot90(image).copy()
    image = np.full((HEIGHT, WIDTH, 3), (205, 222, 228), np.uint8)
    _scatter(image, design, (50, 150, 330, 420), (120, 110, 90), 54)
    cv2.rectangle(image, (0, 24), (WIDTH, 104), color, -1)
    cv2.rectangle(image, (0, 464), (WIDTH, 500), color, -1)
    _write(image, name, 34, 78, 310, (20, 20, 20) if card.color == "yellow" else (240, 240, 240))
    return image


@cache
def board():
    """Return a board that prints the same names as the cards do."""
    image = np.full((1400, 2000, 3), (90, 55, 20), np.uint8)
    _scatter(image, "board", (0, 0, 2000, 1400), (170, 130, 60), 700)
    rng = _random("cities")
    for card in CARDS[:48]:
        x, y = rng.integers((80, 80), (1850, 1320)).tolist()
        cv2.line(
            image, (x, y), (x + int(rng.integers(-250, 250)), y + int(rng.integers(-250, 250))), (220, 200, 150), 3
        )
        cv2.circle(image, (x, y), 20, COLORS[card.color], -1, cv2.LINE_AA)
        _write(image, card.name, x - 40, y + 48, 220, (240, 240, 240), 0.7)
    return image
