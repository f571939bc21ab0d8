"""Control of the Raspberry Pi kiosk, as its unprivileged user. This package knows no rules and no Kivy.

Every failure raises `KioskError`, whose text can be shown to the players.
"""

from kiosk.system import KioskError, is_appliance

__all__ = ["KioskError", "is_appliance"]
