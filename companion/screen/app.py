"""The running app: a hub, the window that shows its main client, and the devices."""

import gc
from collections.abc import Sequence
from pathlib import Path
from time import monotonic

from kivy.app import App
from kivy.base import ExceptionHandler, ExceptionManager, stopTouchApp
from kivy.clock import Clock
from kivy.core.window import Window
from msgspec import Struct

from companion.hub.client import Client
from companion.hub.hub import Hub
from companion.screen.root import Root
from companion.web import Where
from kiosk import is_appliance
from kiosk.backlight import Dimmer


class Launch(Struct, frozen=True):
    games: Path
    camera: int | str | None
    """With None, the app looks for a camera."""
    use_camera: bool
    ports: Sequence[str]
    kiosk: bool
    web: Where


class Rescuer(ExceptionHandler):
    def __init__(self, client: Client) -> None:
        self.client = client

    def handle_exception(self, exception: BaseException) -> int:
        if not isinstance(exception, Exception):
            return int(ExceptionManager.RAISE)
        self.client.rescue(exception)
        return int(ExceptionManager.PASS)


class CompanionApp(App):
    title = "Pandemic companion"

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self._launch = launch

    def build(self) -> Root:
        self.hub = Hub.open(self._launch.games)
        self.hub.on_stop = stopTouchApp
        self._rescuer = Rescuer(self.hub.main)
        ExceptionManager.add_handler(self._rescuer)
        return Root(self.hub, self.hub.main)

    def open_settings(self, *_args: object) -> bool:
        """F1 would open Kivy's own settings panel."""
        return False

    def on_start(self) -> None:
        Window.bind(on_flip=self._after_first_frame)

    def _after_first_frame(self, _window: object) -> None:
        Window.unbind(on_flip=self._after_first_frame)
        gc.freeze()
        gc.enable()
        Clock.schedule_once(self._start_devices)

    def _start_devices(self, _elapsed: float) -> None:
        launch, hub = self._launch, self.hub
        hub.devices.speaker = self.root.sounds
        if is_appliance():
            from companion.screen import appliance

            appliance.start(hub)
        hub.dimmer = Dimmer(monotonic()) if launch.kiosk else None
        hub.devices.start_serial(launch.ports)
        hub.start_web(launch.web)
        if launch.use_camera:
            hub.devices.start_camera(launch.camera)

    def on_stop(self) -> None:
        ExceptionManager.remove_handler(self._rescuer)
        self.root.close()
