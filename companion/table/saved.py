"""Opening the saved games, whatever state their file is in."""

from contextlib import suppress
from pathlib import Path

from companion.record.journal import DamagedJournal, ForeignJournal, Journal, Listing, StorageError, set_aside
from companion.rules import new_game
from companion.rules.language import tr
from companion.rules.words import listing
from companion.table.move import replayed
from companion.table.referee import DamagedGame, Referee
from companion.table.saving import store

Opened = tuple[Journal, Referee | None, str]


def open_games(path: Path) -> Opened:
    """The journal, the game to resume, and a warning for the players if all is not well."""
    try:
        try:
            return _resume(Journal(path))
        except DamagedJournal as damage:
            spare = set_aside(path).name
            warning = tr("{problem} It has been kept as {file}, and a new one begun.", problem=damage, file=spare)
            return Journal(path), None, warning
    except (StorageError, OSError) as error:
        journal, referee = Journal(None), None
        if not isinstance(error, ForeignJournal):
            with suppress(StorageError):
                journal, referee, _ = _resume(Journal.copy_of(path))
        journal.is_stand_in = True
        return journal, referee, tr("{problem} You can play, but this game will not be saved.", problem=error)


def _resume(journal: Journal) -> Opened:
    try:
        for saved in journal.recent(1):
            try:
                return journal, Referee(journal, saved), ""
            except DamagedGame as damage:
                if not (moves := replayed(new_game(), saved.moves[: max(saved.cursor, 0)])):
                    return journal, None, str(damage)
                referee = Referee.resume(journal, store(journal, moves, saved.dealt, saved.seed))
                referee.keep_lock(saved.lock)
                warning = tr(
                    "The last game is damaged. It is kept as it is, and this copy goes as far as it can be read."
                )
                return journal, referee, warning
    except StorageError:
        journal.close()
        raise
    return journal, None, ""


def describe(game: Listing) -> tuple[str, str]:
    """Who played a saved game, and how it stands."""
    summary = game.summary
    names = (name or tr("Player {number}", number=number) for number, name in enumerate(summary.names, 1))
    outcomes = {"win": tr("Won."), "loss": tr("Lost."), "terrorist-win": tr("The Bio-Terrorist won.")}
    under_way = tr("Turn {number}.", number=summary.turns) if summary.turns else tr("Setup.")
    return listing(names), outcomes.get(summary.result or "", under_way)
