"""A seeded simulation of a 720p webcam that looks at cards without labels, made from flat pictures of them."""

from functools import cache

import cv2
import numpy as np

WIDTH, HEIGHT, CARD_MM, BOARD_MM = 1280, 720, (63, 88), 600
FOCAL = WIDTH / 2 / np.tan(np.radians(66 / 2))
LENS = np.array([[FOCAL, 0, WIDTH / 2], [0, FOCAL, HEIGHT / 2], [0, 0, 1]])
EASY = ("near", "far", "tilted", "dim", "two")
HARD = ("glare", "motion", "thumb", "board")
NOTHING_TO_READ = ("empty", "bare-board", "unlearned")
FURTHER = ("worn", "sleeved", "lamp", "shadow", "bent")
"""In these the card differs from the one that was learned, as it would after a year of play or in another room."""


def cards_in(condition):
    return {"two": 2, "empty": 0, "bare-board": 0}.get(condition, 1)


def upright(card):
    return np.rot90(card).copy() if card.shape[1] > card.shape[0] else card


def placed(x, y, turn):
    return np.array([[np.cos(turn), -np.sin(turn), x], [np.sin(turn), np.cos(turn), y], [0, 0, 1]])


def _box(pose, size):
    """Return the part of the frame that a picture covers, and its pose in that part."""
    corners = np.array([[(-1, -1), (1, -1), (1, 1), (-1, 1)]]) * np.array(size) / 2
    quad = cv2.perspectiveTransform(corners, pose)[0]
    left, top = (quad.min(axis=0) - 8).clip(0, (WIDTH - 1, HEIGHT - 1)).astype(int)
    right, bottom = (quad.max(axis=0) + 8).clip((left + 1, top + 1), (WIDTH, HEIGHT)).astype(int)
    return (slice(top, bottom), slice(left, right)), placed(-left, -top, 0) @ pose


