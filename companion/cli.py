"""The `companion` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword

from companion.commands import _app

COMMANDS = (
    "backup",
    "check",
    "demo",
    "doctor",
    "export",
    "flash",
    "games",
    "import",
    "labels",
    "learn",
    "link",
    "listen",
    "restore",
    "scan",
    "serve",
    "update",
)
OUTPUT_CLOSED = 141
"""The exit status that a shell reports for any program whose output pipe was closed."""


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(sys.argv[1:] if argv is None else argv)
        finally:
            print(end="", flush=True)
    except BrokenPipeError:
        # A reader such as `head` has closed the pipe. Python would raise this again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OUTPUT_CLOSED


def _run(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="companion", description="With no command, open the app.")
    _app.add_arguments(parser)
    parser.set_defaults(run=_app.run)
    subparsers = parser.add_subparsers(metavar="COMMAND")
    wants_help = any(word.startswith(("-h", "--he")) for word in argv)
    for name in COMMANDS:
        # The app starts sooner without the modules of the commands.
        if not (wants_help or name in argv):
            subparsers.add_parser(name, add_help=False)
            continue
        module = import_module(f"companion.commands.{name}_" if iskeyword(name) else f"companion.commands.{name}")
        subparser = subparsers.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    status: int = args.run(args)
    return status
