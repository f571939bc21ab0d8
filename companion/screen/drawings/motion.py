"""Short animations. They only change how a finished screen is painted, so a tap never waits for one."""

from collections.abc import Callable, Sequence
from time import monotonic

from companion.screen import theme
from companion.screen.canvas import Motion, Pose
from companion.screen.surface import Surface

Point = tuple[float, float]

GLIDE_SECONDS = 0.28
DROP_SECONDS = 0.4
RIPPLE_SECONDS = 0.7
MOMENT_SECONDS = 1.7
_DROP = 34


def _start(surface: Surface, seconds: float, pose: Callable[[float], Pose], delay: float = 0) -> None:
    if theme.look.animations:
        surface.motion = Motion(monotonic() + delay, seconds, pose)


def _smooth(share: float) -> float:
    return share * share * (3 - 2 * share)


def _offset(surface: Surface, point: Point, place: Point) -> Point:
    (x, y), (end_x, end_y) = surface.point(*point), surface.point(*place)
    return x - end_x, y - end_y


def glide(surface: Surface, *stops: Point, delay: float = 0) -> None:
    """Make a surface hop from stop to stop. The last one is its place."""
    offsets: Sequence[Point] = [_offset(surface, stop, stops[-1]) for stop in stops]
    hops, height = len(stops) - 1, _offset(surface, (0, -9), (0, 0))[1]

    def pose(share: float) -> Pose:
        if share == 1:
            return Pose()
        hop, part = divmod(share * hops, 1)
        (x, y), (to_x, to_y), done = offsets[int(hop)], offsets[int(hop) + 1], _smooth(part)
        return Pose(x + (to_x - x) * done, y + (to_y - y) * done + 4 * height * part * (1 - part))

    _start(surface, GLIDE_SECONDS * hops**0.7, pose, delay)


def spread(surface: Surface, start: Point, end: Point, delay: float) -> None:
    """Make a surface appear at `start`, and fly to its place at `end`."""
    x, y = _offset(surface, start, end)

    def pose(share: float) -> Pose:
        left = 1 - _smooth(share)
        return Pose(x * left, y * left, min(1, 6 * share))

    _start(surface, DROP_SECONDS, pose, delay)


def drop(surface: Surface, delay: float = 0) -> None:
    """Make a surface fall into its place, and bounce once."""
    height = _offset(surface, (0, -_DROP), (0, 0))[1]

    def pose(share: float) -> Pose:
        if share < 0.7:
            return Pose(up=height * (1 - (share / 0.7) ** 2), opacity=min(1, 4 * share))
        return Pose(up=height * 5 * (share - 0.7) * (1 - share))

    _start(surface, DROP_SECONDS, pose, delay)


def lift_away(surface: Surface) -> None:
    height = _offset(surface, (0, -_DROP), (0, 0))[1]
    _start(surface, DROP_SECONDS, lambda share: Pose(up=height * share, opacity=1 - share))


def ripple(surface: Surface, delay: float = 0) -> None:
    """Make a surface grow from its middle while it fades."""
    _start(surface, RIPPLE_SECONDS, lambda share: Pose(opacity=min(8 * share, 1 - share), zoom=0.2 + share), delay)


def come_and_go(surface: Surface) -> None:
    def pose(share: float) -> Pose:
        return Pose(opacity=min(1, 12 * share, 5 * (1 - share)), zoom=min(1, 0.85 + 2 * share))

    _start(surface, MOMENT_SECONDS, pose)