def paint(frame, picture, pose, size=CARD_MM, shade=0.25, opacity=1.0):
    """Lay a picture of `size` mm on the frame, with round corners and a shadow. `pose` maps mm from its middle."""
    scale = 1.3 * FOCAL / pose[2, 2]
    width, height, radius = round(size[0] * scale), round(size[1] * scale), round(3 * scale)
    box, pose = _box(pose, size)
    to_box = pose @ np.array([[size[0] / width, 0, -size[0] / 2], [0, size[1] / height, -size[1] / 2], [0, 0, 1]])
    inner = np.pad(np.zeros((height - 2 * radius, width - 2 * radius), np.uint8), radius, constant_values=1)
    shape = np.clip(radius + 1 - cv2.distanceTransform(inner, cv2.DIST_L2, 5), 0, 1)
    cover = cv2.warpPerspective(shape, to_box, frame[box].shape[1::-1]) * np.float32(opacity)
    face = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
    face = cv2.warpPerspective(face, to_box, cover.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    under = frame[box] * (1 - shade * np.roll(cv2.blur(cover, (5, 5)), (2, 1), (0, 1)))[..., None]
    frame[box] = cv2.blendLinear(face, under.astype(np.uint8), cover, 1 - cover)


def _paint_board(frame, board, camera, rng):
    pose = camera @ placed(rng.uniform(-90, 90), rng.uniform(-90, 90), rng.uniform(0, 2 * np.pi))
    step = BOARD_MM / board.shape[1]
    to_mm = np.array([[step, 0, -BOARD_MM / 2], [0, step, -step * board.shape[0] / 2], [0, 0, 1]])
    cv2.warpPerspective(board, pose @ to_mm, (WIDTH, HEIGHT), frame, borderMode=cv2.BORDER_TRANSPARENT)


def _add_glare(frame, pose, rng):
    """A sleeve puts a haze over the card, and one bright streak anywhere on it."""
    paint(frame, np.full((2, 2, 3), 255, np.uint8), pose, (66, 91), 0, 0.12)
    spot = pose @ placed(rng.uniform(-25, 25), rng.uniform(-38, 38), rng.uniform(0, 7))
    length, width = rng.uniform(15, 35), rng.uniform(5, 12)
    box, spot = _box(spot, (5 * length, 5 * width))
    rows, columns = np.indices(frame[box].shape[:2], np.float32)
    u, v, w = (a * columns + b * rows + c for a, b, c in np.linalg.inv(spot).astype(np.float32))
    shine = np.exp(-((u / w / length) ** 2) - (v / w / width) ** 2) * rng.uniform(0.6, 1)
    frame[box] += ((255 - frame[box]) * shine[..., None]).astype(np.uint8)


def _add_thumb(frame, pose, rng):
    x, y = rng.choice([-1, 1], 2) * np.array(CARD_MM) / 2
    finger = pose @ placed(x, y, np.arctan2(y, x) + rng.uniform(-0.5, 0.5)) @ placed(rng.uniform(12, 22), 0, 0)
    edge = cv2.ellipse2Poly((0, 0), (350, 110), 0, 0, 360, 5)
    outline = cv2.perspectiveTransform(np.array([edge]) / 10, finger).astype(np.int32)
    cv2.fillPoly(frame, list(outline), (np.array([140, 165, 220]) * rng.uniform(0.4, 1.05)).tolist())


def _worn(card, rng):
    """Fade the print, whiten the edges, and add scratches and stains."""
    height, width = card.shape[:2]
    marks = card.copy()
    cv2.rectangle(marks, (0, 0), (width, height), (225, 230, 232), width // 25)
    for _ in range(8):
        start = rng.integers((0, 0), (width, height))
        end = start + rng.integers(-width // 5, width // 5, 2)
        cv2.line(marks, start.tolist(), end.tolist(), (230, 230, 230), max(1, width // 300), cv2.LINE_AA)
    stains = cv2.resize(rng.uniform(0.85, 1, (7, 5, 1)) * (0.95, 1, 1), (width, height), interpolation=cv2.INTER_CUBIC)
    return cv2.convertScaleAbs(cv2.addWeighted(card, 0.4, marks, 0.5, 22) * stains)


def _bent(card, rng):
    """Bow the card, so that its middle seems up to 1.2 mm from where a flat card's would be."""
    height, width = card.shape[:2]
    rows, columns = np.indices((height, width), np.float32)
    bow = 1 - (2 * columns / width - 1) ** 2 if rng.random() < 0.5 else 1 - (2 * rows / height - 1) ** 2
    x, y = (placed(0, 0, rng.uniform(0, 7))[:2, 0] * rng.uniform(0.5, 1.2) * width / CARD_MM[0]).tolist()
    return cv2.remap(card, columns + x * bow, rows + y * bow, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


@cache
def _noise():
    """Each view takes a random part of this sheet of noise. Drawing it afresh would take most of the time."""
    return np.random.default_rng(0).standard_normal((HEIGHT + 300, WIDTH + 300, 3), np.float32)


def develop(frame, condition, rng):
    """Add uneven colored light, focus, movement, the sensor's curve, its noise and JPEG."""
    dim = condition == "dim"
    x, y = np.meshgrid(np.linspace(-1, 1, 64), np.linspace(-1, 1, 36))
    light = 1 + rng.uniform(-0.2, 0.2) * x + rng.uniform(-0.12, 0.12) * y
    if condition == "shadow":
        across = placed(0, 0, rng.uniform(0, 7))[0]
        light *= 1 - 0.45 * np.clip((across[0] * x + across[1] * y + rng.uniform(-0.2, 0.2)) * 12, 0, 1)
    tint = rng.uniform(0.3, 0.45) * np.array([0.55, 0.85, 1.1]) if dim else rng.uniform(0.75, 1.05) * np.ones(3)
    if condition == "lamp":
        # Another lamp changes the colors' saturation as well as their balance.
        saturation, tint = rng.uniform(0.6, 1.3), tint * np.array([0.6, 0.9, 1.15])[:: rng.choice([-1, 1])]
        frame = cv2.transform(frame, saturation * np.eye(3) + (1 - saturation) / 3)
    gains = np.rint(light[..., None] * tint * rng.uniform(0.92, 1.08, 3) * 150).clip(0, 255).astype(np.uint8)
    frame = cv2.multiply(frame, cv2.resize(gains, (WIDTH, HEIGHT)), scale=1 / 150)
    frame = cv2.GaussianBlur(frame, (0, 0), rng.uniform(0.6, 1.1))
    if condition == "motion":
        streak = np.zeros((15, 15), np.float32)
        for x, y, _ in np.linspace(-1, 1, 60)[:, None] * placed(0, 0, rng.uniform(0, 7))[:, 0] * rng.uniform(2.5, 6):
            streak[round(7 + y), round(7 + x)] += 1 / 60
        frame = cv2.filter2D(frame, -1, streak)
    gamma = rng.uniform(0.7, 1.4) if condition == "lamp" else rng.uniform(0.85, 1.15)
    frame = cv2.LUT(frame, np.rint(255 * np.linspace(0, 1, 256) ** gamma).astype(np.uint8))
    left, top = rng.integers(300, size=2)
    strength = rng.uniform(6, 9) if dim else rng.uniform(2, 4)
    frame = cv2.addWeighted(frame, 1, _noise()[top : top + HEIGHT, left : left + WIDTH], strength, 0, dtype=cv2.CV_8U)
    return cv2.imdecode(cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 85])[1], cv2.IMREAD_COLOR)


def view(cards, condition, rng, board=None):
    """Return a BGR frame of some cards' pictures. The condition "learn" is a near view on a smooth table."""
    distance = rng.uniform(*{"far": (400, 500), "two": (330, 400)}.get(condition, (250, 350)))
    tilt = np.radians(rng.uniform(25, 35) if condition == "tilted" else rng.uniform(0, 12))
    rotation = cv2.Rodrigues(placed(0, 0, rng.uniform(0, 7))[:, 0] * tilt)[0]
    camera = LENS @ np.column_stack([rotation[:, :2], [0, 0, distance]])
    color = rng.uniform(35, 225) * rng.uniform([0.6, 0.8, 0.8], [1, 1, 1.1])
    grain = rng.normal(0, 1 if condition == "learn" else rng.uniform(1, 7), (120, 8, 1))
    table = np.rint(color + grain).clip(0, 255).astype(np.uint8)
    frame = cv2.resize(table, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)
    if condition.endswith("board"):
        _paint_board(frame, board, camera, rng)
    for index, card in enumerate(cards):
        x = rng.uniform(-0.25, 0.25) * distance if len(cards) == 1 else (2 * index - 1) * rng.uniform(50, 90)
        pose = camera @ placed(x, rng.uniform(-1, 1) * (0.32 * distance - 60), rng.uniform(0, 2 * np.pi))
        card = upright(card)
        if condition == "sleeved":
            sleeve = np.full((2, 2, 3), rng.integers(0, 256, 3), np.uint8)
            paint(frame, sleeve, pose @ placed(*rng.uniform(-1, 1, 2), 0), (67, 92))
            card = cv2.convertScaleAbs(cv2.GaussianBlur(card, (0, 0), card.shape[1] / 300), alpha=0.8, beta=40)
        elif condition in ("worn", "bent"):
            card = _worn(card, rng) if condition == "worn" else _bent(card, rng)
        paint(frame, card, pose)
        if condition == "glare":
            _add_glare(frame, pose, rng)
        if condition == "thumb":
            _add_thumb(frame, pose, rng)
    return develop(frame, condition, rng)
