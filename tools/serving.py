"""`companion serve`, run as its users run it."""

import os
import subprocess
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Thread

from tools.browsers import NAME
from tools.running import COMMAND, PATIENCE
from tools.soak import own_devices


class Served:
    def __init__(self, process):
        self.process, self.printed, self._lines = process, [], SimpleQueue()
        Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        for line in self.process.stdout:
            self._lines.put(line.rstrip("\n"))
        self._lines.put(None)

    def next_link(self):
        """Return None if the command has ended without printing another."""
        while (line := self._lines.get(timeout=PATIENCE)) is not None:
            self.printed.append(line)
            if line.startswith("http://"):
                return line
        return None


@contextmanager
def serving(*, camera=None, command=COMMAND, port=0, name=NAME, folder=None, **environment):
    """Run it on loopback, with no display and none of this computer's devices, until the block ends."""
    options = [*own_devices(camera, port), "--host-name", name]
    kept = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "PYTHONPATH")}
    with subprocess.Popen(
        [*command, "serve", *options],
        cwd=folder,
        env=kept | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            yield Served(process)
        finally:
            process.kill()
