"""Restart or shut down the computer. To restart only the app, exit, and systemd starts it again."""

from device_sentences import Sentence as _
from kiosk.system import require_appliance, run


def restart() -> None:
    require_appliance(_("Only the installed kiosk can restart the computer."))
    run(_("Could not restart: {reason}."), "systemctl", "--no-ask-password", "reboot")


def shut_down() -> None:
    require_appliance(_("Only the installed kiosk can shut the computer down."))
    run(_("Could not shut down: {reason}."), "systemctl", "--no-ask-password", "poweroff")
