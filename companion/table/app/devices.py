"""What is plugged in, and the appliance's controls."""

from functools import partial
from pathlib import PurePath

from companion.scene.parts import Code, Emblem, Row, Text
from companion.scene.pieces import Buttons, Tone
from companion.scene.scenes import Sheet
from companion.table.app import files
from companion.table.app.question import UNSAVED_WARNING, ask, quit_app
from companion.table.host import Act
from companion.table.page import Page, Session
from companion.text import device_text, tr
from kiosk import KioskError, hotspot, is_appliance, power, rotation, sticks, updates, volume

_VOLUME_STEP = 10


def _find_update() -> tuple[sticks.Stick, str]:
    """Return the first stick, and the path on it of its newest update."""
    stick = files.needed_stick()
    with sticks.mounted(stick) as top:
        wheels = [*top.glob(updates.WHEELS), *(top / sticks.FOLDER).glob(updates.WHEELS)]
        if not wheels:
            raise KioskError(tr("There is no update on {stick}.", stick=device_text(stick.label)))
        return stick, str(max(wheels, key=lambda wheel: wheel.stat().st_mtime).relative_to(top))


def _install_update(stick: sticks.Stick, path: str) -> None:
    with sticks.mounted(stick) as top:
        updates.install(top / path)


class DevicesPage(Page):
    _shown: object = None

    def _status(self) -> list[str]:
        devices = self.session.host.devices
        working = devices.camera and devices.camera.preview()
        camera = device_text(devices.camera_status) or (tr("Camera: working") if working else tr("Camera: none found"))
        return [camera, *(devices.serial_status() or [tr("Table unit and serial scanners: none found")])]

    def tick(self) -> None:
        if (status := self._status()) != self._shown:
            self._shown = status
            self.session.refresh()

    def _change_volume(self, change: int) -> None:
        def job() -> int:
            volume.choose(volume.current() + change)
            return volume.current()

        def then(percent: int) -> None:
            self.session.host.devices.cue("scan")
            self.session.tell(tr("Volume: {percent}%", percent=percent))

        self.session.work(job, then)

    def _turn(self) -> None:
        # Only half turns are offered: a quarter turn would leave the screen too narrow to turn back by touch.
        self.session.work(
            lambda: rotation.choose((rotation.current() + 180) % 360), lambda _done: quit_app(self.session)
        )

    def _ask(self, question: str, label: str, job: Act, meanwhile: str) -> None:
        library = self.session.library
        library.tick()
        if library.unsaved:
            text = tr(UNSAVED_WARNING)
        else:
            text = tr("Every step is saved. The game goes on from here at the next start.")
        ask(self.session, question, text, label, partial(self.session.work_and_tell, job, meanwhile))

    def _volume_controls(self) -> Buttons:
        return (
            self.button(
                "quieter", tr("Quieter"), partial(self._change_volume, -_VOLUME_STEP), icon="volume-off", repeats=True
            ),
            self.button(
                "louder", tr("Louder"), partial(self._change_volume, _VOLUME_STEP), icon="volume-high", repeats=True
            ),
        )

    def _controls(self) -> Buttons:
        # With no window, the browsers play the sound, at their own volume.
        controls = self._volume_controls() if self.session.host.has_window else ()
        if not is_appliance():
            return controls
        restart = partial(self._ask, tr("Restart now?"), tr("Restart"), power.restart, tr("Restarting…"))
        shut_down = partial(self._ask, tr("Shut down now?"), tr("Shut down"), power.shut_down, tr("Shutting down…"))
        # With no screen of its own, a change of network would cut the table off.
        if self.session.host.has_window:
            controls += (
                self.button("rotate", tr("Rotate the screen"), self._turn, icon="screen-rotation"),
                self.button("hotspot", tr("Hotspot"), self._open_hotspot, icon="wifi"),
            )
        return (
            *controls,
            self.button("update", tr("Update"), self._offer_update, icon="usb-flash-drive"),
            self.button("restart", tr("Restart"), restart, icon="restart"),
            self.button("shutdown", tr("Shut down"), shut_down, icon="power"),
        )

    def _offer_update(self) -> None:
        session = self.session

        def offer(found: tuple[sticks.Stick, str]) -> None:
            install = partial(
                session.work, partial(_install_update, *found), lambda _done: quit_app(session), tr("Updating…")
            )
            text = tr(
                "The app restarts with {file}. Your games are kept. If it does not start, this version comes back.",
                file=PurePath(found[1]).name,
            )
            ask(session, tr("Update now?"), text, tr("Update"), install)

        session.work(_find_update, offer)

    def _open_hotspot(self) -> None:
        def then(found: hotspot.Hotspot) -> None:
            if self.session.pages[-1] is self:
                self.session.open(HotspotPage(self.session, found))

        self.session.work(hotspot.current, then)

    def content(self) -> Sheet:
        rows = [Row(controls, columns=4)] if (controls := self._controls()) else []
        return self.sheet(tr("Devices"), *rows, *(Text(line, centered=False) for line in self._status()))


class HotspotPage(Page):
    def __init__(self, session: Session, found: hotspot.Hotspot) -> None:
        super().__init__(session)
        self.found = found

    def _switch(self) -> hotspot.Hotspot:
        hotspot.switch(not self.found.on)
        return hotspot.current()

    def content(self) -> Sheet:
        found = self.found
        switch = partial(self.session.work, self._switch, partial(setattr, self, "found"), tr("Switching…"))
        button = self.button(
            "switch", tr("Switch it off") if found.on else tr("Switch it on"), switch, primary=not found.on
        )
        if found.on:
            lines = [
                tr("Point a phone's camera at the code to join."),
                tr("Network: {name}", name=found.name),
                tr("Password: {password}", password=found.password),
            ]
        else:
            lines = [
                tr("A network of its own for phones, where there is no other."),
                tr("While it is on, the Pi is off your Wi-Fi."),
            ]
        aside = (Code.of(found.join_text) if found.on else Emblem("wifi", Tone.MUTED),)
        return self.sheet(
            tr("Wi-Fi hotspot"), *(Text(line, centered=False) for line in lines), Row((button,)), aside=aside
        )
