"""Which taps count. A second tap on one spot, or a tap on something that has only just appeared, is an accident."""

from collections import deque
from collections.abc import Callable
from itertools import pairwise
from math import dist
from time import monotonic
from typing import NamedTuple

# These times are in seconds.
DOUBLE_TAP = 0.5
REACTION = 0.3
"""Nobody sees a new control and hits it sooner than this."""
BOUNCE = 0.08
"""No finger lifts and comes down again sooner than this."""

NEAR = 24
"""How far the second tap of a double tap strays, on a screen 800 wide."""

Point = tuple[float, float]


class Control(NamedTuple):
    key: str
    context: str
    """Whatever else decides what a tap on it does."""
    repeats: bool = False
    is_city: bool = False


Layout = Callable[[Point], Control | None]


class _Tap(NamedTuple):
    time: float
    point: Point
    control: Control | None


class TapGuard:
    def __init__(self) -> None:
        self.clock: Callable[[], float] = monotonic
        self._shown: deque[tuple[float, Layout]] = deque()
        """The present screen and those that it has only just replaced, each with the time when it appeared."""
        self._last: _Tap | None = None
        self._answering = False

    def show(self, layout: Layout) -> None:
        now = self.clock()
        self._shown.append((now, layout))
        while len(self._shown) > 1 and now - self._shown[1][0] >= REACTION:
            self._shown.popleft()
        # A slow machine shows the answer late, and only then hands over the second tap.
        if self._answering and self._last:
            self._last = self._last._replace(time=now)
        self._answering = False

    def note_release(self) -> None:
        """Note that the finger of a tap that counted has been lifted."""
        if self._last:
            self._last, self._answering = self._last._replace(time=self.clock()), True

    def allows(self, point: Point) -> bool:
        """Whether a finger that comes down here now means what is under it."""
        now, last = self.clock(), self._last
        control = self._control_at(point)
        self._answering = False
        if last and _repeats_by_accident(last, _Tap(now, point, control), self._control_at(last.point)):
            # A burst of taps is one tap, however long it lasts.
            self._last = last._replace(time=now)
            return False
        if self._is_new(point, control, now):
            return False
        self._last = _Tap(now, point, control)
        return True

    def _control_at(self, point: Point) -> Control | None:
        return self._shown[-1][1](point) if self._shown else None

    def _is_new(self, point: Point, control: Control | None, now: float) -> bool:
        replaced = (old for (_, old), (since, _) in pairwise(self._shown) if now - since < REACTION)
        return any(layout(point) != control for layout in replaced)


def _repeats_by_accident(last: _Tap, tap: _Tap, successor: Control | None) -> bool:
    """`successor` is what lies now where the last tap was."""
    pause, same = tap.time - last.time, tap.control == last.control
    if not same and dist(tap.point, last.point) > NEAR:
        return False
    # Two keys of a keyboard may lie closer together than the taps of a double tap.
    deliberate = all(each.control and each.control.repeats for each in (last, tap))
    stayed = bool(successor and last.control and successor.key == last.control.key)
    return pause < (BOUNCE if deliberate and stayed else DOUBLE_TAP)
