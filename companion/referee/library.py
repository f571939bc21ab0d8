"""The stored games, and the one that is open."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from companion.record.backups import Backups
from companion.record.journal import Journal
from companion.record.saved_game import SavedGame
from companion.record.storage_errors import StorageError
from companion.referee.dealer import dealer_for, shown_by
from companion.referee.my_box import MyBox
from companion.referee.referee import Referee
from companion.rules import Entry
from companion.text import Declined, tr

TICKS_BETWEEN_BACKUPS = 12


class Library:
    def __init__(self, journal: Journal, referee: Referee | None) -> None:
        self.journal, self.box = journal, MyBox(journal)
        self.referee = referee
        """The open game."""
        self._backups, self._ticks = Backups(journal), 0

    @property
    def unsaved(self) -> bool:
        """Whether anything would be lost if the app stopped now."""
        return self._is_behind() or (self.journal.is_stand_in and bool(self.referee or self.journal.changes))

    def _is_behind(self) -> bool:
        return bool(self.referee and self.referee.saver.unsaved)

    def games(self) -> list[SavedGame]:
        """Every game with all of its steps, the latest opened first."""
        self._catch_up()
        return self.journal.recent(-1)

    def start(
        self,
        entries: Sequence[Entry],
        dealt: Iterable[str],
        seed: str | None = None,
        lock: dict[str, str] | None = None,
    ) -> None:
        self._catch_up()
        referee = Referee.start(self.journal, entries, dealt, seed)
        if lock:
            referee.keep_lock(lock)
        self.referee = referee

    def opening(self, game: int) -> Callable[[], Referee]:
        """A job for any thread. It replays a saved game, for `take_up`."""
        if (referee := self.referee) and referee.game == game:
            return lambda: referee
        self._catch_up()
        return partial(Referee, self.journal, self.journal.load(game))

    def take_up(self, referee: Referee) -> None:
        if referee is not self.referee:
            self._catch_up()
            self.journal.reopen(referee.game)
            self.referee = referee

    def delete(self, game: int) -> None:
        self.journal.delete(game)
        if self.referee and self.referee.game == game:
            self.referee = None
        # Otherwise mending the file would bring the game back.
        self._backups.update()

    def take_over(self, deck: str) -> None:
        """Let the app deal one of the open game's decks from here on."""
        referee = self.referee
        assert referee
        if referee.bookmark.draft or referee.fix:
            raise Declined(tr("Finish or cancel the step that is being entered first."))
        self._catch_up()
        saved = self.journal.load(referee.game)
        self.journal.save_dealing(saved.id, saved.dealt | {deck}, {**saved.shown, **shown_by(referee.moves, [deck])})
        referee.dealer = dealer_for(self.journal.load(saved.id))

    def _catch_up(self) -> None:
        """Give the journal the steps that it lacks, if only in memory."""
        if self.referee and self._is_behind():
            self.referee.saver.save(self.referee)
            if self._is_behind():
                self.journal.hold_in_memory()
                self.referee.saver.save(self.referee)

    def tick(self) -> str | None:
        """Save what is unsaved and update the backups. The result is a notice if saving has just begun to work."""
        was_unsaved = self.unsaved
        if self.referee and self._is_behind():
            self.referee.saver.save(self.referee)
        with suppress(StorageError):
            self.journal.return_to_file()
        if self._ticks % TICKS_BETWEEN_BACKUPS == 0:
            self._backups.update()
        self._ticks += 1
        return tr("Everything has been saved.") if was_unsaved and not self.unsaved else None

    def close(self) -> None:
        self.tick()
        self._backups.close()
        self.journal.close()
