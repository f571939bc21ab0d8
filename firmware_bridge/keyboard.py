"""Tell a scanner that acts as a USB keyboard from a person typing."""

from firmware_bridge.scanner import MAX_SCAN_LENGTH
from firmware_bridge.throttle import RepeatFilter

# A pause of this many seconds ends a scan. It must outlast a slow frame, since keys are timed when the app reads them.
END_OF_SCAN_PAUSE = 0.3
MAX_MEAN_KEY_GAP = 0.04
MIN_SCAN_LENGTH = 4


class KeyboardScanner:
    """Call `feed` with all typed text, with "\\n" for Enter and "\\t" for Tab, and with "" a few times a second."""

    def __init__(self) -> None:
        self._typed = ""
        self._first_key_at = self._last_key_at = 0.0
        self._repeats = RepeatFilter()

    def feed(self, text: str, now: float) -> list[str]:
        """Return the scans that are complete at `now`, which is in seconds on a monotonic clock."""
        scans = self._finish() if now - self._last_key_at >= END_OF_SCAN_PAUSE else []
        for character in text:
            if character in "\r\n\t":
                scans += self._finish()
            elif character.isprintable() and len(self._typed) <= MAX_SCAN_LENGTH:
                if not self._typed:
                    self._first_key_at = now
                self._typed += character
                self._last_key_at = now
        return scans

    def _finish(self) -> list[str]:
        text, self._typed = self._typed.strip(), ""
        quick = self._last_key_at - self._first_key_at <= MAX_MEAN_KEY_GAP * (len(text) - 1)
        held_key = len(set(text)) == 1
        if not quick or held_key or not MIN_SCAN_LENGTH <= len(text) <= MAX_SCAN_LENGTH:
            return []
        return [text] if self._repeats.is_new(text, self._last_key_at) else []
