"""Each role's color and emblem. The colors follow the real pawns where we know them, lightened to carry dark text."""

from colorsys import hls_to_rgb
from typing import NamedTuple
from zlib import crc32


class RoleLook(NamedTuple):
    color: str
    """Six hex digits."""
    emblem: str
    """The name of an icon."""


_LOOKS = {
    "archivist": RoleLook("5b8ff9", "bookshelf"),
    "bio-terrorist": RoleLook("8f7fb8", "incognito"),
    "cdc": RoleLook("cfe0e8", "domain"),
    "containment-specialist": RoleLook("f0deb0", "hazard-lights"),
    "contingency-planner": RoleLook("6fe0ee", "briefcase"),
    "dispatcher": RoleLook("e873d8", "headset"),
    "epidemiologist": RoleLook("ffbccb", "magnify"),
    "field-director": RoleLook("b0ad3c", "bullhorn"),
    "field-operative": RoleLook("ffe14d", "test-tube"),
    "generalist": RoleLook("aab2ba", "tools"),
    "local-liaison": RoleLook("b79cff", "handshake"),
    "medic": RoleLook("ff9a3c", "medical-bag"),
    "operations-expert": RoleLook("b2e86a", "account-hard-hat"),
    "pilot": RoleLook("b4d0ff", "airplane"),
    "quarantine-specialist": RoleLook("36a862", "shield-check"),
    "researcher": RoleLook("bd8a5e", "notebook"),
    "scientist": RoleLook("ffffff", "flask"),
    "troubleshooter": RoleLook("f2605a", "binoculars"),
    "virologist": RoleLook("2bbfb0", "microscope"),
}


def role_look(role: str) -> RoleLook:
    """A role that is not listed gets a plain emblem, and a light color that depends only on its id."""
    if role in _LOOKS:
        return _LOOKS[role]
    channels = hls_to_rgb(crc32(role.encode()) % 360 / 360, 0.75, 0.6)
    return RoleLook(bytes(round(255 * channel) for channel in channels).hex(), "account")
