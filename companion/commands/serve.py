"""Run the app with no window. A browser that opens the printed link is the table."""

import argparse
import signal
import sys
from contextlib import closing
from threading import Event
from time import monotonic
from typing import cast

from companion.commands import _app
from companion.commands.link import print_link
from companion.web import Where

TICK_SECONDS = 0.1
LINK_SECONDS = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _app.add_device_arguments(parser, after_command=True)


def run(args: argparse.Namespace) -> int:
    # The app makes no TLS connection. Without this, the server would load every root certificate.
    cast(dict[str, object], sys.modules).setdefault("ssl", None)
    from companion.hub import updating
    from companion.hub.hub import Hub
    from companion.hub.table_link import TableLink
    from companion.record.journal import default_path
    from kiosk import is_appliance
    from vision.allocator import share_one_heap

    share_one_heap()
    with closing(Hub.open(default_path())) as hub:
        posted, stopped = Event(), Event()
        hub.has_window, hub.on_post, hub.on_stop = False, posted.set, stopped.set
        web = hub.start_web(Where(args.host, args.port, args.host_name))
        if hub.main.lasting:
            print(hub.main.lasting, file=sys.stderr)
        folder = None if hub.library.journal.leaves_files_alone else default_path().parent
        # Whoever can read the kiosk's log need not be someone who may play.
        link = TableLink(web, folder, (lambda _link: None) if is_appliance() else print_link)
        link.renew()
        if web.problem:
            print(web.problem, file=sys.stderr)
            if not is_appliance():
                return 2
        hub.devices.start_serial(args.serial)
        if not args.no_camera:
            hub.devices.start_camera(args.camera)
        if is_appliance():
            updating.once_serving(hub, web, args.host)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopped.set())
        tick_due = link_due = 0.0
        while not stopped.is_set():
            posted.wait(TICK_SECONDS)
            posted.clear()
            try:
                hub.pump()
                if (now := monotonic()) >= tick_due:
                    tick_due = now + TICK_SECONDS
                    hub.tick()
                if now >= link_due:
                    link_due = now + LINK_SECONDS
                    link.renew()
            except BrokenPipeError:
                pass  # Nobody reads the links any more, and the game goes on.
            except Exception as error:
                hub.main.rescue(error)
    return 0
