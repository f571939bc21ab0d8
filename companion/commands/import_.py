"""Add records to the saved games."""

import argparse
import sys
from pathlib import Path

from companion.commands import with_journal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")


def run(args: argparse.Namespace) -> int:
    from companion.record.journal import Journal
    from companion.record.notation import NotARecord, read_text
    from companion.referee.transfer import adopt, moves_of

    def add(journal: Journal) -> int:
        status = 0
        for file in args.files:
            try:
                game = adopt(journal, moves_of(read_text(file)))
                journal.return_to_file()
                print(f"{file}: game {game}")
            except NotARecord as error:
                print(f"{file}: {error}", file=sys.stderr)
                status = 1
        return status

    return with_journal(add)
