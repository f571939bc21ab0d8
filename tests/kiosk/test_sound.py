"""The real aplay plays on cards that are pipes, and a folder stands in for /proc/asound."""

import os
import shutil
import threading
from array import array

import pytest

from companion.hub.voice import recording
from companion.screen import sounds
from kiosk import health, speaker, volume
from tests.firmware_bridge.rig import until
from tools.programs import need, path_of

ALSA = """pcm.sysdefault {
    @args [ CARD ]
    @args.CARD { type string }
    type empty
    slave.pcm { @func concat strings [ "card_" $CARD ] }
}
"""
BEEP = array("h", [1000] * 2000).tobytes()


class Cards:
    def __init__(self, folder):
        self.folder, self.heard, self._pipes = folder, {}, {}
        (folder / "alsa.conf").write_text(ALSA)

    def plug_in(self, name, *, usb=False, plays=True, opens=True):
        card = self.folder / f"card{len(self._pipes)}"
        os.mkfifo(self.folder / name)
        self._pipes[name], self.heard[name] = os.open(self.folder / name, os.O_RDWR | os.O_NONBLOCK), b""
        if opens:
            with (self.folder / "alsa.conf").open("a") as file:
                file.write(f'pcm.card_{name} {{ type file; file "{self.folder / name}"; slave.pcm.type null }}\n')
        (card / ("pcm0p" if plays else "pcm0c")).mkdir(parents=True)
        if usb:
            (card / "usbid").write_text("1908:2070\n")
        (card / "id").write_text(f"{name}\n")
        return card

    def listen(self):
        for name, pipe in self._pipes.items():
            try:
                self.heard[name] += os.read(pipe, 1 << 16)
            except BlockingIOError:
                continue

    def hear(self, name, samples):
        until(lambda: samples in self.heard[name], self.listen)


@pytest.fixture
def cards(appliance, programs, plug_in_screen, tmp_path, monkeypatch):
    need("aplay")
    (programs.folder / "aplay").symlink_to(path_of("aplay"))
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setattr(speaker, "CARDS", tmp_path)
    monkeypatch.setattr(speaker, "SEARCH_SECONDS", 0.02)
    return Cards(tmp_path)


@pytest.fixture
def kiosk_sounds(cards):
    playing = sounds.KioskSounds()
    yield playing
    playing.speaker.stop()
    until(lambda: all(thread.name != "speaker" for thread in threading.enumerate()), cards.listen)


def test_usb_comes_before_a_connected_screen_and_that_before_the_jack(cards, plug_in_screen):
    assert speaker.find() is None
    for name in ("Headphones", "vc4hdmi0", "vc4hdmi1"):
        cards.plug_in(name)
    cards.plug_in("Webcam", usb=True, plays=False)
    assert speaker.find().id == "Headphones"
    plug_in_screen("HDMI-A-2", "1024x600")
    assert speaker.find().id == "vc4hdmi1"
    cards.plug_in("UACDemo", usb=True)
    assert speaker.find().id == "UACDemo"


def test_a_screen_that_takes_no_sound_is_passed_over_but_a_busy_card_is_not(cards, plug_in_screen, programs):
    plug_in_screen("HDMI-A-1", "1024x600")
    cards.plug_in("vc4hdmi0", opens=False)
    cards.plug_in("Headphones")
    assert speaker.find().id == "Headphones"
    (programs.folder / "aplay").unlink()
    programs.add("aplay", "echo 'aplay: main:831: audio open error: Device or resource busy' >&2; exit 1")
    assert speaker.find().id == "vc4hdmi0"


def test_sound_follows_a_speaker_that_is_plugged_in_late_and_pulled_out(cards, kiosk_sounds):
    def beep_is_heard_on(name):
        cards.heard[name] = b""
        cards.hear(name, bytes(1 << 17))
        kiosk_sounds.speaker.play("cue", BEEP)
        cards.hear(name, BEEP)

    cards.plug_in("Headphones")
    beep_is_heard_on("Headphones")
    usb = cards.plug_in("UACDemo", usb=True)
    beep_is_heard_on("UACDemo")
    shutil.rmtree(usb)
    beep_is_heard_on("Headphones")


def test_a_cue_is_mixed_into_speech(cards, kiosk_sounds):
    cards.plug_in("vc4")
    cards.hear("vc4", bytes(1000))
    kiosk_sounds.speaker.play("speech", array("h", [32000] * 500_000).tobytes())
    kiosk_sounds.speaker.play("cue", array("h", [-2000, 2000] * 1000).tobytes())
    cards.hear("vc4", array("h", [30000, 32767] * 1000).tobytes())


def test_speech_has_the_rate_of_the_stream():
    need("espeak-ng")
    wav, seconds = recording("Epidemic in Lima", "en")
    assert len(sounds._samples(wav)) == round(2 * speaker.RATE * seconds)


def test_the_volume_and_the_doctor_mean_that_card(cards, programs, monkeypatch):
    monkeypatch.setattr(health, "installed", lambda: True)
    cards.plug_in("Headphones")
    cards.plug_in("UACDemo", usb=True)
    programs.add("amixer", prints="Simple mixer control 'PCM',0\n  Mono: Playback 44 [29%] [on]\n")
    assert health.sound() == "Sound goes to the card UACDemo (USB). The volume is 29%."
    volume.choose(40)
    assert programs.calls()[-1] == "amixer -M -c UACDemo sset PCM playback 40% unmute"
