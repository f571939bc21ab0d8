"""Split a serial scanner's bytes into scans, whatever terminator it is set to."""

import re

END_OF_SCAN_SILENCE = 0.1
MAX_SCAN_LENGTH = 4096
MIN_LENGTH_AFTER_NOISE = 6

_TERMINATOR = re.compile(rb"[\r\n\t\x00\x03\x04]")
_COMMAND_ACK = b"\x02\x00\x00\x01\x00\x33\x31"
_NOISE = re.compile("[\x00-\x1f\x7f-\x9f\ufffd]")
# This matches the start or the end of a table unit's frame, which arrives when a port is opened in mid-line.
_PART_OF_A_FRAME = re.compile(r"^<[a-z0-9 *-]*$|(^|\*)[0-9a-f]{0,8}>$")


class SerialScanner:
    def __init__(self) -> None:
        self._pending = b""
        self._received_at = 0.0

    def feed(self, data: bytes, now: float) -> list[str]:
        """Return the complete scans. Call this with no data too, because silence ends a scan without a terminator."""
        if data:
            self._received_at = now
            data = (self._pending + data).replace(_COMMAND_ACK, b"\n")
            # A scanner's command ack contains terminators, so bytes that may start one are kept until the rest arrives.
            start_of_ack = next(_COMMAND_ACK[:size] for size in range(6, -1, -1) if data.endswith(_COMMAND_ACK[:size]))
            *pieces, rest = _TERMINATOR.split(data.removesuffix(start_of_ack))
            self._pending = rest[-MAX_SCAN_LENGTH - 1 :] + start_of_ack
        elif now - self._received_at >= END_OF_SCAN_SILENCE:
            pieces, self._pending = [self._pending], b""
        else:
            return []
        return [text for piece in pieces if (text := _text_in(piece))]


def _text_in(piece: bytes) -> str | None:
    if len(piece) > MAX_SCAN_LENGTH:
        return None
    *noise, text = _NOISE.split(piece.removeprefix(b"\x02").decode(errors="replace"))
    if (noise and len(text) < MIN_LENGTH_AFTER_NOISE) or _PART_OF_A_FRAME.search(text):
        return None
    return text.strip()
