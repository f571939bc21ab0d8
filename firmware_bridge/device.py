"""The status of the device on a port, and the sentence that describes it."""

from dataclasses import dataclass
from typing import Literal

from device_sentences import Sentence as _

Kind = Literal["table unit", "scanner", "unknown"]
Problem = Literal["unplugged", "forbidden", "busy", "not serial", "silent", "other version"]


@dataclass(frozen=True)
class Device:
    port: str
    kind: Kind
    """A scanner is "unknown" until its first scan."""
    problem: Problem | None = None

    def __str__(self) -> str:
        lines = {
            "table unit": _("Table unit on {port}: {status}"),
            "scanner": _("Scanner on {port}: {status}"),
            "unknown": _("{port}: {status}"),
        }
        statuses = {
            None: _("listening") if self.kind == "unknown" else _("connected"),
            "unplugged": _("not plugged in"),
            "forbidden": _("no permission to use it; add this user to the dialout group and log in again"),
            "busy": _("another program is using it"),
            "not serial": _("it does not work as a serial port"),
            "silent": _("it has stopped answering; unplug it and plug it in again"),
            "other version": _("its firmware is for another version; run: companion flash"),
        }
        return lines[self.kind].format(port=self.port, status=statuses[self.problem])
