"""Write saved games as records. Of an unfinished game with secrets, only the public log is written."""

import argparse
import sys
from pathlib import Path

from companion.commands import with_journal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--game", type=int, action="append", default=[], metavar="N", help="only this game; repeatable")


def run(args: argparse.Namespace) -> int:
    from companion.record.journal import Journal
    from companion.referee.transfer import records
    from kiosk.sticks import write_new

    def export(journal: Journal) -> int:
        games = [game.id for game in journal.listings()]
        if missing := set(args.game).difference(games):
            print(f"There is no game {min(missing)}. To list them, run: companion games", file=sys.stderr)
            return 2
        try:
            args.folder.mkdir(parents=True, exist_ok=True)
            texts = records(map(journal.load, args.game or games))
            written = [write_new(args.folder, name, text.encode()) for name, text in texts.items()]
        except OSError as error:
            print(f"Cannot write to {args.folder}: {error.strerror}.", file=sys.stderr)
            return 2
        for name in written:
            print(args.folder / name)
        if not games:
            print("There is no saved game yet.", file=sys.stderr)
        return 0

    return with_journal(export, writes=False)
