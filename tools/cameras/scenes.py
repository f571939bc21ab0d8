"""A seeded simulation of a 1280x720 webcam looking at 63x88 mm cards.

A pinhole camera adds blur, glare and noise in linear light, then gamma, mild sharpening and JPEG. A scene depends only
on its condition, its seed and the number of codes to choose from.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.codes import CARDS, text_of
from vision.qr.patterns import picture

WIDTH, HEIGHT = 1280, 720
FOCAL_LENGTH = 1100.0
FACE_PIXELS_PER_MM = 8
STICKER_MM = 30.0
STANDARD = (
    *("clean", "dim_noise", "motion", "defocus", "glare", "tilt", "small"),
    *("tiny", "finger", "fan7", "grid9", "jpeg", "mixed"),
)
FURTHER = ("bent", "lens", "shadow", "flicker", "shutter", "worn", "overexposed", "close")
CONDITIONS = (*STANDARD, "empty", *FURTHER)
WORDS = ("ATLANTA", "LAGOS", "TOKYO", "MILAN", "LIMA", "CAIRO", "DELHI", "PARIS", "MANILA", "SYDNEY")
# Scales are in pixels per millimetre, which is about the same as pixels per module.
SCALES = {
    "small": (1.95, 2.4),
    "tiny": (1.3, 1.8),
    "grid9": (2.3, 2.5),
    "fan7": (3.2, 3.8),
    "jpeg": (2.6, 3.6),
    "mixed": (2.8, 4.2),
    "close": (6, 8),
}
TILTS = {"tilt": (45, 60), "mixed": (15, 40), "grid9": (0, 10)}
CODE_CENTRE = np.array([-30.5, -43]) + STICKER_MM / 2
ANTIALIASED = cv2.LINE_AA


@dataclass
class Scene:
    frame: np.ndarray
    shown: list
    quads: list


@cache
def deck():
    return [(card.id, np.asarray(picture(text_of(card.id), 1))) for card in CARDS]


def _color(rng, low=20, high=235):
    return tuple(int(value) for value in rng.integers(low, high, 3))


def _square(image, centre, side, angle, color):
    cv2.fillConvexPoly(image, np.int32(cv2.boxPoints((centre, (side, side), angle))), color, ANTIALIASED)


def table(rng, clutter=40, decoys=False):
    """Draw wood, a board, cities, cubes and rule sheets. Decoys are nested squares like a code's finder patterns."""
    grain = cv2.resize(rng.normal(0, 9, (120, 6)).astype(np.float32), (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)
    image = np.clip(np.float32([70, 105, 145]) * rng.uniform(0.6, 1.3) + grain[..., None], 0, 255).astype(np.uint8)
    left = int(rng.integers(-300, 500))
    cv2.rectangle(image, (left, int(rng.integers(-100, 200))), (left + 1100, 800), (95, 60, 25), -1)
    points = [(int(rng.integers(WIDTH)), int(rng.integers(HEIGHT))) for _ in range(clutter)]
    for start, end in zip(points[::2], points[1::2], strict=True):
        cv2.line(image, start, end, (200, 190, 160), 1, ANTIALIASED)
    for x, y in points:
        kind, size = rng.integers(10), int(rng.integers(8, 22))
        if kind < 4:
            cv2.circle(image, (x, y), size, _color(rng), -1, ANTIALIASED)
            cv2.putText(image, WORDS[rng.integers(10)], (x - 30, y + size + 14), 0, 0.45, (240,) * 3, 1, ANTIALIASED)
        elif kind < 8:
            _square(image, (x, y), size * 1.5, rng.uniform(0, 90), _color(rng))
        elif kind == 8 and decoys:
            angle = rng.uniform(0, 90)
            for modules, gray in ((9, 230), (7, 25), (5, 230), (3, 25)):
                _square(image, (x, y), size * modules / 3, angle, (gray,) * 3)
        elif kind == 9:
            cv2.rectangle(image, (x, y), (x + 130, y + 110), (225,) * 3, -1)
            for line in range(7):
                words = " ".join(rng.choice(WORDS, 2))
                cv2.putText(image, words, (x + 12, y + 22 + 12 * line), 0, 0.36, (30,) * 3, 1, ANTIALIASED)
    return image


def card_face(rng, code):
    width, height = 63 * FACE_PIXELS_PER_MM, 88 * FACE_PIXELS_PER_MM
    art = cv2.resize(rng.normal(0, 30, (14, 10, 3)).astype(np.float32), (width, height), interpolation=cv2.INTER_CUBIC)
    image = np.clip(art + np.float32(_color(rng, 40, 200)), 0, 255).astype(np.uint8)
    cv2.circle(image, (width // 2, 470), 130, _color(rng), 10, ANTIALIASED)
    cv2.putText(image, WORDS[rng.integers(10)], (40, 490), 0, 2.2, (245,) * 3, 6, ANTIALIASED)
    for line in range(3):
        cv2.putText(image, " ".join(rng.choice(WORDS, 4)), (24, 620 + 28 * line), 0, 0.8, (20,) * 3, 2, ANTIALIASED)
    side = round(STICKER_MM * FACE_PIXELS_PER_MM)
    large = cv2.resize(code, None, fx=8, fy=8, interpolation=cv2.INTER_NEAREST)
    sticker = cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA) / 255
    ink, paper = rng.uniform(25, 55), rng.uniform(210, 240)
    image[FACE_PIXELS_PER_MM : FACE_PIXELS_PER_MM + side, FACE_PIXELS_PER_MM : FACE_PIXELS_PER_MM + side] = (
        ink + sticker * (paper - ink)
    )[..., None]
    return image


def pose(scale, centre, roll=0.0, tilt=0.0, axis=0.0):
    """Return the homography from millimetres, with the origin mid-card, to pixels."""
    rotation = cv2.Rodrigues(np.radians(tilt) * np.array([np.cos(axis), np.sin(axis), 0]))[0]
    rotation = rotation @ cv2.Rodrigues(np.array([0, 0, np.radians(roll)]))[0]
    camera = np.array([[FOCAL_LENGTH, 0, centre[0]], [0, FOCAL_LENGTH, centre[1]], [0, 0, 1]])
    return camera @ np.c_[rotation[:, :2], [0, 0, FOCAL_LENGTH / scale]]


def project(homography, points):
    return cv2.perspectiveTransform(np.float64(points)[None], homography)[0]


def code_quad(homography):
    return project(homography, CODE_CENTRE + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * STICKER_MM * 21 / 58)


def paste(image, face, homography):
    homography = homography @ np.array(
        [[1 / FACE_PIXELS_PER_MM, 0, -31.5], [0, 1 / FACE_PIXELS_PER_MM, -44], [0, 0, 1]]
    )
    height, width = face.shape[:2]
    corners = project(homography, [[0, 0], [width, 0], [width, height], [0, height]])
    left, top = np.maximum(corners.min(0).astype(int) - 3, 0)
    right, bottom = np.minimum(corners.max(0).astype(int) + 4, (WIDTH, HEIGHT))
    if right <= left or bottom <= top:
        return
    doubled = np.array([[2, 0, 0.5 - 2 * left], [0, 2, 0.5 - 2 * top], [0, 0, 1]]) @ homography
    opaque = np.dstack([face, np.full((height, width), 255, np.uint8)])
    layer = cv2.warpPerspective(opaque, doubled, (2 * (right - left), 2 * (bottom - top)))
    layer = cv2.resize(layer, (right - left, bottom - top), interpolation=cv2.INTER_AREA).astype(np.float32)
    region = image[top:bottom, left:right]
    region[:] = np.clip(region * (1 - layer[..., 3:] / 255) + layer[..., :3], 0, 255)


def _bend(rng, face):
    """Curl the card about a line near the code, as seen from one side."""
    y, x = np.indices(face.shape[:2], np.float32)
    axis, view = rng.uniform(0, np.pi), rng.uniform(0, 2 * np.pi)
    across = ((x - 128) * np.cos(axis) + (y - 128) * np.sin(axis)) / FACE_PIXELS_PER_MM
    lift = np.minimum(across**2 / (2 * rng.uniform(25, 60)), 8) * 0.6 * FACE_PIXELS_PER_MM
    maps = np.float32(x + lift * np.cos(view)), np.float32(y + lift * np.sin(view))
    shade = np.clip(1 - across / 60, 0.5, 1)[..., None]
    return np.uint8(cv2.remap(face, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE) * shade)


def _wear(rng, face):
    """Add scratches, pen marks and a printer's missing lines."""
    for _ in range(rng.integers(4, 10)):
        start, end = rng.integers(10, 250, (2, 2)).tolist()
        cv2.line(face, start, end, (int(rng.choice([50, 220, 220])),) * 3, int(rng.integers(2, 9)), ANTIALIASED)
    face[8 : 248 : rng.integers(9, 20), 8:248] = 220
    return face


def _placement(rng, condition, index, fan_step):
    angle, offset = 0.0, (0, 0)
    if condition == "fan7":
        # The cards turn about a pivot 100 mm below mid-card, so that 24 to 34 mm of each one shows.
        angle = np.radians((index - 3) * fan_step + rng.uniform(-1, 1))
        offset = (100 * np.sin(angle), 100 - 100 * np.cos(angle))
    elif condition == "grid9":
        angle = np.radians(rng.uniform(-7, 7))
        offset = ((index % 3 - 1) * 80 + rng.uniform(-4, 4), (index // 3 - 1) * 92 + rng.uniform(-1, 1))
    return np.array([[np.cos(angle), -np.sin(angle), offset[0]], [np.sin(angle), np.cos(angle), offset[1]], [0, 0, 1]])


def _finger(rng, image, base, scale):
    """Draw a 15 mm finger that reaches 2 to 9 mm past a corner of the symbol."""
    outward = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]][rng.integers(4)]) / 2**0.5
    tip = CODE_CENTRE + outward * (STICKER_MM * 21 / 29 / 2**0.5 - rng.uniform(2, 9) + 7.5)
    start, end = np.int32(project(base, [tip, tip + 70 * outward + rng.uniform(-15, 15, 2)])).tolist()
    skin = np.array([140, 170, 220]) * rng.uniform(0.4, 1.05)
    cv2.line(image, start, end, (skin * 0.8).tolist(), int(15 * scale), ANTIALIASED)
    cv2.line(image, start, end, skin.tolist(), int(12 * scale), ANTIALIASED)


def _axes_near_code(rng, base, light):
    """Return each pixel's distance along and across a random line through the code."""
    centre_x, centre_y = project(base, [CODE_CENTRE + rng.uniform(-11, 11, 2)])[0].astype(np.float32)
    angle = rng.uniform(0, 3.14)
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    y, x = np.indices(light.shape[:2], np.float32, sparse=True)
    x, y = x - centre_x, y - centre_y
    return x * cos + y * sin, y * cos - x * sin


def _lighting(rng, light, condition, base, scale):
    uniform = rng.uniform
    light *= cv2.resize(uniform(0.65, 1.05, (2, 3)).astype(np.float32), light.shape[1::-1])[..., None]
    if condition in ("glare", "mixed"):  # a lamp's streak on the sleeve
        along, across = _axes_near_code(rng, base, light)
        spread = (along / (uniform(8, 22) * scale)) ** 2 + (across / (uniform(2, 5) * scale)) ** 2
        strength = uniform(0.5, 1.6) if condition == "glare" else uniform(0.1, 0.5)
        light += (np.exp(-np.minimum(spread, 40) / 2) * strength)[..., None]
    elif condition == "shadow":
        edge = np.clip(_axes_near_code(rng, base, light)[0] / (uniform(0.3, 3) * scale), 0, 1)
        light *= (1 - edge * uniform(0.8, 0.96))[..., None]
    elif condition == "flicker":  # a rolling shutter turns mains flicker into bands
        wave = np.sin(np.arange(len(light), dtype=np.float32) * 2 * np.pi / uniform(25, 140) + uniform(0, 6.28))
        light *= (1 - uniform(0.6, 0.95) * (wave + 1) / 2)[:, None, None]
    elif condition == "overexposed":
        light = cv2.GaussianBlur(light, (0, 0), uniform(0.8, 1.3)) * uniform(2.5, 6)
    return light


def _optics(rng, light, condition):
    uniform = rng.uniform
    if condition in ("lens", "shutter"):
        height, width = light.shape[:2]
        y, x = np.indices((height, width), np.float32)
        if condition == "lens":  # barrel distortion, dark corners, color fringes and haze
            x, y = x - width / 2, y - height / 2
            radius, barrel = (x**2 + y**2) / (WIDTH / 2) ** 2, uniform(0.25, 0.6)
            stretches = [1 + barrel * radius + fringe for fringe in (-0.004, 0, 0.004)]
            planes = [
                cv2.remap(plane, x * stretch + width / 2, y * stretch + height / 2, cv2.INTER_LINEAR)
                for plane, stretch in zip(cv2.split(light), stretches, strict=True)
            ]
            light = cv2.GaussianBlur(cv2.merge(planes) / (1 + radius)[..., None] ** 2, (0, 0), uniform(1, 1.8)) + 0.05
        else:  # a shaking hand under a rolling shutter
            sway = uniform(2, 5) * np.sin(y / uniform(25, 50) + uniform(0, 6.28)) + (y - height / 2) * uniform(
                -0.2, 0.2
            )
            light = cv2.remap(light, x + sway, y, cv2.INTER_LINEAR)
    sigma = {"defocus": uniform(1.5, 3.2), "mixed": uniform(0.8, 1.4)}.get(condition, uniform(0.55, 0.8))
    light = cv2.GaussianBlur(light, (0, 0), uniform(2.5, 5) if condition == "close" else sigma)
    if condition in ("motion", "mixed"):
        length, angle = uniform(5, 14) if condition == "motion" else uniform(2, 5), uniform(0, 3.14)
        kernel = np.zeros((17, 17), np.float32)
        for step in np.linspace(-length / 2, length / 2, 99):
            kernel[round(8 + step * np.sin(angle)), round(8 + step * np.cos(angle))] += 1 / 99
        light = cv2.filter2D(light, -1, kernel)
    return light


def _sensor(rng, noise_rng, light, condition):
    uniform = rng.uniform
    exposures = {"dim_noise": (uniform(0.02, 0.10), uniform(7, 16)), "mixed": (uniform(0.2, 0.6), uniform(3, 7))}
    gain, noise = exposures.get(condition, (1.0, 2.0))
    frame = cv2.pow(np.clip(light * gain, 1e-6, 1), 1 / 2.2) * 255
    frame += noise_rng.standard_normal((*light.shape[:2], 1), np.float32) * noise
    frame = cv2.addWeighted(frame, 1.4, cv2.GaussianBlur(frame, (0, 0), 1.2), -0.4, 0)
    quality = int(uniform(6, 20)) if condition == "jpeg" else 85
    data = cv2.imencode(".jpg", np.clip(frame, 0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return cv2.imdecode(data, cv2.IMREAD_COLOR)


def render(condition, seed, codes=None, scale=None, crop=False):
    """Render a scene. `codes` are (name, image with its quiet zone) to draw from, by default the cards.

    With `crop`, only the surroundings of the codes are rendered, which is several times quicker.
    """
    codes = codes or deck()
    kind = CONDITIONS.index(condition)
    rng = np.random.default_rng([kind, seed])
    uniform = rng.uniform
    image = table(rng, 140, decoys=True) if condition == "empty" else table(rng)
    count = {"fan7": 7, "grid9": 9, "empty": 0}.get(condition, 1)
    picks = [codes[index] for index in rng.permutation(len(codes))[:count]]
    usual_scale = uniform(*SCALES.get(condition, (3.5, 5.5)))
    scale = scale or usual_scale
    tilt = uniform(*TILTS.get(condition, (0, 18)))
    if condition == "fan7":
        centre, roll = (uniform(580, 700), uniform(230, 280)), uniform(-8, 8)
    elif condition == "grid9":
        centre, roll = (640, 360), uniform(-2, 2)
    else:
        centre, roll = (uniform(380, 900), uniform(310, 410)), uniform(0, 360)
    base = pose(scale, centre, roll, tilt, uniform(0, 6.28))
    fan_step = uniform(10, 14)
    quads = []
    for index, (_, code) in enumerate(picks):
        homography = base @ _placement(rng, condition, index, fan_step)
        face = card_face(rng, code)
        if damage := {"bent": _bend, "worn": _wear}.get(condition):
            face = damage(rng, face)
        paste(image, face, homography)
        quads.append(code_quad(homography))
    if condition == "finger":
        _finger(rng, image, base, scale)
    if crop and quads:
        left, top, width, height = cv2.boundingRect(np.int32(np.concatenate(quads)))
        border = round(14 * scale)
        x, y = max(left - border, 0), max(top - border, 0)
        image = image[y : top + height + border, x : left + width + border]
        base = np.array([[1, 0, -x], [0, 1, -y], [0, 0, 1]]) @ base
        quads = [quad - (x, y) for quad in quads]
    light = cv2.LUT(image, ((np.arange(256) / 255) ** 2.2).astype(np.float32))
    light = _optics(rng, _lighting(rng, light, condition, base, scale), condition)
    frame = _sensor(rng, np.random.default_rng([kind, seed, 0, 1]), light, condition)
    return Scene(frame, [name for name, _ in picks], quads)
