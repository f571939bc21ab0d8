"""Spoken announcements, by espeak-ng."""

import shutil
import subprocess
import wave
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Event, Thread

PROGRAM = "espeak-ng"
_LONGEST_SECONDS = 60


def can_speak() -> bool:
    return shutil.which(PROGRAM) is not None


def plain(text: str) -> str:
    """espeak-ng takes what stands between double brackets for phonemes, and a name must stay text."""
    return text.replace("[", " ").replace("]", " ")


def recording(text: str, language: str) -> tuple[bytes, float]:
    """Return the spoken text as a WAV file, with its length in seconds."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "speech.wav")
        command = [PROGRAM, "-v", language, "-b", "1", "-w", str(path), "--stdin"]
        subprocess.run(command, input=plain(text).encode(), capture_output=True, timeout=_LONGEST_SECONDS, check=True)
        with wave.open(str(path)) as file:
            return path.read_bytes(), file.getnframes() / file.getframerate()


class Voice:
    """One announcement after another, made off the UI thread. If play runs ahead, what is out of date is skipped.

    They go to `play` because the app holds the sound card, which on HDMI has room for one program only.
    """

    def __init__(self, play: Callable[[bytes], None]) -> None:
        self._play, self._stopped = play, Event()
        self._waiting: SimpleQueue[tuple[str, str] | None] = SimpleQueue()
        Thread(target=self._run, name="voice", daemon=True).start()

    def say(self, text: str, language: str) -> None:
        self._waiting.put((text, language))

    def stop(self) -> None:
        self._stopped.set()
        self._waiting.put(None)

    def _run(self) -> None:
        while (said := self._waiting.get()) and not self._stopped.is_set():
            if self._waiting.qsize() <= 1:
                with suppress(OSError, EOFError, subprocess.SubprocessError, wave.Error):
                    wav, seconds = recording(*said)
                    self._play(wav)
                    self._stopped.wait(seconds)
