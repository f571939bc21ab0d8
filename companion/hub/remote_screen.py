"""One browser tab that shows a client: its inputs are checked and passed on, and it is sent each new scene."""

from __future__ import annotations

from functools import partial
from io import BytesIO
from time import monotonic
from typing import TYPE_CHECKING

from companion.hub.client import Client
from companion.hub.half_made import HalfMade
from companion.hub.page_words import words
from companion.hub.scanned_text import typed_scan
from companion.record.guest_list import Tap
from companion.rules.model.cities import CITIES
from companion.scene.board import Board
from companion.scene.parts import Camera
from companion.scene.scenes import Game, Scene
from companion.text import tr
from companion.web import messages
from vision.in_view import Preview

if TYPE_CHECKING:
    from companion.web.connection import Connection

LATEST_TAP_SECONDS = 2
PICTURE_SECONDS = 0.2


class RemoteScreen:
    def __init__(self, connection: Connection, key: str, client: Client) -> None:
        self.connection, self.key, self.client = connection, key, client
        self._sent: messages.Shown | None = None
        self._language = ""
        self._meaning: object = None
        self._stamp = self._answered = 0
        self._picture_sent = -1, 0.0

    def _scene(self) -> Scene:
        """The stamp counts only changes that this viewer can see, so it gives no secret move away."""
        scene, page = self.client.scene(), self.client.pages[-1]
        if (meaning := (page, scene.context, page.position())) != self._meaning:
            self._meaning, self._stamp = meaning, self._stamp + 1
        return scene

    def publish(self) -> None:
        shown = messages.Shown(self._scene(), self._stamp, self._answered)
        if self._language != self.client.language:
            self._language = self.client.language
            self.connection.send(words(self._language))
        if shown != self._sent:
            self._sent = shown
            self.connection.send(shown)

    def take(self, message: messages.Input, half_made: HalfMade) -> None:
        client = self.client
        self._answered += 1
        self._scene()
        if isinstance(message, messages.HoldCity):
            if message.city in ("", *CITIES):
                client.hold_city(message.city)
        elif self.connection.delay_of(message.at) > LATEST_TAP_SECONDS:
            # A network that stalls delivers a tap when it recovers, by which time the player has given up on it.
            self.connection.forget_clock()
            client.tell(tr("Your last tap did not reach the table in time, and was not played."), refused=True)
        elif message.stamp != self._stamp:
            client.say_overtaken()
        else:
            client.touch()
            self._pass_on(message, half_made)

    def _pass_on(self, message: messages.Input, half_made: HalfMade) -> None:
        client = self.client
        match message:
            case messages.Pick(key=key):
                half_made.tap(Tap(key=key))
            case messages.TapCity(city=city) if city in CITIES:
                half_made.tap(Tap(city=city))
            case messages.Write(text=text):
                client.run(partial(client.pages[-1].on_written, text))
            case messages.Scanned(text=text) if client.is_shared:
                client.host.on_beep(typed_scan(text), client)

    def show_camera(self, preview: Preview) -> None:
        serial, at = self._picture_sent
        if not self._sent or not _has_camera(self._sent.scene):
            return
        if preview.serial != serial and monotonic() - at >= PICTURE_SECONDS:
            self._picture_sent = preview.serial, monotonic()
            self.connection.send(messages.CameraPicture(_jpeg(preview), preview.outlines))


def _has_camera(scene: Scene) -> bool:
    content = scene.content
    if isinstance(content, Game):
        return isinstance(content.main, Board) and content.main.camera
    return any(isinstance(part, Camera) for part in (*content.aside, *content.body))


def _jpeg(preview: Preview) -> bytes:
    from PIL import Image

    file = BytesIO()
    Image.frombytes("RGB", (preview.width, preview.height), preview.rgb).save(file, "JPEG")
    return file.getvalue()
