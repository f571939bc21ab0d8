"""One game's moves. Each is judged, then saved, and only then becomes the state that anyone sees."""

from collections.abc import Iterable, Sequence
from copy import copy

from companion.record.journal import Journal, SavedGame, StorageError
from companion.record.progress import Bookmark, Fix, Replaced
from companion.referee import knowledge, replaced
from companion.referee.dealer import Dealer, dealer_for
from companion.referee.move import Move, replayed
from companion.referee.saving import Saver, store
from companion.rules import Entry, State, new_game
from companion.text import Declined, tr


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

    def extend(self, entries: Iterable[Entry], copies: str = "", bookmark: Bookmark | None = None) -> None:
        """Add to the last move, because the same act goes on."""
        moves = [*self.moves[: self.cursor - 1], self.last.followed_by(Move.play(self.state, entries, copies))]
        self._change(moves, self.cursor - 1, self.cursor, bookmark, self.fix, keep_old=self.cursor < len(self.moves))

    def insert(self, entries: Iterable[Entry]) -> None:
        """Make a move that leaves the step in hand as it is, and the undone moves ready to be redone."""
        move, undone = Move.play(self.state, entries), self.moves[self.cursor :]
        again = replayed(move.state, [each.saved() for each in undone])
        moves = [*self.played, move, *again]
        self._change(moves, self.cursor, self.cursor + 1, self.bookmark, self.fix, keep_old=len(again) < len(undone))

    def amend(self, number: int, entries: Iterable[Entry], bookmark: Bookmark | None = None) -> None:
        """Give one move other entries, or refuse if a later one would no longer fit. Nothing is taken back."""
        self._restate({number: tuple(entries)}, bookmark)

    def restate(self, fact: Entry) -> None:
        """Make a fact, such as a name, hold from the start. It replaces any entry of its verb and first word."""

        def restated(entries: Iterable[Entry]) -> tuple[Entry, ...]:
            return tuple(fact if (each.verb, each.args[:1]) == (fact.verb, fact.args[:1]) else each for each in entries)

        changes = {number: restated(move.entries) for number, move in enumerate(self.moves)}
        if fact not in changes[0]:
            changes[0] += (fact,)
        self._restate(changes, self.bookmark)

    def _restate(self, changes: dict[int, tuple[Entry, ...]], bookmark: Bookmark | None) -> None:
        first = min(changes)
        moves = self.moves[:first]
        for number, old in enumerate(self.moves[first:], first):
            state = moves[-1].state if moves else new_game()
            moves.append(Move.play(state, changes.get(number, old.entries), old.copies))
        self._commit(moves, first, self.cursor, bookmark, self.fix, self.replaced)

    def remark(self, entry: Entry) -> None:
        """Put a remark in the log. No undo removes it."""
        moves = list(self.moves)
        first = _add_remarks(moves, self.cursor, [entry])
        self._commit(moves, first, self.cursor, self.bookmark, self.fix, self.replaced)

    def rewrite(
        self, first: int, moves: list[Move], fix: Fix | None, bookmark: Bookmark | None = None, undone: int = 0
    ) -> None:
        """Put moves in the place of all from number `first` on. So many of the last are `undone`."""
        cursor = first + len(moves) - undone
        self._change(self.moves[:first] + moves, first, cursor, bookmark, fix, keep_old=True, taking_back=True)

    def restore(self, run: Replaced) -> None:
        """Play replaced steps in the place of those that replaced them."""
        if self.fix:
            raise Declined(tr("Finish or cancel the fix first."))
        self.rewrite(run.start, replayed(self.moves[run.start - 1].state, run.moves), None)

    def go_to(self, cursor: int, bookmark: Bookmark | None = None) -> None:
        if self.fix and cursor < self.fix.start:
            raise Declined(tr("Finish or cancel the fix first."))
        moves, first = self.moves, None
        if remarks := self._remarks_for_going_to(cursor):
            moves = [*self.moves[:cursor], *(move.without_remarks() for move in self.moves[cursor:])]
            first = _add_remarks(moves, cursor, remarks)
        self._commit(moves, first, cursor, bookmark, self.fix, self.replaced)

    def knowledge_since(self, cursor: int) -> list[str]:
        """The kinds of knowledge that going back to this point would take back."""
        return knowledge.given_by(self.moves[cursor - 1 : self.cursor], self.dealer.decks)

    def _remarks_for_going_to(self, cursor: int) -> list[Entry]:
        """The remarks on the moves that would be taken back, and new ones for what those moves showed."""
        kept = [remark for move in self.moves[cursor : self.cursor] for remark in move.remarks]
        return kept + [Entry("took-back", (kind,)) for kind in self.knowledge_since(cursor)]

    def _change(
        self,
        moves: list[Move],
        first: int,
        cursor: int,
        bookmark: Bookmark | None,
        fix: Fix | None,
        *,
        keep_old: bool,
        taking_back: bool = False,
    ) -> None:
        runs = replaced.after_change(self.replaced, self.moves, moves, first, keep_old=keep_old)
        if taking_back and (remarks := self._remarks_for_going_to(first)):
            first = _add_remarks(moves, first, remarks)
        self._commit(moves, first, cursor, bookmark, fix, runs)

    def _commit(
        self,
        moves: list[Move],
        first: int | None,
        cursor: int,
        bookmark: Bookmark | None,
        fix: Fix | None,
        runs: tuple[Replaced, ...],
    ) -> None:
        """`first` is the first move that differs from what is saved."""
        changed = copy(self)
        changed.moves, changed.cursor, changed.bookmark = moves, cursor, bookmark or Bookmark()
        changed.fix, changed.replaced = fix, runs
        self.saver.save(changed, first)
        vars(self).update(vars(changed))

    def mark(self, bookmark: Bookmark) -> None:
        self.go_to(self.cursor, bookmark)

    def keep_lock(self, lock: dict[str, str]) -> None:
        changed = copy(self)
        changed.lock = lock
        self.saver.save_lock(changed)
        self.lock = lock


def _add_remarks(moves: list[Move], cursor: int, remarks: list[Entry]) -> int:
    """Append remarks to the last public move in force, and give its number.

    On a secret move they would show how many he had made.
    """
    number = next(number for number in reversed(range(cursor)) if not moves[number].secret)
    moves[number] = moves[number].followed_by(Move.play(moves[number].state, remarks))
    return number
