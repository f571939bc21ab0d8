"""Opening the saved games, whatever state their file is in."""

from pathlib import Path

from companion.record import disk
from companion.record.journal import Journal
from companion.record.salvage import check_unlocked
from companion.record.saved_game import UNREADABLE, Listing
from companion.record.storage_errors import DiskTrouble, StorageError, explained
from companion.referee.mending import Damage, examine
from companion.referee.move import replayed
from companion.referee.referee import DamagedGame, Referee
from companion.referee.saving import store
from companion.rules import new_game
from companion.text import listing, told_apart, tr

Opened = tuple[Journal, Referee | None, str]
_MOST_NAMED = 3


class _Opening:
    """The games are examined in memory, and their file is touched only once it is known what it holds."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with explained():
            self._files = disk.read_database(path)
            self.copy, self.damage = examine(self._files, path)
        self.spare = ""
        """The name under which a damaged file is kept."""
        self._mended = not self.damage

    def open_file(self) -> Journal:
        path = self._path
        with explained():
            if not self._mended:
                check_unlocked(path)
                draft = disk.write_draft(path, self.copy.image())
                self.spare = disk.set_aside(path).name if self._files else ""
                draft.replace(path)
                self._mended = True
        return Journal(path)

    def open_later(self) -> Journal:
        """The games in memory may take the file's place only if nobody else has written to it."""
        with explained():
            if disk.read_database(self._path) != self._files:
                raise StorageError(tr("Another copy of the app has the saved games open."))
        return self.attempt()

    def attempt(self) -> Journal:
        try:
            return self.open_file()
        except DiskTrouble:
            with explained():
                self._files = disk.read_database(self._path)
            raise

    def warning(self) -> str:
        if not self.damage:
            return ""
        kept = tr("The damaged file is kept as {file}.", file=self.spare) if self.spare else ""
        return f"{explain(self.damage)} {kept}".strip()


def read_games(path: Path) -> tuple[Journal, str]:
    """The games in memory, mended if need be, and what was wrong with them. No file is changed."""
    opening = _Opening(path)
    return opening.copy, opening.warning()


def open_journal(path: Path) -> tuple[Journal, str]:
    """The games' file, mended if need be, and what was wrong with it. Raises `StorageError`."""
    opening = _Opening(path)
    return opening.open_file(), opening.warning()


def open_games(path: Path) -> Opened:
    """The journal, the game to resume, and a warning for the players if all is not well."""
    try:
        opening = _Opening(path)
        try:
            journal, trouble = opening.attempt(), ""
            opening.copy.close()
        except DiskTrouble as error:
            journal = opening.copy
            journal.stand_in(opening.open_later)
            trouble = tr("{problem} You can play, and everything is saved once that is possible.", problem=error)
    except StorageError as error:
        journal = Journal(None)
        journal.stand_in(None)
        return journal, None, tr("{problem} You can play, but this game will not be saved.", problem=error)
    referee, unreadable = _resume(journal)
    return journal, referee, " ".join(filter(None, (opening.warning(), unreadable, trouble)))


def _resume(journal: Journal) -> tuple[Referee | None, str]:
    for saved in journal.recent(1):
        try:
            return Referee(journal, saved), ""
        except DamagedGame as damage:
            if not (moves := replayed(new_game(), saved.moves[: saved.cursor])):
                return None, str(damage)
            copy = store(journal, moves, seed=saved.seed)
            journal.save_dealing(copy, saved.dealt, saved.shown)
            journal.save_lock(copy, saved.lock)
            warning = tr("The last game is damaged. It is kept as it is, and this copy goes as far as it can be read.")
            return Referee.resume(journal, copy), warning
    return None, ""


def explain(damage: Damage) -> str:
    sentences = [tr("The saved games were damaged.")]
    if damage.used_backup:
        sentences.append(tr("An automatic backup was used."))
    if damage.shortened:
        sentences.append(tr("The latest steps may be missing from {games}.", games=_named(damage.shortened)))
    if damage.lost:
        sentences.append(tr("Nothing could be read of {games}.", games=_named(damage.lost)))
    if damage.unlisted:
        sentences.append(tr("Some games may be missing."))
    if damage.box:
        sentences.append(tr("Some of My box may be missing."))
    if not (damage.shortened or damage.lost or damage.unlisted or damage.box):
        sentences.append(tr("Nothing was lost."))
    return " ".join(sentences)


def _named(games: list[Listing]) -> str:
    names = [
        tr("game {number}", number=game.id)
        if game.summary == UNREADABLE
        else tr("game {number} ({players})", number=game.id, players=describe(game)[0])
        for game in games[:_MOST_NAMED]
    ]
    if len(games) > _MOST_NAMED:
        names.append(tr("{n} more", n=len(games) - _MOST_NAMED))
    return listing(names)


def describe(game: Listing) -> tuple[str, str]:
    """Who played a saved game, and how it stands."""
    summary = game.summary
    names = {str(number): name or tr("Player {number}", number=number) for number, name in enumerate(summary.names, 1)}
    outcomes = {"win": tr("Won."), "loss": tr("Lost."), "terrorist-win": tr("The Bio-Terrorist won.")}
    under_way = tr("Turn {number}.", number=summary.turns) if summary.turns else tr("Setup.")
    notes = [outcomes.get(summary.result or "", under_way)]
    if game.damaged:
        notes.append(tr("May lack steps."))
    if not game.counted:
        notes.append(tr("Not in the logbook."))
    return listing(told_apart(names).values()), " ".join(notes)
