"""The long runs of `make soak`, each a command such as `python -m tools.soak.kills`."""

import os
import socket
import tempfile
from contextlib import contextmanager
from pathlib import Path

_FOLDERS = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR")
_OF_THE_MACHINE = ("DISPLAY", "NOTIFY_SOCKET", "PANDEMIC_KIOSK_STATE", "KIVY_HOME", "XDG_DOCUMENTS_DIR")


@contextmanager
def own_home():
    """Give this process and its children a temporary home folder, and no screen or speaker, for good."""
    with tempfile.TemporaryDirectory(prefix="companion-soak-") as folder:
        for name in _OF_THE_MACHINE:
            os.environ.pop(name, None)
        # Otherwise every start would compile the app anew, which an installed one never does.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update({name: str(Path(folder, name.lower())) for name in _FOLDERS})
        os.environ.update(HOME=folder, SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
        # SDL would turn a request to terminate into an event that these runs never read.
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
        yield Path(folder)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def own_devices(camera=None, port=0):
    """Arguments that keep the app off the machine's cameras, serial ports and network."""
    eye = ["--camera", str(camera)] if camera else ["--no-camera"]
    network = ["--host", "127.0.0.1", "--port", str(port or free_port())]
    return [*eye, "--serial", str(Path.home() / "no-such-port"), *network]


def resident_megabytes(process="self"):
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
