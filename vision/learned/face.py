"""A face is a card's picture, cut out of a frame and straightened, with its long side upright."""

from functools import lru_cache

import cv2
import numpy as np

from vision.sighting import Floats, Pixels

CARD_MM = 63, 88
PIXELS_PER_MM = 2
WIDTH, HEIGHT = CARD_MM[0] * PIXELS_PER_MM, CARD_MM[1] * PIXELS_PER_MM
CORNERS = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], np.float32) - 0.5
MARGIN = 6
"""So many pixels along each edge are never compared, since the table, a sleeve or wear may show there."""
INNER = slice(MARGIN, -MARGIN), slice(MARGIN, -MARGIN)
_JPEG = cv2.IMWRITE_JPEG_QUALITY, 95, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444


def encoded(face: Pixels) -> bytes:
    return cv2.imencode(".jpg", face, _JPEG)[1].tobytes()


@lru_cache(maxsize=8)
def decoded(data: bytes) -> Pixels | None:
    """Faces are kept as JPEG, in a fifth of the memory. Return None for a damaged one."""
    face = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
    return face if face is not None and face.shape == (HEIGHT, WIDTH, 3) else None


def pose_of(quad: Floats) -> Floats:
    """Return the pose, which maps a face's pixels to a frame's. A quad runs clockwise and starts with a short side."""
    return cv2.getPerspectiveTransform(CORNERS, quad.astype(np.float32))


def quad_of(pose: Floats) -> Floats:
    return np.asarray(cv2.perspectiveTransform(CORNERS[None], pose)[0])


HALF_TURN = pose_of(CORNERS[[2, 3, 0, 1]])


def sides(quad: Floats) -> Floats:
    return np.asarray(np.linalg.norm(quad - quad[[1, 2, 3, 0]], axis=1))


def contains(quad: Floats, point: Floats) -> bool:
    return cv2.pointPolygonTest(quad.astype(np.float32), point.tolist(), False) >= 0


def is_cut_off(quad: Floats, shape: tuple[int, ...]) -> bool:
    return bool((quad < 0).any() or (quad > shape[1::-1]).any())


def grown(quad: Floats, factor: float) -> Floats:
    return np.asarray(factor * quad + (1 - factor) * quad.mean(axis=0))


def cut_out(frame: Pixels, pose: Floats) -> Pixels:
    """Return the face at a pose. A large card is sampled finely and then averaged, so that its print does not alias."""
    detail = int(np.clip(round(sides(quad_of(pose)).max() / HEIGHT), 1, 4))
    fine = cv2.warpPerspective(
        frame,
        pose @ scaling(1 / detail),
        (WIDTH * detail, HEIGHT * detail),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    if detail == 1:
        return fine
    return cv2.resize(fine, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)


def scaling(factor: float) -> Floats:
    """Return the matrix that maps a picture's pixels to those of a copy that is `factor` times as large."""
    shift = (factor - 1) / 2
    return np.array([[factor, 0, shift], [0, factor, shift], [0, 0, 1]])


def halve(image: Pixels) -> Pixels:
    return cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def percentile(values: Floats, percent: float) -> float:
    """Return the nearest of the values. This takes a fraction of the time of NumPy's own."""
    rank = round((values.size - 1) * percent / 100)
    return float(np.partition(values, rank, axis=None)[rank])


def blur(image: Floats, sigma: float) -> Floats:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def average(image: Floats, side: int) -> Floats:
    return cv2.blur(image, (side, side))


def without_lines(image: Floats, length: int) -> Floats:
    """Take out what runs straight across or down: borders, and the card's own edge. They would drown a title."""
    image = image - cv2.blur(image, (length, 1))
    return np.asarray(image - cv2.blur(image, (1, length)))


def channel_mean(image: Floats) -> Floats:
    return cv2.transform(image, np.full((1, 3), 1 / 3))


def balanced(face: Pixels) -> Floats:
    """Scale each color to a mean of 1, which takes out the lamp's color and the exposure."""
    edge = len(face) // 28
    means = np.array(cv2.mean(face[edge:-edge, edge:-edge])[:3]) + 1
    return cv2.transform(face.astype(np.float32), np.diag(1 / means))


def pattern(image: Floats, side: int) -> Floats:
    """Return the fine detail of a balanced picture, with its contrast evened out over squares of about `side`."""
    detail = image - average(image, side)
    power = detail * detail
    power = average(channel_mean(power) if image.ndim == 3 else power, 2 * side + 1)
    contrast = cv2.sqrt(power + 0.25 * float(power.mean()) + 1e-6)
    return np.asarray(detail / (cv2.merge([contrast] * 3) if image.ndim == 3 else contrast))
