"""A frame on the cable is `<words*checksum>`. The unit and the bridge both run this file."""

from binascii import crc32

VERSION = "1"
NO_LINK = "-"
MAX_FRAME_BYTES = 80
HEARTBEAT_MS = 500
SILENCE_MS = 5000

_START, _END = ord("<"), ord(">")


def _checksum(body: bytes) -> bytes:
    return f"*{crc32(body):08x}".encode()


def frame(*words: object) -> bytes:
    body = " ".join(str(word) for word in words).encode()
    return b"<" + body + _checksum(body) + b">\n"


class Reader:
    """A reader finds undamaged frames in a stream. Each `<` starts a frame, so half of one never spoils the next."""

    def __init__(self) -> None:
        self._partial_frame: bytearray | None = None

    def feed(self, data: bytes) -> list[list[str]]:
        found = []
        for byte in data:
            if byte == _START:
                self._partial_frame = bytearray()
            elif self._partial_frame is None:
                continue
            elif byte == _END:
                body, checksum = bytes(self._partial_frame[:-9]), bytes(self._partial_frame[-9:])
                self._partial_frame = None
                if checksum == _checksum(body):
                    found.append(body.decode().split(" "))
            elif 32 <= byte < 127 and len(self._partial_frame) < MAX_FRAME_BYTES - 2:
                self._partial_frame.append(byte)
            else:
                self._partial_frame = None
        return found
