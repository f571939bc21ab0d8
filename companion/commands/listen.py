"""Print the scans and button presses that serial devices send."""

import argparse
import contextlib
import json
import math
import queue
import sys
import time


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--serial", metavar="PORT", action="append", default=[], help="use this port and find no others; repeatable"
    )
    parser.add_argument("--seconds", metavar="N", type=_seconds, default=math.inf, help="stop after this long")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if float(text) >= 0:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")


def run(args: argparse.Namespace) -> int:
    from firmware_bridge import Bridge
    from vision.codes import card_for

    events: queue.SimpleQueue[tuple[str, str]] = queue.SimpleQueue()
    bridge = Bridge(
        args.serial,
        on_scan=lambda text: events.put(("card", card) if (card := card_for(text)) else ("foreign", text)),
        on_press=lambda button: events.put(("button", button)),
        on_status=lambda message: print(message, file=sys.stderr),
        every_scan=True,
    )
    print("Listening. Scan a card or press a button; Ctrl-C stops.", file=sys.stderr)
    end = time.monotonic() + args.seconds
    bridge.start()
    try:
        while time.monotonic() < end or not events.empty():
            if time.monotonic() >= end:
                bridge.stop()
            with contextlib.suppress(queue.Empty):
                kind, value = events.get(timeout=0.1)
                print(json.dumps({kind: value}) if args.json else f"{kind} {value}", flush=True)
    except KeyboardInterrupt:
        pass
    finally:
        bridge.stop()
    return 0
