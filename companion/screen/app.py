"""The running app: the shell, and the devices that post to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kivy.app import App
from kivy.base import ExceptionManager
from kivy.clock import Clock
from kivy.core.window import Window

from companion.record.settings import SettingsFile
from companion.referee.saved import open_games
from companion.screen.shell import RETRY_SECONDS, Shell
from companion.screen.trouble import Rescuer
from companion.text import set_language
from companion.web.service import Where


@dataclass(frozen=True)
class Launch:
    games: Path
    camera: int | str | None
    """None to look for one."""
    use_camera: bool
    ports: Sequence[str]
    kiosk: bool
    phone: Where


class CompanionApp(App):
    title = "Pandemic companion"

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self._launch = launch

    def build(self) -> Shell:
        settings = SettingsFile(self._launch.games.with_name("settings.json"))
        set_language(settings.now.language)
        journal, referee, warning = open_games(self._launch.games)
        self.shell = Shell(journal, referee, f"{warning} {settings.warning}".strip(), settings)
        if not (referee or settings.now.toured or self.shell.notice):
            self.shell.show_tour()
        self._retrying = Clock.schedule_interval(lambda _elapsed: settings.catch_up(), RETRY_SECONDS)
        self._rescuer = Rescuer(self.shell)
        ExceptionManager.add_handler(self._rescuer)
        return self.shell

    def open_settings(self, *_args: object) -> bool:
        """F1 would open Kivy's own settings panel."""
        return False

    def on_start(self) -> None:
        Window.bind(on_flip=self._after_first_frame)

    def _after_first_frame(self, _window: object) -> None:
        Window.unbind(on_flip=self._after_first_frame)
        Clock.schedule_once(self._start_devices)

    def _start_devices(self, _elapsed: float) -> None:
        launch = self._launch
        self.shell.devices.start(launch.ports, kiosk=launch.kiosk)
        self.shell.devices.start_phone(launch.phone)
        if launch.use_camera:
            self.shell.devices.start_camera(launch.camera)

    def on_stop(self) -> None:
        ExceptionManager.remove_handler(self._rescuer)
        self._retrying.cancel()
        self.shell.settings_file.catch_up()
        self.shell.close()
