"""Add a backup's games, My box, settings and learned cards to those that are here. Nothing is replaced."""

import argparse
import sys
from pathlib import Path

from companion.commands import with_journal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(args: argparse.Namespace) -> int:
    from companion.record.journal import Journal, default_path
    from companion.record.settings import read_settings
    from companion.record.storage_errors import StorageError
    from companion.referee import archive
    from companion.referee.my_box import MyBox
    from vision.learned.store import Store

    try:
        with args.file.open("rb") as file:
            backup = archive.unpack(file.read(archive.MOST_BYTES + 1))
    except OSError as error:
        print(f"{args.file}: The file cannot be read: {error.strerror}.", file=sys.stderr)
        return 1
    except StorageError as error:
        print(f"{args.file}: {error}", file=sys.stderr)
        return 1

    def restore(journal: Journal) -> int:
        summary = archive.restore(backup, journal, MyBox(journal))
        settings = read_settings()
        journal.return_to_file()
        settings.change(**archive.settings_to_restore(backup, settings.now))
        print(f"{summary} {archive.restore_learned(backup, Store.beside(default_path()))}".strip())
        return 0

    return with_journal(restore)
