"""The `companion` command."""

import argparse
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence

from companion import commands
from companion.commands import _app

OUTPUT_CLOSED = 141
"""What a shell reports for any program whose reader has gone."""


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(argv)
        finally:
            print(end="", flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OUTPUT_CLOSED


def _run(argv: Sequence[str] | None) -> int:
    parser = argparse.ArgumentParser(prog="companion", description="With no command, open the app.")
    _app.add_arguments(parser)
    parser.set_defaults(run=_app.run)
    subparsers = parser.add_subparsers(metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        if found.name.startswith("_"):
            continue
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        subparser = subparsers.add_parser(found.name.rstrip("_"), help=module.__doc__, description=module.__doc__)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    status: int = args.run(args)
    return status
