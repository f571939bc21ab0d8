"""List the saved games."""

import argparse

from companion.commands import with_journal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> int:
    from companion.record.journal import Journal
    from companion.referee.saved import describe

    def show(journal: Journal) -> int:
        for game in journal.listings():
            print(f"{game.id:>4}  {game.started[:10]}  {': '.join(describe(game))}")
        return 0

    return with_journal(show, writes=False)
