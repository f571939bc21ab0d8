"""Everything beside the screens: the camera, serial devices, the web server, sound and speech."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING, Protocol, cast

from companion.hub import voice
from companion.hub.scanned_text import scan_of, typed_scan
from companion.record.settings import Settings
from companion.rules import State
from companion.table.host import Act
from companion.table.pictures import pawn
from companion.text import device_text, tr
from vision.codes import Scan
from vision.in_view import InView, Preview
from vision.learned.store import Store

if TYPE_CHECKING:
    # These are slow to import, and the first frame needs none of them.
    from companion.hub.web_service import WebService
    from firmware_bridge import Bridge, KeyboardScanner, Lights
    from vision.camera import Camera


class Speaker(Protocol):
    def play(self, cue: str) -> None: ...
    def speak(self, wav: bytes) -> None: ...
    def hush(self) -> None: ...


class Listener(Protocol):
    """The hub, as the devices know it. They call only `post` from their own threads."""

    learned: Store

    @property
    def settings(self) -> Settings: ...
    def post(self, act: Act) -> None: ...
    def on_beep(self, scan: Scan) -> None: ...
    def on_cards(self, view: InView) -> None: ...
    def on_press(self, button: str) -> None: ...
    def tell(self, text: str) -> None: ...
    def changed(self) -> None: ...


def lights_for(state: State | None) -> Lights:
    from firmware_bridge import DiseaseState, Lights

    if state is None:
        return Lights()
    diseases = cast(dict[str, DiseaseState], dict(state.diseases))
    if state.turn not in state.roles or state.result:
        return Lights(state.outbreaks, state.rate_marker, diseases)
    red, green, blue = bytes.fromhex(pawn(state, state.turn).color)
    return Lights(state.outbreaks, state.rate_marker, diseases, state.seats.index(state.turn), (red, green, blue))


class Devices:
    """Each method does nothing for a device that has not been started or is not plugged in."""

    def __init__(self, hub: Listener) -> None:
        self._hub = hub
        self.camera: Camera | None = None
        self.camera_status = ""
        self.has_scanner = False
        self.bridge: Bridge | None = None
        self.web: WebService | None = None
        self.speaker: Speaker | None = None
        self._voice: voice.Voice | None = None
        self._scanner: KeyboardScanner | None = None

    def start_serial(self, ports: Sequence[str]) -> None:
        from firmware_bridge import Bridge

        hub = self._hub
        self.bridge = Bridge(
            ports,
            self._post_text,
            lambda button: hub.post(partial(hub.on_press, button)),
            lambda status: hub.post(lambda: hub.tell(device_text(status))),
        )
        self.bridge.start()
        hub.changed()

    def start_camera(self, source: int | str | None) -> None:
        """The camera starts on another thread, since importing OpenCV takes a while on a Pi."""
        hub = self._hub

        def start() -> None:
            from vision.camera import Camera

            self.camera = Camera(
                source,
                lambda view: hub.post(partial(hub.on_cards, view)),
                lambda status: hub.post(partial(self._note_camera, status)),
                learned=hub.learned,
            )
            self.camera.start()

        Thread(target=start, name="camera start", daemon=True).start()

    def stop(self) -> None:
        for device in (self.camera, self.bridge, self.web, self._voice):
            if device:
                device.stop()

    def preview(self) -> Preview | None:
        return self.camera.preview() if self.camera else None

    @property
    def reads_cards(self) -> bool:
        """Whether showing a card would do anything. A scanner cannot be known before its first card."""
        return self.has_scanner or self.preview() is not None

    def serial_status(self) -> list[str]:
        return [device_text(str(device)) for device in self.bridge.devices()] if self.bridge else []

    def _note_camera(self, status: str) -> None:
        self.camera_status = status
        self._hub.tell(device_text(status) or tr("The camera is working again."))

    def _post_text(self, text: str) -> None:
        self._hub.post(partial(self._hub.on_beep, scan_of(text)))

    def typed(self, text: str) -> None:
        """Take keys from a scanner that types. A code may end in silence, so the hub also calls this with no text."""
        if not (text or self._scanner):
            return
        from firmware_bridge import KeyboardScanner

        self._scanner = self._scanner or KeyboardScanner()
        for scanned in self._scanner.feed(text, monotonic()):
            self._hub.post(partial(self._hub.on_beep, typed_scan(scanned)))

    def show(self, state: State | None) -> None:
        if self.speaker and not self._speaking:
            self.speaker.hush()
        if self.bridge:
            self.bridge.show(lights_for(state))

    def cue(self, cue: str) -> None:
        """Play the sound for a scan, a refusal or a great event of the game."""
        if not self._hub.settings.sound:
            return
        if self.speaker:
            self.speaker.play(cue)
        if self.web:
            self.web.play(cue)
        if self.bridge:
            # The table unit knows three sounds.
            self.bridge.beep({"refusal": "refusal", "epidemic": "epidemic", "loss": "epidemic"}.get(cue, "scan"))

    def can_speak(self) -> bool:
        return voice.can_speak()

    @property
    def _speaking(self) -> bool:
        return self._hub.settings.sound and self._hub.settings.speech

    def say(self, text: str) -> None:
        if text and (self.speaker or self.web) and self._speaking:
            self._voice = self._voice or voice.Voice(lambda wav: self._hub.post(partial(self._speak, wav)))
            self._voice.say(text, self._hub.settings.language)

    def _speak(self, wav: bytes) -> None:
        if (speaker := self.speaker or self.web) and self._speaking:
            speaker.speak(wav)
