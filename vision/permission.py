"""Find out whether the system forbids a webcam that did not open. OpenCV gives no reason."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

DEVICES = Path("/dev")

_CONSENT = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"


def is_forbidden(index: int) -> bool:
    if sys.platform == "win32":
        import winreg

        # One switch is for the computer, one for the user, and one for the user's desktop programs.
        user, computer = winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE
        for root, name in ((computer, _CONSENT), (user, _CONSENT), (user, rf"{_CONSENT}\NonPackaged")):
            with suppress(OSError), winreg.OpenKey(root, name) as key:
                if winreg.QueryValueEx(key, "Value")[0] == "Deny":
                    return True
        return False
    if sys.platform == "darwin":
        # Programs share a Mac's cameras, so one that is there and does not open has been forbidden.
        return index < _cameras_of_mac()
    device = DEVICES / f"video{index}"
    return device.exists() and not os.access(device, os.R_OK | os.W_OK)


@cache
def _cameras_of_mac() -> int:
    listing = subprocess.run(["system_profiler", "-json", "SPCameraDataType"], capture_output=True, text=True)
    return len(json.loads(listing.stdout or "{}").get("SPCameraDataType", []))
