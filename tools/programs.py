"""System programs that the app or its tests need. `python -m tools.programs [NAME...]` installs the missing ones."""

import ctypes.util
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

DEBIAN_PACKAGES = {
    "venv": ["python3-venv"],
    "opengl": ["libgl1", "libegl1", "libgl1-mesa-dri"],
    "fonts": [
        "libpangocairo-1.0-0",
        "fontconfig",
        "fonts-dejavu-core",
        "fonts-noto-core",
        "fonts-noto-cjk",
        "fonts-noto-color-emoji",
    ],
    "Xvfb": ["xvfb", "xauth"],
    "xdotool": ["xdotool"],
    "pdftoppm": ["poppler-utils"],
    "chromium": ["chromium"],
    "firefox-esr": ["firefox-esr"],
    "npm": ["npm"],
    "micropython": ["micropython"],
    "espeak-ng": ["espeak-ng"],
    "aplay": ["alsa-utils"],
    "xkbcommon": ["libxkbcommon0", "xkb-data"],
    "shellcheck": ["shellcheck"],
    "systemd-analyze": ["systemd"],
}
FONTS = ("DejaVu Sans", "Noto Sans Devanagari", "Noto Sans CJK JP", "Noto Color Emoji")
# Bookworm has no MicroPython, so there it comes from conda-forge, into this folder.
CONDA_PREFIX = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "pandemic-companion-tests")
# Read now, since some tests empty the PATH.
SEARCH_PATH = os.pathsep.join([*os.get_exec_path(), str(CONDA_PREFIX / "bin")])


def path_of(name):
    return shutil.which(name, path=SEARCH_PATH)


def font_file(family):
    found = subprocess.run(
        [path_of("fc-list"), "-f", "%{file}\n", f"{family}:weight=80:slant=0:width=100"], capture_output=True, text=True
    )
    return found.stdout.partition("\n")[0]


def present(name):
    if name == "venv":
        return importlib.util.find_spec("ensurepip") is not None
    if name == "opengl":
        return sys.platform != "linux" or all(ctypes.util.find_library(library) for library in ("GL", "EGL"))
    if name == "xkbcommon":
        return bool(ctypes.util.find_library(name))
    if name == "fonts":
        return bool(ctypes.util.find_library("pangocairo-1.0") and path_of("fc-list")) and all(map(font_file, FONTS))
    return path_of(name) is not None


def advice(name):
    text = f"{name} is missing. On Debian or Ubuntu: sudo apt-get install {' '.join(DEBIAN_PACKAGES[name])}"
    if name == "micropython":
        text += f". On Bookworm: micromamba create -p {CONDA_PREFIX} -c conda-forge micropython"
    return text


def need(*names):
    """Skip the calling test when a program is missing, or fail it with CI=true."""
    import pytest

    for name in names:
        if not present(name):
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice(name))


def apt_get():
    """The command that runs apt-get without asking for a password, if there is one."""
    if not shutil.which("apt-get"):
        return None
    command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() == 0:
        return command
    if shutil.which("sudo") and subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0:
        return ["sudo", "-n", *command]
    return None


def in_apt(package):
    return bool(subprocess.run(["apt-cache", "madison", package], capture_output=True).stdout)


def install_from_conda(name):
    if conda := shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda"):
        print("Installing", name, "from conda-forge", flush=True)
        subprocess.run([conda, "create", "-q", "-y", "-p", CONDA_PREFIX, "-c", "conda-forge", name])


def install(names):
    packages = [package for name in names if not present(name) for package in DEBIAN_PACKAGES[name]]
    if packages and (apt := apt_get()):
        print("Installing", *packages, flush=True)
        subprocess.run([*apt, "update"])
        # One package that this release lacks would stop all the others.
        available = filter(in_apt, packages)
        subprocess.run([*apt, "install", "-y", "--no-install-recommends", *available], stdout=subprocess.DEVNULL)
    if "micropython" in names and not present("micropython"):
        install_from_conda("micropython")
    for name in names:
        if not present(name):
            print(advice(name))


if __name__ == "__main__":
    install(sys.argv[1:] or list(DEBIAN_PACKAGES))
