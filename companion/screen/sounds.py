"""Short sounds, made from sine waves when first needed, and speech."""

import json
import math
import struct
import wave
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from companion.assets import ASSETS
from kiosk.speaker import RATE, Speaker


@cache
def _tune(cue: str) -> bytes:
    notes: list[tuple[int, float]] = json.loads((ASSETS / "tunes.json").read_text())[cue]
    samples = [
        round(14000 * math.sin(math.tau * pitch * n / RATE) * math.sin(math.pi * n / (seconds * RATE)) ** 0.5)
        for pitch, seconds in notes
        for n in range(int(seconds * RATE))
    ]
    data = BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return data.getvalue()


def _load(wav: bytes) -> Any:
    """Return None if there is no speaker, or no room for the file that Kivy needs."""
    from kivy.core.audio import SoundLoader

    with suppress(OSError), TemporaryDirectory() as folder:
        Path(folder, "sound.wav").write_bytes(wav)
        sound = SoundLoader.load(str(Path(folder, "sound.wav")))
        # With no sound device, Kivy makes a sound of no length.
        return sound if sound and sound.length else None
    return None


class Sounds:
    """Sound on a desktop, whose sound server follows whatever speaker is plugged in."""

    def __init__(self) -> None:
        self.loaded: dict[str, Any] = {}

    def play(self, cue: str) -> None:
        if not self.loaded.get(cue):
            self.loaded[cue] = _load(_tune(cue))
        if sound := self.loaded[cue]:
            sound.play()

    def speak(self, wav: bytes) -> None:
        self.hush()
        if speech := _load(wav):
            self.loaded["speech"] = speech
            speech.play()

    def hush(self) -> None:
        if speech := self.loaded.pop("speech", None):
            speech.unload()


class KioskSounds:
    """Sound on the appliance, which has no sound server. espeak-ng speaks at the same rate as the tunes."""

    def __init__(self) -> None:
        self.speaker = Speaker()

    def play(self, cue: str) -> None:
        self.speaker.play("cue", _samples(_tune(cue)))

    def speak(self, wav: bytes) -> None:
        self.speaker.play("speech", _samples(wav))

    def hush(self) -> None:
        self.speaker.play("speech", b"")


def _samples(wav: bytes) -> bytes:
    with wave.open(BytesIO(wav)) as file:
        return bytes(file.readframes(file.getnframes()))
