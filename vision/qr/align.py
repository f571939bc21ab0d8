"""Refine a rough guess of a code's position, by Gauss-Newton steps towards a template."""

import numpy as np

from vision.qr.patch import GRID, SAMPLES_PER_MODULE, SIDE, Pyramid, blur_matrix, normalize_contrast
from vision.qr.patterns import MODULES
from vision.sighting import Floats

# Each term of the warp has its own damping. The curved terms have the most, since most codes are flat.
DAMPING = np.tile(np.array([1, 1, 1, 3, 10, 10], np.float32), 2)
# A real picture is never as sharp as the template, so unscaled steps would be too short.
STEP_SCALE = 1.3
CONVERGED_STEP = 0.004
_AGREEMENT_BLUR = blur_matrix(2.2)


class Template:
    """The mean of the given patches at one blur. Pixels in which the patches differ get a low weight."""

    def __init__(self, patches: Floats, blur: float, damping: float) -> None:
        self._blur = blur_matrix(blur)
        views = np.array([self._prepare(patch) for patch in patches])
        self._mean = views.mean(axis=0)
        self._weight = 0.15 / (views.var(axis=0) + 0.15)
        self._energy = float(self._weight @ self._mean**2)
        self._weights = _rotations(self._weight)
        self._kernels = _rotations(self._weight * self._mean)
        down, across = np.gradient(self._mean.reshape(SIDE, SIDE) * (MODULES * SAMPLES_PER_MODULE / 2))
        self._jacobian = np.hstack([across.reshape(-1, 1) * GRID, down.reshape(-1, 1) * GRID])
        weighted = self._jacobian.T * self._weight
        hessian = weighted @ self._jacobian
        self._damping = np.diag(DAMPING * damping * hessian[0, 0])
        self._solve = np.linalg.inv(hessian + self._damping) @ weighted

    def correlations(self, patch: Floats) -> Floats:
        """Return the correlations for the patch as it is, and for its quad started at each of the other corners."""
        pixels = self._prepare(patch)
        return np.asarray(self._kernels @ pixels / np.sqrt(self._energy * (self._weights @ (pixels * pixels)) + 1e-6))

    def align(self, pyramid: Pyramid, warp: Floats, steps: int) -> tuple[Floats, float]:
        """Return the refined warp, and the correlation before the last step."""
        for _ in range(steps):
            pixels = self._prepare(pyramid.sample(warp))
            overlap = float(self._kernels[0] @ pixels)
            step = self._solve @ (self._mean - pixels / max(overlap / self._energy, 0.4))
            warp = _apply_step(warp, step)
            if np.abs(step).max() < CONVERGED_STEP:
                break
        return warp, overlap / float(self._energy * (self._weight @ (pixels * pixels)) + 1e-6) ** 0.5

    def align_visible(self, pyramid: Pyramid, warp: Floats, steps: int) -> Floats:
        """Align only on the parts that already match, so that a finger or another card cannot distort the warp."""
        for _ in range(steps):
            pixels = self._prepare(pyramid.sample(warp))
            agreement = (_AGREEMENT_BLUR @ (pixels * self._mean).reshape(SIDE, SIDE) @ _AGREEMENT_BLUR.T).ravel()
            weighted = self._jacobian.T * np.clip(agreement / max(agreement.max(), 1e-3) * 2.5 - 0.6, 0.02, 1)
            step = np.linalg.solve(weighted @ self._jacobian + self._damping, weighted @ (self._mean - pixels))
            warp = _apply_step(warp, step)
            if np.abs(step).max() < CONVERGED_STEP:
                break
        return warp

    def _prepare(self, patch: Floats) -> Floats:
        return normalize_contrast(self._blur @ patch @ self._blur.T).ravel()


def _rotations(flat: Floats) -> Floats:
    return np.array([np.rot90(flat.reshape(SIDE, SIDE), -turn).ravel() for turn in range(4)])


def _apply_step(warp: Floats, step: Floats) -> Floats:
    return np.asarray(warp + STEP_SCALE * step.reshape(2, 6).T @ warp[1:3])
