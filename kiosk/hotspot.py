"""The Wi-Fi hotspot that `install.sh --hotspot` prepares. Switching takes seconds, so keep it off the UI thread."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from device_sentences import Sentence as _
from kiosk.system import KioskError, ProgramFailed, flag_path, require_appliance, run, save_flag

CONNECTION = "pandemic-hotspot"
CREDENTIALS = Path("/etc/pandemic-companion/hotspot")
ADDRESS = "10.42.0.1"
FLAG = "hotspot-on"
NEIGHBORS = Path("/proc/net/arp")


@dataclass(frozen=True)
class Hotspot:
    name: str
    password: str
    on: bool
    address: str = ADDRESS
    """The Pi's own address on the hotspot's network."""

    @property
    def join_text(self) -> str:
        """The text of a QR code that makes a phone offer to join the hotspot."""
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"


def current() -> Hotspot:
    name, password = _credentials()
    failure = _("Could not ask about the hotspot: {reason}.")
    active = run(failure, "nmcli", "--get-values", "NAME", "connection", "show", "--active")
    return Hotspot(name, password, CONNECTION in active.splitlines())


def behind(address: str) -> Hotspot | None:
    """Return the hotspot if this address of the computer's own is the hotspot's, which then must be on."""
    with suppress(KioskError):
        return Hotspot(*_credentials(), on=True) if address == ADDRESS else None
    return None


def guests() -> set[str]:
    """Return the addresses of the devices that have joined. Each has asked the Pi for something, if only for a name."""
    rows = [line.split() for line in NEIGHBORS.read_text().splitlines()[1:]]
    network = ADDRESS.removesuffix("1")
    return {address for address, _type, flags, *_rest in rows if address.startswith(network) and flags != "0x0"}


def switch(on: bool) -> None:
    """Switch the hotspot, and save the choice for the next boot. While it is on, the Pi leaves any other Wi-Fi."""
    require_appliance(_("Only the installed kiosk can switch the hotspot."))
    if current().on != on:
        failure = _("Could not start the hotspot: {reason}.") if on else _("Could not stop the hotspot: {reason}.")
        try:
            run(failure, "nmcli", "--wait", "25", "connection", "up" if on else "down", "id", CONNECTION)
        except ProgramFailed as error:
            if "No suitable device" in error.stderr_line:
                raise KioskError(
                    _("Could not start the hotspot: there is no Wi-Fi radio, or it is blocked.")
                ) from error
            raise
    save_flag(FLAG, on)


def restore() -> None:
    if flag_path(FLAG).exists():
        switch(True)


def _credentials() -> tuple[str, str]:
    try:
        name, password = CREDENTIALS.read_text().splitlines()
    except PermissionError:
        raise KioskError(_("Only the installed kiosk can use the hotspot.")) from None
    except (OSError, ValueError):
        raise KioskError(_("No hotspot is set up. Run the installer with --hotspot and your country's code.")) from None
    return name, password
