"""`companion` without a subcommand opens the app."""

import argparse
import gc
import sys
import tempfile
from pathlib import Path
from typing import cast

from companion.commands import port_number, window_size
from companion.web import DEFAULT_PORT, EVERYWHERE


def _camera(text: str) -> int | str:
    if text.isascii() and text.isdigit():
        return int(text)
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"'{text}' is neither a camera's number nor a video file")
    return text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    cameras = parser.add_mutually_exclusive_group()
    cameras.add_argument("--camera", type=_camera, metavar="INDEX|VIDEO", help="default: the first camera found")
    cameras.add_argument("--no-camera", action="store_true", help="leave every camera off")
    parser.add_argument(
        "--serial", action="append", default=[], metavar="PORT", help="a table unit or scanner; default: those found"
    )
    parser.add_argument("--host", default=EVERYWHERE, help="the address that the phone page listens on; default: all")
    parser.add_argument("--port", type=port_number, default=DEFAULT_PORT, help="its port (%(default)s)")
    parser.add_argument("--host-name", default="", metavar="NAME", help="a name to use for it in the pairing link")
    parser.add_argument("--size", type=window_size, default=(1024, 600), metavar="WxH", help="default: 1024x600")
    parser.add_argument("--kiosk", action="store_true", help="run full screen, as the appliance does")


def run(args: argparse.Namespace) -> int:
    from companion.screen import window
    from vision.allocator import share_one_heap

    # With a device to listen to there is work to do even unseen.
    unseen = not window.has_display()
    if unseen and args.camera is None and not args.serial and not args.kiosk:
        from companion.commands import demo

        print("There is no screen here, so the app cannot open. Playing the demo off screen instead.", flush=True)
        parser = argparse.ArgumentParser()
        demo.add_arguments(parser)
        return demo.run(parser.parse_args(["--screenshots", tempfile.mkdtemp(prefix="companion-demo-")]))
    if unseen:
        print("There is no screen here, so the app runs unseen. Stop it with Ctrl+C.", file=sys.stderr)
    # The app makes no TLS connection. Without this, the phone's server would load every root certificate.
    cast(dict[str, object], sys.modules).setdefault("ssl", None)
    share_one_heap()
    # Starting up makes no garbage, only objects that live on. The app turns the collector on after its first frame.
    gc.disable()
    try:
        window.open_window(args.size, offscreen=unseen, fullscreen=args.kiosk)
    except window.NoWindow as error:
        print(error, file=sys.stderr)
        return 2

    from companion.hub.phone_service import Where
    from companion.record.journal import default_path
    from companion.screen.app import CompanionApp, Launch

    phone = Where(args.host, args.port, args.host_name)
    try:
        CompanionApp(Launch(default_path(), args.camera, not args.no_camera, args.serial, args.kiosk, phone)).run()
    except KeyboardInterrupt:
        return 130
    return 0
