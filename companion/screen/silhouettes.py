"""The outlines of the pawn, the station and the vial, and a soft spot of light, as masks of any size."""

from itertools import pairwise
from math import ceil, cos, hypot, pi, sin, sqrt

from companion.screen.atlas import Mask

Profile = tuple[tuple[float, float], ...]
"""The right half of a symmetric shape: for depths from 0 at its top to 1 at its foot, how far it reaches sideways."""

_HEAD = tuple((0.18 - 0.18 * cos(pi * n / 12), 0.18 * sin(pi * n / 12)) for n in range(10))
PAWN: Profile = (*_HEAD, (0.36, 0.1), (0.48, 0.17), (0.7, 0.29), (0.88, 0.35), (0.96, 0.34), (1, 0.26))
STATION: Profile = ((0, 0), (0.44, 0.55), (0.45, 0.42), (1, 0.42))
VIAL: Profile = ((0, 0.17), (0.07, 0.17), (0.08, 0.115), (0.36, 0.115), (0.88, 0.39), (0.96, 0.39), (1, 0.32))

_SAMPLES = 4
"""Each row of pixels is measured at this many heights."""
_GLOW = 32


def _reach(profile: Profile, depth: float) -> float:
    for (upper, start), (lower, end) in pairwise(profile):
        if upper <= depth <= lower:
            return start + (end - start) * (depth - upper) / (lower - upper)
    return -1


def silhouette(profile: Profile, height: int, rim: float = 0, start: float = 0) -> Mask:
    """`rim` makes the shape thicker by that many pixels all around. It is left out above the depth `start`."""
    margin = ceil(rim)
    half, rows = ceil(height * max(reach for _, reach in profile)) + margin, height + 2 * margin
    depths = (((n + 0.5) / _SAMPLES - margin) / height for n in range(rows * _SAMPLES))
    reaches = [_reach(profile, depth) * height if depth >= start else -1 for depth in depths]
    if rim:
        reaches = _thickened(reaches, rim)
    pixels = bytearray()
    for row in range(rows):
        samples = reaches[row * _SAMPLES : (row + 1) * _SAMPLES]
        solid = max(0, int(min(samples)))
        edge = range(solid, min(half, ceil(max(samples))))
        ink = (round(255 * sum(min(1, max(0, reach - x)) for reach in samples) / _SAMPLES) for x in edge)
        right = (b"\xff" * solid + bytes(ink)).ljust(half, b"\0")
        pixels += right[::-1] + right
    return Mask(2 * half, rows, bytes(pixels))


def _thickened(reaches: list[float], rim: float) -> list[float]:
    steps = int(rim * _SAMPLES)
    disc = [(step, sqrt(rim**2 - (step / _SAMPLES) ** 2)) for step in range(-steps, steps + 1)]
    padded = [-1.0] * steps + reaches + [-1.0] * steps
    return [
        max((padded[n + step] + more for step, more in disc if padded[n + step] >= 0), default=-1)
        for n in range(steps, steps + len(reaches))
    ]


def glow() -> Mask:
    """It is small, and is stretched to the size that is wanted."""
    middle = (_GLOW - 1) / 2
    shares = (max(0, 1 - hypot(x - middle, y - middle) / middle) for y in range(_GLOW) for x in range(_GLOW))
    return Mask(_GLOW, _GLOW, bytes(round(255 * share**2 * (3 - 2 * share)) for share in shares))
