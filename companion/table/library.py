"""The stored games, and the one that is open."""

from collections.abc import Iterable, Sequence

from companion.record.journal import Journal
from companion.rules import Entry
from companion.table.box import MyBox
from companion.table.referee import Referee


class Library:
    def __init__(self, journal: Journal, referee: Referee | None) -> None:
        self.journal, self.box = journal, MyBox(journal)
        self.referee = referee
        """The open game."""

    @property
    def unsaved(self) -> bool:
        """Whether anything would be lost if the app stopped now."""
        return bool(self.referee) and (self.journal.is_stand_in or self._is_behind())

    def _is_behind(self) -> bool:
        return bool(self.referee and self.referee.saver.unsaved)

    def start(
        self,
        entries: Sequence[Entry],
        dealt: Iterable[str],
        seed: str | None = None,
        lock: dict[str, str] | None = None,
    ) -> None:
        referee = Referee.start(self.journal, entries, dealt, seed)
        if lock:
            referee.keep_lock(lock)
        self._open(referee)

    def resume(self, game: int) -> None:
        # The open game may have moves that the journal lacks.
        if not self.referee or self.referee.game != game:
            self._open(Referee.resume(self.journal, game))

    def _open(self, referee: Referee) -> None:
        self.tick()
        self.referee = referee

    def tick(self) -> str | None:
        """Called every few seconds. Gives None, or a notice (which may be empty) if the screen is out of date."""
        if self.referee and self._is_behind():
            self.referee.saver.save(self.referee)
            return None if self._is_behind() else ""
        return None

    def close(self) -> None:
        self.tick()
        self.journal.close()
