"""One game's moves. Each is judged, then saved, and only then becomes the state that anyone sees."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace

from companion.record.journal import Journal, SavedGame, StorageError
from companion.record.progress import Bookmark, Fix
from companion.rules import Entry, Refusal, State, new_game
from companion.rules.language import tr
from companion.table.dealer import Dealer, dealer_for
from companion.table.move import Move, replayed
from companion.table.saving import Saver, store


class DamagedGame(StorageError):
    pass


class Referee:
    def __init__(self, journal: Journal, saved: SavedGame) -> None:
        self.game, self.seed = saved.id, saved.seed
        self.saver = Saver(journal, saved.id)
        self.dealer: Dealer = dealer_for(saved)
        self.cursor, self.bookmark, self.fix, self.lock = saved.cursor, saved.bookmark, saved.fix, saved.lock
        self.replaced = saved.replaced
        self.moves = replayed(new_game(), saved.moves)
        """All of them; those from `cursor` on are undone."""
        if not 1 <= self.cursor <= len(self.moves) == len(saved.moves):
            raise DamagedGame(tr("A saved game cannot be replayed."))

    @classmethod
    def start(
        cls, journal: Journal, entries: Sequence[Entry], dealt: Iterable[str] = (), seed: str | None = None
    ) -> "Referee":
        """Begin a game with its `game` line and names."""
        return cls.resume(journal, store(journal, [Move.play(new_game(), entries)], dealt, seed))

    @classmethod
    def resume(cls, journal: Journal, game: int) -> "Referee":
        referee = cls(journal, journal.load(game))
        journal.reopen(game)
        return referee

    @property
    def last(self) -> Move:
        return self.moves[self.cursor - 1]

    @property
    def state(self) -> State:
        return self.last.state

    @property
    def played(self) -> list[Move]:
        return self.moves[: self.cursor]

    @property
    def entries(self) -> list[Entry]:
        return [entry for move in self.played for entry in move.entries]

    def enter(self, entries: Iterable[Entry], copies: str = "", bookmark: Bookmark | None = None) -> None:
        self.rewrite(self.cursor, [Move.play(self.state, entries, copies)], self.fix, bookmark)

    def rewrite(
        self, first: int, moves: list[Move], fix: Fix | None, bookmark: Bookmark | None = None, undone: int = 0
    ) -> None:
        """Put moves in the place of all from number `first` on. So many of the last are `undone`."""
        self._commit(self.moves[:first] + moves, first, first + len(moves) - undone, bookmark, fix)

    def go_to(self, cursor: int, bookmark: Bookmark | None = None) -> None:
        if self.fix and cursor < self.fix.start:
            raise Refusal(tr("Finish or cancel the fix first."))
        self._commit(self.moves, None, cursor, bookmark, self.fix)

    def _commit(
        self, moves: list[Move], first: int | None, cursor: int, bookmark: Bookmark | None, fix: Fix | None
    ) -> None:
        changed = copy(self)
        changed.moves, changed.cursor, changed.bookmark, changed.fix = moves, cursor, bookmark or Bookmark(), fix
        self.saver.save(changed, first)
        vars(self).update(vars(changed))

    def ahead_of(self, saved: SavedGame) -> SavedGame:
        """A saved game, with all that the journal lacks if it is this one."""
        if saved.id != self.game:
            return saved
        moves = [move.saved() for move in self.moves]
        return replace(saved, moves=moves, cursor=self.cursor, lock=self.lock, fix=self.fix, replaced=self.replaced)

    def mark(self, bookmark: Bookmark) -> None:
        self.go_to(self.cursor, bookmark)

    def keep_lock(self, lock: dict[str, str]) -> None:
        changed = copy(self)
        changed.lock = lock
        self.saver.save_lock(changed)
        self.lock = lock

    def retell(self) -> None:
        """Say everything again, in the language that is spoken now."""
        self.moves = replayed(new_game(), [move.saved() for move in self.moves])
