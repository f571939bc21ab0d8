"""Rank all the learned faces by their likeness to a picture. This is quick, and too rough to decide anything."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.learned.face import balanced, pattern, without_lines
from vision.sighting import Floats, Pixels

# No two cards are cut alike, so each block of a face may lie a little to one side. Lengths are in a face's pixels.
BLOCKS = 5, 3
BLOCK = 11, 13
"""A block has so many samples down and across."""
SAMPLE = 3
SHIFT, SHIFTS = 2, 5


class Summary(NamedTuple):
    glance: Floats
    """A very small pattern, which is enough to tell the kind of card and which way up it is."""
    blocks: Floats
    """A pattern in which titles can just be told apart."""


def _unit(image: Floats) -> Floats:
    return np.asarray(image.ravel() / (np.linalg.norm(image) + 1e-9))


def _glance(face: Pixels) -> Floats:
    return pattern(balanced(cv2.resize(face, (21, 29), interpolation=cv2.INTER_AREA))[1:-1, 1:-1], 7)


def _shifted_blocks(face: Pixels) -> Floats:
    """Return each block at each shift, as an array of blocks, shifts and samples."""
    fine = pattern(without_lines(balanced(cv2.GaussianBlur(face, (5, 5), 1.1)), 21), 11)
    height, width = (SAMPLE * (count * side - 1) + 1 for count, side in zip(BLOCKS, BLOCK, strict=True))
    windows = sliding_window_view(fine[2:, 1:], (height, width), axis=(0, 1))
    samples = windows[: SHIFT * SHIFTS : SHIFT, : SHIFT * SHIFTS : SHIFT, :, ::SAMPLE, ::SAMPLE]
    split = samples.reshape(SHIFTS, SHIFTS, 3, BLOCKS[0], BLOCK[0], BLOCKS[1], BLOCK[1])
    blocks = split.transpose(3, 5, 0, 1, 2, 4, 6).reshape(BLOCKS[0] * BLOCKS[1], SHIFTS**2, -1)
    return np.asarray(blocks / np.sqrt(np.einsum("bsd,bsd->bs", blocks, blocks) + 20)[..., None])


def summarize(face: Pixels) -> Summary:
    return Summary(_unit(_glance(face)).astype(np.float16), _shifted_blocks(face)[:, SHIFTS**2 // 2].astype(np.float16))


class Ranking:
    def __init__(self, summaries: list[Summary]) -> None:
        self._glances = np.stack([each.glance for each in summaries], dtype=np.float32)
        self._blocks = np.stack([each.blocks for each in summaries], axis=1, dtype=np.float32)

    def glance(self, seen: Pixels) -> tuple[int, bool, float]:
        """Return the face that a roughly cut picture is most like, whether it is upside down, and their correlation."""
        glance = _glance(seen)
        scores = self._glances @ np.column_stack([_unit(glance), _unit(glance[::-1, ::-1])])
        best, turned = np.unravel_index(scores.argmax(), scores.shape)
        return int(best), bool(turned), float(scores.max())

    def misfits(self, seen: Pixels) -> Floats:
        """Return how badly each face fits, from 0 to about 1. A block that another face fits far better counts most."""
        scores = (self._blocks @ _shifted_blocks(seen).transpose(0, 2, 1)).max(axis=2)
        return np.asarray(np.sqrt(((scores.max(axis=1, keepdims=True) - scores) ** 2).mean(axis=0)))
