"""The web server runs while a browser is invited or expected, and no longer."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from companion.hub.guests import GuestHost, Guests
from companion.record.guest_list import GuestList
from companion.text import Declined, tr
from companion.web import Where, messages
from vision.in_view import Preview

if TYPE_CHECKING:
    from companion.web.server import Server


def code_in(link: str) -> str:
    return link.partition("#")[2]


class WebService:
    def __init__(self, hub: GuestHost, where: Where, guest_list: Path | None) -> None:
        self._hub, self._where, self.guests = hub, where, Guests(hub, GuestList(guest_list))
        self._server: Server | None = None
        self.problem = ""
        """Why the server could not start."""
        self._told = False

    def follow(self) -> None:
        """The hub calls this after every change, and several times a second, so a busy port is tried again."""
        self.guests.follow()
        self.guests.give_out_devices()
        if not self.guests.are_expected:
            self.stop()
        elif not self._server:
            self._start()
            self._report()

    def _start(self) -> None:
        from companion.web.server import Server

        where = self._where
        try:
            self._server, self.problem = Server(where.host, where.port, where.name, self.guests), ""
        except OSError as error:
            self.problem = str(error)

    def _trying(self) -> str:
        return tr("{problem} The app keeps trying.", problem=self.problem)

    def _report(self) -> None:
        told, self._told = self._told, not self._server
        if self._server and told:
            self._hub.attended.add_notice(tr("The web page is working again."))
        elif not self._server and not told:
            self._hub.attended.add_notice(self._trying())

    def stop(self) -> None:
        if self._server:
            self._server.stop()
            self._server = None

    def address(self) -> str:
        """Start listening. Return the page's address, or raise a refusal that says why there is none."""
        from companion.web.address import for_phones

        if not self._server:
            self._start()
        if not self._server:
            raise Declined(self._trying())
        if not (address := self._where.name or for_phones(self._where.host)):
            raise Declined(
                tr("This computer is on no network. Join the phone's Wi-Fi, or use the hotspot under Devices.")
            )
        return f"http://{address}:{self._server.port}/"

    @property
    def port(self) -> int:
        return self._server.port if self._server else self._where.port

    # For the pages

    def invite(self, seat: str) -> str:
        return f"{self.address()}#{self.guests.door.invite(seat)}"

    def withdraw(self, link: str) -> None:
        self.guests.door.invitations.pop(code_in(link), None)

    def is_used(self, link: str) -> bool:
        return self.guests.door.is_spent(code_in(link))

    def is_connected(self, key: str) -> bool:
        return bool(self.guests.tabs_of(key))

    def table_screens(self) -> dict[str, int]:
        return self.guests.door.table_screens()

    def remove(self, key: str) -> None:
        self.guests.remove(key)

    # For the devices

    def play(self, cue: str) -> None:
        self.guests.to_table_screens(messages.Cue(cue))

    def speak(self, wav: bytes) -> None:
        self.guests.to_table_screens(messages.Speech(wav), only_attended=True)

    def show_camera(self, preview: Preview) -> None:
        for screen in self.guests.screens:
            screen.show_camera(preview)
