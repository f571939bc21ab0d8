"""Choose the sound card that has a speaker, and play on it.

ALSA's default card is the empty jack on a Pi 4, and the first HDMI port on a Pi 5. SDL opens that card once and for
good, so the kiosk plays through aplay instead.
"""

import contextlib
import subprocess
import threading
import time
from array import array
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from kiosk import display
from kiosk.system import KioskError, ProgramFailed, run

CARDS = Path("/proc/asound")
RATE = 22050
SEARCH_SECONDS = 2.0

_CHUNK_BYTES = 1024
_HDMI_PORTS = {"vc4hdmi": "HDMI-A-1", "vc4hdmi0": "HDMI-A-1", "vc4hdmi1": "HDMI-A-2"}


@dataclass(frozen=True)
class Card:
    id: str
    kind: str
    """This is "USB", "HDMI" or "jack"."""

    @property
    def command(self) -> list[str]:
        # Unlike plughw, sysdefault converts to the one format that the Pi's HDMI takes, and adds a volume control.
        sound = ["-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE)]
        return ["aplay", "-q", "-D", f"sysdefault:CARD={self.id}", *sound, "--buffer-time=80000"]


def cards() -> list[Card]:
    """Return the cards that may have a speaker, the likeliest first."""
    found = []
    screens = display.connected_screens()
    for folder in sorted(CARDS.glob("card[0-9]*")):
        # A card can be unplugged while it is being read.
        with contextlib.suppress(OSError):
            name = (folder / "id").read_text().strip()
            # A webcam's microphone is a USB card too, but has nothing to play on.
            if not any(folder.glob("pcm*p")):
                continue
            if (folder / "usbid").exists():
                found.append(Card(name, "USB"))
            elif name not in _HDMI_PORTS:
                found.append(Card(name, "jack"))
            elif _HDMI_PORTS[name] in screens:
                found.append(Card(name, "HDMI"))
    return sorted(found, key=lambda card: ("USB", "HDMI", "jack").index(card.kind))


def find() -> Card | None:
    """Return the likeliest card that opens. That of an HDMI screen which takes no sound does not."""
    for card in cards():
        try:
            run("{reason}", *card.command, timeout=5)
        except ProgramFailed as error:
            # The app itself holds the card that it plays on.
            if "busy" in error.stderr_line:
                return card
        except KioskError:
            continue
        else:
            return card
    return None


class Speaker:
    """Mixes sounds of `RATE` signed 16-bit samples a second into one stream, and follows the best card.

    The stream goes on between sounds, since a screen or a USB speaker takes longer to wake up than a beep lasts.
    """

    def __init__(self) -> None:
        self._playing: dict[str, memoryview] = {}
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    def play(self, name: str, samples: bytes) -> None:
        """Start a sound, in place of any other of that name."""
        with self._lock:
            self._playing[name] = memoryview(samples)

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join(1)

    def _run(self) -> None:
        while not self._stopped.is_set():
            known = cards()
            if card := find():
                with contextlib.suppress(OSError):
                    self._stream(card, known)
                    continue
            self._stopped.wait(SEARCH_SECONDS)
            # What could not be played at the time would now be out of place.
            with self._lock:
                self._playing.clear()

    def _stream(self, card: Card, known: list[Card]) -> None:
        """Play until the cards change. The pipe is as small as it can be, because its length delays every sound."""
        with subprocess.Popen(
            card.command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0, pipesize=4096
        ) as player:
            assert player.stdin
            while cards() == known and not self._stopped.is_set():
                next_search = time.monotonic() + SEARCH_SECONDS
                while time.monotonic() < next_search and not self._stopped.is_set():
                    player.stdin.write(self._next_chunk())

    def _next_chunk(self) -> bytes:
        with self._lock:
            pieces = [bytes(rest[:_CHUNK_BYTES]) for rest in self._playing.values()]
            self._playing = {name: rest[_CHUNK_BYTES:] for name, rest in self._playing.items() if rest}
        sums = map(sum, zip_longest(*(array("h", piece) for piece in pieces), fillvalue=0))
        return array("h", (max(-32768, min(32767, each)) for each in sums)).tobytes().ljust(_CHUNK_BYTES, b"\0")
