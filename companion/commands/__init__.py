"""Each subcommand is one module, listed in `companion.cli`.

Its docstring is its help. It has `add_arguments(parser)`, and `run(args)`, which returns the exit status.
Kivy, OpenCV and other slow imports stay inside `run`, so that they do not slow down the other commands.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.record.journal import Journal


def window_size(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"(\d{3,4})x(\d{3,4})", text)
    if not size or not (800 <= int(size[1]) <= 4096 and 480 <= int(size[2]) <= 4096):
        raise argparse.ArgumentTypeError("write it as 1024x600, from 800x480 to 4096x4096")
    return int(size[1]), int(size[2])


def port_number(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def with_journal(work: Callable[[Journal], int], *, writes: bool = True) -> int:
    """Run `work` on the saved games, and return its exit status.

    Work that only reads gets a copy in memory, so the folder may be read-only and the app may be running.
    """
    from companion.record.backups import Backups
    from companion.record.journal import default_path
    from companion.record.storage_errors import StorageError
    from companion.referee.saved import open_journal, read_games

    try:
        journal, warning = (open_journal if writes else read_games)(default_path())
        with closing(journal):
            if warning:
                print(warning, file=sys.stderr)
            status = work(journal)
            journal.return_to_file()
            Backups(journal).close()
            return status
    except StorageError as error:
        print(error, file=sys.stderr)
        return 2
