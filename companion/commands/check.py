"""Replay game records, and print where each stands or its first refused line."""

import argparse
import json
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one JSON object a file")
    parser.add_argument(
        "--as",
        dest="viewer",
        choices=("public", "bt"),
        help="show only what the table may know; the Bio-Terrorist may know everything",
    )


def run(args: argparse.Namespace) -> int:
    return max(_check(file, args.json, args.viewer == "public") for file in args.files)


def _check(file: str, as_json: bool, in_public: bool) -> int:
    from companion.record import NotARecord, replay
    from companion.record.notation import read_text
    from companion.referee import report

    try:
        played = replay(read_text(Path(file)), in_public=in_public)
    except NotARecord as error:
        failure = {"error": str(error), "refused": {"line": 0, "reason": str(error)}}
        print(json.dumps(failure) if as_json else f"{file}: {error}")
        return 2
    if as_json:
        print(json.dumps(report.as_json(played, in_public=in_public)))
    else:
        if played.refused:
            number, reason = played.refused
            print(f"{file}:{number}: {reason}")
        else:
            print(f"{file}: every entry is legal")
        print(*(f"  {line}" for line in report.as_text(played.state)), sep="\n")
    return 1 if played.refused else 0
