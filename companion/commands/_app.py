"""`companion` without a subcommand opens the app."""

import argparse
import gc
import sys
import tempfile
from pathlib import Path
from typing import Any, cast

from companion.commands import port_number, window_size
from companion.web import DEFAULT_PORT, EVERYWHERE, Where


def _camera(text: str) -> int | str:
    if text.isascii() and text.isdigit():
        return int(text)
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"'{text}' is neither a camera's number nor a video file")
    return text


def add_device_arguments(parser: argparse.ArgumentParser, *, after_command: bool = False) -> None:
    """A command's defaults would replace the options that stand before its name, so it gets none."""

    def default(value: object) -> Any:
        return argparse.SUPPRESS if after_command else value

    cameras = parser.add_mutually_exclusive_group()
    cameras.add_argument(
        "--camera", type=_camera, default=default(None), metavar="INDEX|VIDEO", help="default: the first camera found"
    )
    cameras.add_argument("--no-camera", action="store_true", default=default(False), help="leave every camera off")
    parser.add_argument(
        "--serial",
        action="append",
        default=default([]),
        metavar="PORT",
        help="a table unit or scanner; default: those found",
    )
    parser.add_argument(
        "--host", default=default(EVERYWHERE), help="the address that the web page listens on; default: all"
    )
    parser.add_argument("--port", type=port_number, default=default(DEFAULT_PORT), help=f"its port ({DEFAULT_PORT})")
    parser.add_argument("--host-name", default=default(""), metavar="NAME", help="a name to use for it in links")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_device_arguments(parser)
    parser.add_argument("--size", type=window_size, default=(1024, 600), metavar="WxH", help="default: 1024x600")
    parser.add_argument("--kiosk", action="store_true", help="run full screen, as the appliance does")


def run(args: argparse.Namespace) -> int:
    from companion.screen import window
    from vision.allocator import share_one_heap

    # With a device to listen to there is work to do even unseen.
    unseen = not window.has_display()
    if unseen and args.camera is None and not args.serial and not args.kiosk:
        from companion.commands import demo

        print("There is no screen here, so the app cannot open. Playing the demo off screen instead.")
        print("To play in a browser, run: companion serve", flush=True)
        parser = argparse.ArgumentParser()
        demo.add_arguments(parser)
        return demo.run(parser.parse_args(["--screenshots", tempfile.mkdtemp(prefix="companion-demo-")]))
    if unseen:
        print("There is no screen here, so the app runs unseen. Stop it with Ctrl+C.", file=sys.stderr)
    # The app makes no TLS connection. Without this, the web server would load every root certificate.
    cast(dict[str, object], sys.modules).setdefault("ssl", None)
    share_one_heap()
    # Starting up makes no garbage, only objects that live on. The app turns the collector on after its first frame.
    gc.disable()
    try:
        window.open_window(args.size, offscreen=unseen, fullscreen=args.kiosk)
    except window.NoWindow as error:
        print(error, file=sys.stderr)
        return 2

    from companion.record.journal import default_path
    from companion.screen.app import CompanionApp, Launch

    web = Where(args.host, args.port, args.host_name)
    try:
        CompanionApp(Launch(default_path(), args.camera, not args.no_camera, args.serial, args.kiosk, web)).run()
    except KeyboardInterrupt:
        return 130
    return 0
