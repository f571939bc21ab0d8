"""The `companion` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from companion.commands import (
    _app,
    backup,
    check,
    demo,
    doctor,
    export,
    flash,
    games,
    import_,
    labels,
    listen,
    restore,
    scan,
    update,
)

COMMANDS = {
    "backup": backup,
    "check": check,
    "demo": demo,
    "doctor": doctor,
    "export": export,
    "flash": flash,
    "games": games,
    "import": import_,
    "labels": labels,
    "listen": listen,
    "restore": restore,
    "scan": scan,
    "update": update,
}
OUTPUT_CLOSED = 141
"""The exit status that a shell reports for any program whose output pipe was closed."""


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(argv)
        finally:
            print(end="", flush=True)
    except BrokenPipeError:
        # A reader such as `head` has closed the pipe. Python would raise this again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OUTPUT_CLOSED


def _run(argv: Sequence[str] | None) -> int:
    parser = argparse.ArgumentParser(prog="companion", description="With no command, open the app.")
    _app.add_arguments(parser)
    parser.set_defaults(run=_app.run)
    subparsers = parser.add_subparsers(metavar="COMMAND")
    for name, module in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    status: int = args.run(args)
    return status
