"""What is plugged in, and the appliance's controls."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from companion.screen import files, theme
from companion.screen.box import GAP, Box
from companion.screen.controls import Act, choice_button
from companion.screen.qr import draw_qr
from companion.screen.question_view import UNSAVED_WARNING
from companion.screen.surface import Surface
from companion.screen.working import WorkingView
from companion.table.prompt import Choice
from companion.text import device_text, tr
from kiosk import hotspot, is_appliance, power, rotation, volume

if TYPE_CHECKING:
    from companion.screen.shell import Shell


def _labels() -> Mapping[str, bytes]:
    from vision.codes import CARDS
    from vision.labels import write_pdf
    from vision.sheets import SLIPS

    with TemporaryDirectory() as folder:
        for paper, sheet in SLIPS.items():
            write_pdf(Path(folder, f"card-labels-{paper}.pdf"), CARDS, sheet)
        return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


class DeviceView(WorkingView):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._status = self.status()

    def status(self) -> list[str]:
        devices = self.shell.devices
        working = devices.camera and devices.camera.preview()
        serial = [device_text(device) for device in devices.bridge.devices()] if devices.bridge else []
        return [
            device_text(devices.camera_status) or (tr("Camera: working") if working else tr("Camera: none found")),
            *(serial or [tr("Table unit and serial scanners: none found")]),
        ]

    def tick(self) -> None:
        if (status := self.status()) != self._status:
            self._status = status
            self.shell.refresh()

    def _volume(self, change: int) -> str:
        volume.choose(volume.current() + change)
        self.shell.post(partial(self.shell.devices.cue, "scan"))
        return tr("Volume: {percent}%", percent=volume.current())

    def _turn(self) -> None:
        # By half turns only: a quarter turn would leave the screen too narrow to turn back by touch.
        rotation.choose((rotation.current() + 180) % 360)
        self.shell.post(self.shell.quit)

    def _ask_to_restart(self) -> None:
        self._ask(tr("Restart now?"), tr("Restart"), partial(self.work, power.restart, tr("Restarting…")))

    def _ask_to_shut_down(self) -> None:
        self._ask(tr("Shut down now?"), tr("Shut down"), partial(self.work, power.shut_down, tr("Shutting down…")))

    def _ask(self, question: str, label: str, act: Act) -> None:
        library = self.shell.library
        library.tick()
        text = (
            tr(UNSAVED_WARNING)
            if library.unsaved
            else tr("Every step is saved. The game goes on from here at the next start.")
        )
        self.shell.ask(question, text, label, act)

    def controls(self) -> list[tuple[str, Choice]]:
        work = self.work
        save_labels = partial(work, lambda: files.save(_labels()), tr("Saving the labels…"))
        controls = [
            ("volume-off", Choice("quieter", tr("Quieter"), partial(work, partial(self._volume, -10)))),
            ("volume-high", Choice("louder", tr("Louder"), partial(work, partial(self._volume, 10)))),
            ("usb-flash-drive", Choice("labels", tr("Save card labels"), save_labels)),
        ]
        if is_appliance():
            controls += [
                ("screen-rotation", Choice("rotate", tr("Turn the screen"), partial(work, self._turn))),
                ("wifi", Choice("hotspot", tr("Hotspot"), lambda: self.shell.open(HotspotView(self.shell)))),
                ("restart", Choice("restart", tr("Restart"), self._ask_to_restart)),
                ("power", Choice("shutdown", tr("Shut down"), self._ask_to_shut_down)),
            ]
        return controls

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Devices"))
        buttons, lines = body.inset(14).cut_top(2 * 76 + GAP, 16)
        for cell, (icon, choice) in zip(buttons.grid(4, 2), self.controls(), strict=False):
            page.add_widget(choice_button(cell, choice, self.shell.run, icon=icon))
        for row, line in zip(lines.rows(len(self._status), 0, 40), self._status, strict=True):
            page.text(line, row, 18)
        return page


class HotspotView(WorkingView):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.found: hotspot.Hotspot | None = None
        self.work(self._ask)

    def _ask(self) -> None:
        self.found = hotspot.current()

    def _switch(self, on: bool) -> None:
        hotspot.switch(on)
        self._ask()

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Wi-Fi hotspot"))
        if not (found := self.found):
            return page
        code, words = body.inset(24).cut_left(300, 24)
        button, words = words.cut_bottom(56)
        switch = partial(self.work, partial(self._switch, not found.on), tr("Switching…"))
        choice = Choice("switch", tr("Switch it off") if found.on else tr("Switch it on"), switch, primary=not found.on)
        page.add_widget(choice_button(button, choice, self.shell.run))
        if found.on:
            draw_qr(page, code.sized(300, 300), found.join_text)
            lines = [
                tr("Point a phone's camera at the code to join."),
                tr("Network: {name}", name=found.name),
                tr("Password: {password}", password=found.password),
            ]
        else:
            page.icon("wifi", *code.center, 140, theme.BUTTON)
            lines = [
                tr("A network of its own for phones, where there is no other."),
                tr("While it is on, the Pi is off your Wi-Fi."),
            ]
        for row, line in zip(words.rows(len(lines), 0, 80), lines, strict=True):
            page.text(line, row, 21)
        return page
