"""One thread opens, reads and writes every serial device."""

import logging
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Sequence

from firmware_bridge import discovery
from firmware_bridge.device import Device
from firmware_bridge.lights import Lights
from firmware_bridge.port import Port
from firmware_bridge.throttle import Throttle

BEEPS = ("scan", "refusal", "epidemic")
POLL_EVERY = 0.02
SEARCH_EVERY = 1.0

log = logging.getLogger(__name__)


class Bridge:
    """The bridge finds table units, and also scanners unless ports are given. Callbacks come from its own thread.

    With `every_scan`, scans are neither deduplicated nor rate-limited, which helps to test a scanner.
    """

    def __init__(
        self,
        ports: Sequence[str],
        on_scan: Callable[[str], None],
        on_press: Callable[[str], None],
        on_status: Callable[[str], None],
        *,
        every_scan: bool = False,
    ) -> None:
        self._given_ports = ports
        self._on_scan, self._on_press, self._on_status = map(_logging_errors, (on_scan, on_press, on_status))
        self._throttle = None if every_scan else Throttle()
        self._lights = Lights()
        self._beeps: deque[str] = deque(maxlen=4)
        self._ports: dict[str, Port] = {}
        self._devices: tuple[Device, ...] = ()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="serial devices", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Close the ports for good. This takes milliseconds, and does not wait for a hung device."""
        self._stopping.set()
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(0.25)

    def show(self, lights: Lights) -> None:
        """Set the lamps of every table unit, also of one that is plugged in later."""
        self._lights = lights

    def beep(self, kind: str) -> None:
        if kind not in BEEPS:
            raise ValueError(f"The beeps are {', '.join(BEEPS)}; not {kind}.")
        self._beeps.append(kind)

    def devices(self) -> tuple[Device, ...]:
        return self._devices

    def _run(self) -> None:
        next_search = 0.0
        try:
            while not self._stopping.is_set():
                if time.monotonic() >= next_search:
                    self._open_ports()
                    next_search = time.monotonic() + SEARCH_EVERY
                self._exchange()
                any_open = any(port.is_open for port in self._ports.values())
                self._stopping.wait(POLL_EVERY if any_open else SEARCH_EVERY / 4)
        finally:
            for port in self._ports.values():
                port.close()

    def _open_ports(self) -> None:
        try:
            wanted = discovery.wanted(self._given_ports)
        # pyserial raises these when a device goes away while it is being listed.
        except (OSError, TypeError, ValueError):
            return
        for name in self._ports.keys() - wanted.keys():
            self._ports[name].close()
            self._report_changes()
            del self._ports[name]
        for name, may_be_scanner in wanted.items():
            port = self._ports.setdefault(name, Port(name, self._on_press))
            if not port.is_open:
                port.open(may_be_scanner)
        self._report_changes()

    def _exchange(self) -> None:
        beeps = [self._beeps.popleft() for _ in range(len(self._beeps))]
        scans = [text for port in self._ports.values() for text in port.exchange(self._lights, beeps, time.monotonic())]
        self._report_changes()
        if self._throttle:
            scans = self._throttle.admit(scans, time.monotonic())
        for text in scans:
            self._on_scan(text)

    def _report_changes(self) -> None:
        before, self._devices = self._devices, tuple(port.device for port in self._ports.values())
        for device in self._devices:
            if device not in before and (device.problem or device.kind != "unknown"):
                self._on_status(str(device))


def _logging_errors(callback: Callable[[str], None]) -> Callable[[str], None]:
    def call(text: str) -> None:
        try:
            callback(text)
        except Exception as error:
            # A scanned card can be a secret, and the error's own message may quote it.
            where = "".join(traceback.format_tb(error.__traceback__)).rstrip()
            log.error("A device's callback failed with %s:\n%s", type(error).__name__, where)

    return call
