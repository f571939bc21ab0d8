"""Give a new card its code: `python -m tools.card_codes role-courier Courier brink`.

The card gets the next number, and five check characters that keep its printed pattern as far from every other card's
as the released ones are from each other. Lines are only ever added, because people have the codes on their cards.
"""

import argparse
import csv
import random
import re
import string
from pathlib import Path

import cv2
import numpy as np

from vision.codes import BOXES, CARDS, text_of
from vision.qr.patterns import MODULES, modules

ROOT = Path(__file__).resolve().parent.parent
KINDS = sorted({card.id.partition("-")[0] for card in CARDS})
CHECK_CHARACTERS = string.digits + string.ascii_uppercase
MOST_TRIES = 200_000
BLUR = 0.9
"""In modules. The reader's first, coarse comparison blurs a code by as much."""


def views(text):
    """Return a code as a camera may see it: whole, with each half covered, and blurred."""
    dark = np.array(modules(text), np.float32)
    half = MODULES // 2
    parts = (dark, dark[:half], dark[-half:], dark[:, :half], dark[:, -half:], cv2.GaussianBlur(dark, (0, 0), BLUR))
    return [part.ravel() for part in parts]


def distances(codes, code):
    """Return the squared distance to each code. Without blur, that is the number of modules that differ."""
    return ((codes - code) ** 2).sum(axis=1)


def closest_pair(codes):
    return min(distances(codes[:index], codes[index]).min() for index in range(1, len(codes)))


def find_text(number, taken):
    """Return the first text of a seeded search whose pattern is no closer to a taken one than any two of those are."""
    by_view = [np.array(codes) for codes in zip(*map(views, taken), strict=True)]
    limits = [closest_pair(codes) for codes in by_view]
    dice = random.Random(number)
    for _ in range(MOST_TRIES):
        text = f"PC{number:03}{''.join(dice.choices(CHECK_CHARACTERS, k=5))}"
        checks = zip(by_view, views(text), limits, strict=True)
        if all(distances(codes, code).min() >= limit for codes, code, limit in checks):
            return text
    raise SystemExit(f"None of {MOST_TRIES:,} codes was far enough from the others. Nothing was changed.")


def add_card(card_id, name, box, color):
    number = CARDS[-1].number + 1
    text = find_text(number, [text_of(card.id) for card in CARDS])
    bits = "".join("1" if dark else "0" for row in modules(text) for dark in row)
    with (ROOT / "vision/cards.csv").open("a", encoding="utf-8", newline="") as cards:
        csv.writer(cards, lineterminator="\n").writerow([number, card_id, name, box, color])
    with (ROOT / "vision/payloads.txt").open("a", encoding="utf-8") as payloads:
        print(text, file=payloads)
    with (ROOT / "tests/vision/patterns.txt").open("a", encoding="utf-8") as patterns:
        print(number, card_id, text, f"{int(bits, 2):0111x}", file=patterns)
    return text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("id", help=f"the card's id in the rules, after its kind: {', '.join(KINDS)}")
    parser.add_argument("name", help="the name that is printed on its label")
    parser.add_argument("box", choices=BOXES)
    parser.add_argument("--color", default="", choices=sorted({card.color for card in CARDS}), help="of a city")
    options = parser.parse_args()
    if not re.fullmatch(f"({'|'.join(KINDS)})(-[a-z0-9]+)+", options.id):
        parser.error(f"an id is written like role-courier, and starts with one of: {', '.join(KINDS)}")
    if any(card.id == options.id for card in CARDS):
        parser.error(f"{options.id} already has the code {text_of(options.id)}")
    if not options.name.strip() or not options.name.isprintable():
        parser.error("a name is one line of text")
    print(options.id, add_card(options.id, options.name, options.box, options.color))


if __name__ == "__main__":
    main()
