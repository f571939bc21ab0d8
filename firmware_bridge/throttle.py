"""Drop a scanner's repeated scans, and limit how fast its scans reach the game."""

from collections import deque

REPEAT_GAP = 1.5
MAX_SCANS_PER_SECOND = 20
BACKLOG = 32


class RepeatFilter:
    """A scanner in continuous mode reads a card again and again for as long as it lies there."""

    def __init__(self) -> None:
        self._seen: dict[str, float] = {}

    def is_new(self, text: str, now: float) -> bool:
        last = self._seen.pop(text, None)
        self._seen[text] = now
        if len(self._seen) > BACKLOG:
            del self._seen[next(iter(self._seen))]
        return last is None or now - last > REPEAT_GAP


class Throttle:
    """In a flood the oldest scans are dropped, so the first real one after it gets through."""

    def __init__(self) -> None:
        self._repeats = RepeatFilter()
        self._waiting: deque[str] = deque(maxlen=BACKLOG)
        self._next_at = 0.0

    def admit(self, scans: list[str], now: float) -> list[str]:
        self._waiting.extend(text for text in scans if self._repeats.is_new(text, now))
        if not self._waiting or now < self._next_at:
            return []
        self._next_at = now + 1 / MAX_SCANS_PER_SECOND
        return [self._waiting.popleft()]
