"""Put cards in reading order: rows from the top, each from the left, as seen by someone who faces the labels."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from vision.codes import Scan
from vision.sighting import FaceSighting, Floats, Sighting

# Lengths are in symbol widths of about 22 mm.
ROW_GAP = 1.35
MAX_ROW_SPREAD = 1.2
MAX_ROTATION = np.radians(25)


def arrange(sightings: Sequence[Sighting]) -> Scan:
    foreign = tuple(seen.text for seen in sightings if not seen.card and not isinstance(seen, FaceSighting))
    cards = [seen for seen in sightings if seen.card]
    ordered = True
    if len(cards) > 1:
        order, ordered = _reading_order(np.array([seen.quad for seen in cards]))
        cards = [cards[index] for index in order]
        # Nothing says which way up a learned card is, so its rows could as well be read from the other end.
        ordered = ordered and not any(isinstance(seen, FaceSighting) for seen in cards)
    return Scan(tuple(seen.card for seen in cards if seen.card), foreign, ordered)


def _reading_order(quads: Floats) -> tuple[Sequence[int], bool]:
    """Return the quads' indexes in reading order, and whether they lie in clear rows."""
    rights = (quads[:, 1] + quads[:, 2] - quads[:, 0] - quads[:, 3]) / 2
    downs = (quads[:, 2] + quads[:, 3] - quads[:, 0] - quads[:, 1]) / 2
    # The codes give the directions, since the camera may look at the table from any side.
    axes = np.array([rights.mean(axis=0), downs.mean(axis=0)])
    lengths = np.linalg.norm(rights, axis=1)
    aligned = bool((rights @ axes[0] > np.cos(MAX_ROTATION) * lengths * np.linalg.norm(axes[0])).all())
    if abs(np.linalg.det(axes)) < 0.2 * lengths.mean() ** 2:
        axes, aligned = np.eye(2) * lengths.mean(), False
    x, y = (quads.mean(axis=1) @ np.linalg.inv(axes)).T
    downward = np.argsort(y)
    breaks = np.flatnonzero(np.diff(y[downward]) > ROW_GAP) + 1
    rows = [row[np.argsort(x[row])] for row in np.split(downward, breaks)]
    level = all(np.ptp(y[row]) < MAX_ROW_SPREAD for row in rows)
    # A lower row that lies wholly to the left could as well be the start of one slanting row.
    stacked = all(x[lower].max() > x[upper].min() - ROW_GAP for upper, lower in pairwise(rows))
    return [int(index) for row in rows for index in row], aligned and level and stacked
