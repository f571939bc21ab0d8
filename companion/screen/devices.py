"""Everything beside the screen: camera, serial devices, the phone, a scanner that types, sound and the dimmer."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING, cast

from kivy.clock import Clock

from companion.rules import State
from companion.screen import theme
from companion.screen.sounds import Sounds
from companion.screen.voice import Voice
from companion.text import device_text, tr
from companion.web.service import PhoneService, Where
from firmware_bridge import Bridge, DiseaseState, KeyboardScanner, Lights
from kiosk import watchdog
from kiosk.backlight import Dimmer
from vision.codes import Scan, card_for

if TYPE_CHECKING:
    from companion.screen.shell import Shell
    from vision.camera import Camera

_TICK = 0.25


def lights_for(state: State | None) -> Lights:
    if state is None:
        return Lights()
    diseases = cast(dict[str, DiseaseState], dict(state.diseases))
    if state.turn not in state.roles or state.result:
        return Lights(state.outbreaks, state.rate_marker, diseases)
    red, green, blue = (round(255 * part) for part in theme.pawn_color(state, state.turn).dark[:3])
    return Lights(state.outbreaks, state.rate_marker, diseases, state.seats.index(state.turn), (red, green, blue))


class Devices:
    """Until `start`, and for whatever is not plugged in, each method does nothing."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.camera: Camera | None = None
        self.camera_status = ""
        self.bridge: Bridge | None = None
        self.phone: PhoneService | None = None
        self.sounds: Sounds | None = None
        self.dimmer: Dimmer | None = None
        self._voice: Voice | None = None
        self._scanner = KeyboardScanner()
        self._ticking = Clock.create_trigger(self._tick, _TICK, interval=True)

    def start(self, ports: Sequence[str], *, kiosk: bool = False) -> None:
        shell = self.shell
        self.sounds = Sounds()
        self.dimmer = Dimmer(monotonic()) if kiosk else None
        self.bridge = Bridge(
            ports,
            self._post_text,
            lambda button: shell.post(partial(shell.press, button)),
            lambda status: shell.post(lambda: shell.tell(device_text(status))),
        )
        self.follow()
        self.bridge.start()
        self._ticking()

    def start_phone(self, where: Where) -> None:
        self.phone = PhoneService(where, self.shell.post, self.shell.after_secret_input, self.shell.add_notice)
        self.follow()

    def start_camera(self, source: int | str | None) -> None:
        """Off this thread, since importing OpenCV takes a while on a Pi."""

        def start() -> None:
            from vision.camera import Camera

            self.camera = Camera(source, self.shell.post_cards, lambda text: self.shell.post(partial(self._note, text)))
            self.camera.start()

        Thread(target=start, name="camera start", daemon=True).start()

    def stop(self) -> None:
        self._ticking.cancel()
        for device in (self.camera, self.bridge, self.phone, self._voice):
            if device:
                device.stop()

    def _note(self, status: str) -> None:
        self.camera_status = status
        self.shell.tell(device_text(status) or tr("The camera is working again."))

    def _post_text(self, text: str) -> None:
        card = card_for(text.upper())
        self.shell.post_scan(Scan((card,)) if card else Scan(foreign=(text,)))

    def typed(self, text: str) -> None:
        for scanned in self._scanner.feed(text, monotonic()):
            self._post_text(scanned)

    def _tick(self, _elapsed: float) -> None:
        watchdog.beat()
        self.typed("")
        if self.phone:
            self.phone.tick()
        if self.dimmer and not self.dimmer.dimmed:
            self.dimmer.tick(monotonic())
            if self.dimmed:
                self.shell.refresh()

    @property
    def dimmed(self) -> bool:
        return bool(self.dimmer and self.dimmer.dimmed)

    def wake(self) -> bool:
        """Note that someone is there. True if the screen was dim."""
        woken = bool(self.dimmer and self.dimmer.wake(monotonic()))
        if woken:
            self.shell.refresh()
        return woken

    def follow(self) -> None:
        """Bring the voice, the lamps and the phone up to date."""
        shell = self.shell
        if shell.table:
            self.say(shell.table.announcer.news())
        if self.sounds and not self.speaking:
            self.sounds.hush()
        if self.bridge:
            self.bridge.show(lights_for(shell.table.state if shell.table else None))
        if self.phone:
            self.phone.follow(shell.desk)

    def cue(self, cue: str) -> None:
        """scan, refusal or epidemic."""
        if not self.shell.settings.sound:
            return
        if self.sounds:
            self.sounds.play(cue)
        if self.bridge:
            self.bridge.beep(cue)

    @property
    def speaking(self) -> bool:
        return self.shell.settings.sound and self.shell.settings.speech

    def say(self, text: str) -> None:
        if text and self.sounds and self.speaking:
            self._voice = self._voice or Voice(lambda wav: self.shell.post(partial(self._speak, wav)))
            self._voice.say(text, self.shell.settings.language)

    def _speak(self, wav: bytes) -> None:
        if self.sounds and self.speaking:
            self.sounds.speak(wav)
