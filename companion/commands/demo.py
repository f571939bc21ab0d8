"""Play a recorded game through the real screens, by touches and scans."""

import argparse
import json
import sys
from pathlib import Path

from companion.commands import window_size
from companion.demo import BUNDLED, Unreachable

WATCHING_PACE = 0.7


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", nargs="?", type=Path, default=BUNDLED, metavar="RECORD", help="default: a won game")
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="save a picture of each kind of screen")
    parser.add_argument(
        "--json", action="store_true", help="end with the result, taps, scans, turns and decisions as JSON"
    )
    parser.add_argument("--size", type=window_size, default=(800, 480), metavar="WxH", help="default: 800x480")
    parser.add_argument("--no-camera", action="store_true", help="tap the drawn cards instead of scanning them")


def run(args: argparse.Namespace) -> int:
    from companion.record import NotARecord, replay
    from companion.record.notation import read_text
    from companion.screen import window

    watched = window.has_display() and not (args.json or args.screenshots)
    try:
        played = replay(read_text(args.record))
        if played.refused or not played.entries:
            line, reason = played.refused or (1, "The record has no 'game' line.")
            print(f"{args.record}:{line}: {reason}", file=sys.stderr)
            return 1
        if args.screenshots:
            args.screenshots.mkdir(parents=True, exist_ok=True)
        window.open_window(args.size, offscreen=not watched, unthrottled=not watched)
    except NotARecord as error:
        print(f"{args.record}: {error}", file=sys.stderr)
        return 2
    except (window.NoWindow, OSError) as error:
        print(error, file=sys.stderr)
        return 2

    from companion.demo.finger import Closed
    from companion.demo.tour import tour

    try:
        figures = tour(played.entries, args.screenshots, WATCHING_PACE if watched else 0, scanning=not args.no_camera)
    except Closed:
        return 0
    except (Unreachable, OSError) as fault:
        print(f"The demo failed: {fault}", file=sys.stderr)
        return 1
    if args.screenshots:
        print(f"The screenshots are in {args.screenshots.resolve()}")
    if args.json:
        print(json.dumps(figures))
    else:
        outcome = {"win": "Won", "loss": "Lost", "terrorist-win": "Lost"}.get(str(figures["result"]), "Stopped")
        print("{} in turn {turns}, after {taps} taps and {scans} scans.".format(outcome, **figures))
    return 0
