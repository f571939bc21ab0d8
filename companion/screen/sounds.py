"""Three short sounds, made from sine waves when first needed, and speech."""

import math
import struct
import wave
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

_RATE = 22050
_NOTES = {
    "scan": ((1319, 0.05), (1760, 0.07)),
    "refusal": ((233, 0.11), (196, 0.18)),
    "epidemic": ((440, 0.14), (622, 0.14), (440, 0.14), (622, 0.26)),
}


def _tune(notes: tuple[tuple[int, float], ...]) -> bytes:
    samples = [
        round(14000 * math.sin(math.tau * pitch * n / _RATE) * math.sin(math.pi * n / (seconds * _RATE)) ** 0.5)
        for pitch, seconds in notes
        for n in range(int(seconds * _RATE))
    ]
    data = BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return data.getvalue()


def _load(wav: bytes) -> Any:
    """Return None if there is no speaker, or no room for the file that Kivy needs."""
    from kivy.core.audio import SoundLoader

    with suppress(OSError), TemporaryDirectory() as folder:
        Path(folder, "sound.wav").write_bytes(wav)
        return SoundLoader.load(str(Path(folder, "sound.wav")))
    return None


class Sounds:
    def __init__(self) -> None:
        self.loaded: dict[str, Any] = {}

    def play(self, cue: str) -> None:
        if cue not in self.loaded:
            self.loaded[cue] = _load(_tune(_NOTES[cue]))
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
