"""Tell systemd that the app is responding. After 30 seconds without a heartbeat, systemd restarts the app."""

import contextlib
import os
import socket


def beat() -> None:
    """Call this every few seconds from the UI thread, from the first frame on. Outside systemd it does nothing."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.setblocking(False)
        channel.sendto(b"READY=1\nWATCHDOG=1", "\0" + address[1:] if address.startswith("@") else address)
