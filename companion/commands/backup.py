"""Back up everything in one file: the games with their secrets, My box, the settings and the learned cards."""

import argparse
import sys
from pathlib import Path

from companion.commands import with_journal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")


def run(args: argparse.Namespace) -> int:
    from companion.record.journal import Journal, default_path
    from companion.record.settings import read_settings
    from companion.referee import archive
    from kiosk.sticks import write_new
    from vision.learned.store import Store

    def back_up(journal: Journal) -> int:
        settings = read_settings()
        if settings.warning:
            print(settings.warning, file=sys.stderr)
        data = archive.pack(journal.recent(-1), journal.box(), settings.now, Store.beside(default_path()).pictures())
        try:
            args.folder.mkdir(parents=True, exist_ok=True)
            name = write_new(args.folder, archive.file_name(), data)
        except OSError as error:
            print(f"Cannot write to {args.folder}: {error.strerror}.", file=sys.stderr)
            return 2
        print(args.folder / name)
        return 0

    return with_journal(back_up, writes=False)
