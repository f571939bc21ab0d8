"""Identify the card at a position in the picture, by comparing it with every card's code."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.codes import CARDS, text_of
from vision.qr.align import Template
from vision.qr.patch import MARGIN, SAMPLES_PER_MODULE, Pyramid, normalize_contrast, quad_of, warp_of
from vision.qr.patterns import MODULES, modules
from vision.sighting import Floats, Sighting

# A match must meet both limits. The score is in standard deviations of what an unrelated code would score, however
# blurred or covered, and is about 13 for a perfect match. The mismatch is the share of the signal against the card.
MIN_SCORE = 8.0
MAX_MISMATCH = 0.07

# These limits only save time, by dropping a hopeless guess at an early stage.
MIN_CORRELATION_ROUGH = 0.5
MIN_CORRELATION_COARSE = 0.62
MIN_CORRELATION_FINE = 0.52
MIN_EARLY_SCORE = 4.0


class Matcher:
    def __init__(self) -> None:
        self._texts = [text_of(card.id) for card in CARDS]
        light = 1 - np.array([modules(text) for text in self._texts], np.float32)
        padded = np.pad(light.astype(np.uint8), ((0, 0), (MARGIN, MARGIN), (MARGIN, MARGIN)), constant_values=1)
        patches = 200 * padded.repeat(SAMPLES_PER_MODULE, axis=1).repeat(SAMPLES_PER_MODULE, axis=2)
        self._coarse = Template(patches, blur=0.9, damping=0.03)
        self._fine = Template(patches, blur=0.45, damping=0.01)
        self._exact = lru_cache(32)(lambda index: Template(patches[index : index + 1], blur=0.45, damping=0.003))
        self._signs = light.reshape(len(light), -1) * 2 - 1
        self._mean_signs = self._signs.mean(axis=0)
        # Only modules that tell cards apart count, so that merely being a QR code scores nothing.
        self._distinguishing = self._signs.std(axis=0) > 0
        self._deviations = (self._signs - self._mean_signs)[:, self._distinguishing]
        self._visible_masks = _visible_masks()[:, self._distinguishing]

    def orient(self, pyramid: Pyramid, quad: Floats) -> list[tuple[float, Floats]]:
        """Return (correlation, quad) for each corner that may be a code's top left, with the quad started there."""
        correlations = self._coarse.correlations(pyramid.sample(warp_of(quad))).tolist()
        threshold = max(max(correlations) - 0.08, MIN_CORRELATION_ROUGH)
        return [(value, np.roll(quad, -turn, axis=0)) for turn, value in enumerate(correlations) if value > threshold]

    def identify(self, pyramid: Pyramid, quad: Floats) -> Sighting | None:
        warp, correlation = self._coarse.align(pyramid, warp_of(quad), steps=5)
        if correlation < MIN_CORRELATION_COARSE:
            return None
        warp, correlation = self._fine.align(pyramid, warp, steps=5)
        if correlation < MIN_CORRELATION_FINE:
            return None
        soft = self._soft_modules(pyramid, warp, self._mean_signs)
        scores = self._deviations @ soft / (np.linalg.norm(soft) + 1e-6)
        best = int(scores.argmax())
        if scores[best] < MIN_EARLY_SCORE:
            return None
        warp = self._exact(best).align_visible(pyramid, warp, steps=7)
        if self._is_match(self._soft_modules(pyramid, warp, self._signs[best]), best):
            return Sighting(self._texts[best], quad_of(warp))
        return None

    def _soft_modules(self, pyramid: Pyramid, warp: Floats, expected: Floats) -> Floats:
        """Read each distinguishing module from -1 (dark) to 1, through the small filter that best undoes the blur."""
        patch = normalize_contrast(pyramid.sample(warp))
        border = (MARGIN - 1) * SAMPLES_PER_MODULE
        windows = sliding_window_view(
            patch[border:-border, border:-border], (3 * SAMPLES_PER_MODULE, 3 * SAMPLES_PER_MODULE)
        )
        taps = windows[::SAMPLES_PER_MODULE, ::SAMPLES_PER_MODULE].reshape(MODULES * MODULES, -1)
        # A symmetric filter has half as many weights, so it overfits the expected code less.
        taps = (taps + taps[:, ::-1])[:, : taps.shape[1] // 2]
        weights = np.linalg.solve(taps.T @ taps + 8 * np.eye(taps.shape[1]), taps.T @ expected)
        soft = (taps @ weights)[self._distinguishing]
        return np.asarray(np.tanh(soft / (soft.std() + 1e-6)))

    def _is_match(self, soft: Floats, index: int) -> bool:
        parts = self._visible_masks * soft
        energy = (parts**2).sum(axis=1) + 1e-6
        scores = parts @ self._deviations[index] / np.sqrt(energy)
        mismatch = parts**2 @ (soft * self._signs[index, self._distinguishing] < 0) / energy
        return bool(((scores > MIN_SCORE) & (mismatch < MAX_MISMATCH)).any())


def _visible_masks() -> Floats:
    """Return masks of the whole symbol, and of what is left when something covers a side or a corner."""
    y, x = np.indices((MODULES, MODULES)).reshape(2, -1)
    depths = [x * np.cos(angle) + y * np.sin(angle) for angle in np.arange(8) * np.pi / 4]
    return np.array([depth <= np.quantile(depth, share) for depth in depths for share in (1, 0.85, 0.7)])
