"""One game's moves. Each is judged, then saved, and only then becomes the state that anyone sees."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import copy
from typing import NamedTuple

from companion.record.journal import Journal
from companion.record.progress import Bookmark, Fix, Milestone, Replaced, is_secret_move
from companion.record.saved_game import SavedGame
from companion.record.storage_errors import StorageError
from companion.referee import facts, knowledge, replaced
from companion.referee.dealer import Dealer, dealer_for
from companion.referee.hidden_card_swaps import as_made
from companion.referee.move import Move, replayed
from companion.referee.saving import Saver, store
from companion.rules import Entry, Refusal, State, new_game
from companion.text import Declined, tr


class DamagedGame(StorageError):
    pass


class PutAside(NamedTuple):
    """The moves that a fix has put aside, as they were first made."""

    made_from: object
    moves: list[Move]
    undone: list[Move]


class Restated(NamedTuple):
    """A game's moves before and after a name or a Goal was changed."""

    before: list[Move]
    moves: list[Move]
    fix: Fix | None
    put_aside: PutAside | None


def _made_from(moves: list[Move], fix: Fix) -> object:
    return moves[fix.start - 1].state, fix.moves, fix.undone


def _put_aside(moves: list[Move], fix: Fix) -> PutAside:
    before = moves[fix.start - 1]
    original = replayed(before.state, [pending.move for pending in fix.moves])
    return PutAside(_made_from(moves, fix), original, replayed([before, *original][-1].state, fix.undone))


class Referee:
    def __init__(self, journal: Journal, saved: SavedGame) -> None:
        self.game, self.seed = saved.id, saved.seed
        self.saver = Saver(journal, saved.id)
        self.dealer: Dealer = dealer_for(saved)
        self.cursor, self.bookmark, self.fix, self.lock = saved.cursor, saved.bookmark, saved.fix, saved.lock
        self.replaced = saved.replaced
        self.moves = replayed(new_game(), saved.moves)
        """All moves. Those from `cursor` on are undone."""
        self.steps_taken = 0
        """This number rises whenever play goes on or back. Names, remarks and inserted moves leave it alone."""
        if not 1 <= self.cursor <= len(self.moves) == len(saved.moves):
            raise DamagedGame(tr("A saved game cannot be replayed."))
        self._put_aside = _put_aside(self.moves, self.fix) if self.fix else None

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

    def is_unseen_correction(self, number: int) -> bool:
        """Whether this move is a correction by the Bio-Terrorist that the table knows nothing of."""
        move = self.moves[number]
        return move.is_secret_correction and move.seen.state == self.moves[number - 1].seen.state

    @property
    def last_step(self) -> int:
        """The number of the last move in force, not counting his unseen corrections."""
        return next(number for number in reversed(range(self.cursor)) if not self.is_unseen_correction(number))

    def _new_move(self, state: State, entries: Iterable[Entry], copies: str, author: str) -> Move:
        entries, attempt = tuple(entries), 0
        if is_secret_move(entries):
            earlier = [move.attempt for move in self.moves[self.cursor :]]
            earlier += (move.attempt for run in self.replaced for move in run.moves)
            attempt = max(earlier, default=-1) + 1
        return Move.play(state, entries, copies, author, attempt)

    def enter(
        self, entries: Iterable[Entry], copies: str = "", bookmark: Bookmark | None = None, author: str = ""
    ) -> None:
        self.rewrite(self.cursor, [self._new_move(self.state, entries, copies, author)], self.fix, bookmark)

    def extend(self, entries: Iterable[Entry], copies: str = "", bookmark: Bookmark | None = None) -> None:
        """Add to the last move, because the same act goes on."""
        moves = [*self.moves[: self.cursor - 1], self.last.followed_by(Move.play(self.state, entries, copies))]
        self._change(moves, self.cursor - 1, self.cursor, bookmark, self.fix, keep_old=self.cursor < len(self.moves))
        self.steps_taken += 1

    def insert(self, entries: Iterable[Entry], author: str = "", *, amid_step: bool = False) -> None:
        """Make a move that leaves the step in hand as it is, and the undone moves ready to be redone.

        With `amid_step` the last step is still being entered. It must stay the last, so the move goes before it.
        """
        first = self.last_step if amid_step else self.cursor
        played = [self._new_move(self.moves[first - 1].state, entries, "", author)]
        for move in self.moves[first : self.cursor]:
            played.append(move.played_from(played[-1].state))
        undone = self.moves[self.cursor :]
        if played[0].is_secret_correction:
            undone = _without_outdated(undone, played[0])
        self._splice(first, played, undone, self.bookmark)

    def remove_last(self) -> None:
        """Take the last move out, and leave the step in hand and the undone moves as they are."""
        self._splice(self.cursor - 1, [], self.moves[self.cursor :], self.bookmark)

    def undo_last_step(self, bookmark: Bookmark | None = None) -> None:
        """Corrections that he has made unseen since the step stay in force, by moving in front of it."""
        step = self.last_step
        self._check_outside_fix(step)
        # He can correct only while an action is awaited, so they may have to go back further than the step.
        first, earliest = step, self.fix.start if self.fix else 1
        while first > earliest and not self.moves[first - 1].state.is_acting:
            first -= 1
        corrections = self.moves[step + 1 : self.cursor]
        kept = [*corrections, *self.moves[first:step]]
        played = _made_again(self.moves[first - 1].state, kept) if corrections else []
        if not played or len(played) < len(kept) or played[-1].seen.state != self.moves[step - 1].seen.state:
            self.go_to(step, bookmark)
            return
        undone = [self.moves[step].without_remarks(), *self.moves[self.cursor :]]
        self._splice(first, played, undone, bookmark, self._remarks_for_going_to(step))
        self.steps_taken += 1

    def _splice(
        self,
        first: int,
        played: list[Move],
        undone: list[Move],
        bookmark: Bookmark | None,
        remarks: Sequence[Entry] = (),
    ) -> None:
        """Put moves in the place of all from number `first` on. Undone ones that no longer fit count as replaced."""
        moves = [*self.moves[:first], *played]
        cursor, again = len(moves), _made_again(moves[-1].state, undone)
        if remarks:
            first = min(first, _add_remarks(moves, cursor, remarks))
        self._change(moves + again, first, cursor, bookmark, self.fix, keep_old=len(again) < len(undone))

    def amend(self, number: int, entries: Iterable[Entry], bookmark: Bookmark | None = None) -> None:
        """Give one move other entries, or refuse if a later one would no longer fit. Nothing is taken back."""
        moves = [*self.moves[:number], self.moves[number].played_from(self.moves[number - 1].state, entries)]
        for move in self.moves[number + 1 :]:
            moves.append(move.played_from(moves[-1].state))
        self._change(moves, number, self.cursor, bookmark, self.fix, keep_old=False)
        self.steps_taken += 1

    def restating(self, fact: Entry) -> Callable[[], Restated]:
        """A job for any thread. It makes the moves again with a name or a Goal, for `restate`."""
        before, old_fix = self.moves, self.fix

        def replay() -> Restated:
            moves: list[Move] = []
            for move in before:
                entries = facts.in_entries(fact, move.entries)
                if not moves and fact not in entries:
                    entries += (fact,)
                moves.append(move.played_from(moves[-1].state if moves else new_game(), entries))
            fix = facts.in_fix(fact, old_fix) if old_fix else None
            return Restated(before, moves, fix, _put_aside(moves, fix) if fix else None)

        return replay

    def restate(self, fact: Entry, remarks: Sequence[Entry] = (), ready: Restated | None = None) -> None:
        """Make a name or a Goal hold from the start, also in replaced steps and in those that a fix has put aside."""
        if not ready or ready.before is not self.moves:
            ready = self.restating(fact)()
        if remarks:
            _add_remarks(ready.moves, self.cursor, remarks)
        self._commit(ready.moves, 0, self.cursor, self.bookmark, ready.fix, facts.in_runs(fact, self.replaced))
        self._put_aside = ready.put_aside

    def begin_fix(self, fix: Fix) -> None:
        moves, undone = [move.without_remarks() for move in self.played[fix.start :]], self.moves[self.cursor :]
        self.rewrite(fix.start, [], fix)
        self._put_aside = PutAside(_made_from(self.moves, fix), moves, undone)

    @property
    def put_aside(self) -> PutAside:
        """They are replayed here only if a move before the fix has changed since."""
        assert self.fix
        if not self._put_aside or self._put_aside.made_from != _made_from(self.moves, self.fix):
            self._put_aside = _put_aside(self.moves, self.fix)
        return self._put_aside

    def add_replaced(self, runs: Iterable[Replaced]) -> None:
        """Keep steps from another copy of this game, unless it has them already."""
        runs = replaced.tidied([*self.replaced, *runs], self.moves)
        self._commit(self.moves, None, self.cursor, self.bookmark, self.fix, runs)

    def remark(self, entry: Entry) -> None:
        """Put a remark in the log. No undo removes it."""
        moves = list(self.moves)
        first = _add_remarks(moves, self.cursor, [entry])
        self._commit(moves, first, self.cursor, self.bookmark, self.fix, self.replaced)

    def rewrite(
        self, first: int, moves: list[Move], fix: Fix | None, bookmark: Bookmark | None = None, undone: int = 0
    ) -> None:
        """Put moves in the place of all from number `first` on. The last `undone` of them are not in force."""
        cursor = first + len(moves) - undone
        self._change(self.moves[:first] + moves, first, cursor, bookmark, fix, keep_old=True, taking_back=True)
        self.steps_taken += 1

    def restore(self, run: Replaced, moves: list[Move] | None = None) -> None:
        """Play replaced steps in the place of those that replaced them. `moves` are these, if already replayed."""
        if self.fix:
            raise Declined(tr("Finish or cancel the fix first."))
        self.rewrite(run.start, moves or replayed(self.moves[run.start - 1].state, run.moves), None)

    def go_to(self, cursor: int, bookmark: Bookmark | None = None) -> None:
        self._check_outside_fix(cursor)
        moves, first, moved = self.moves, None, cursor != self.cursor
        if remarks := self._remarks_for_going_to(cursor):
            moves = [*self.moves[:cursor], *(move.without_remarks() for move in self.moves[cursor:])]
            first = _add_remarks(moves, cursor, remarks)
        self._commit(moves, first, cursor, bookmark, self.fix, self.replaced)
        if moved:
            self.steps_taken += 1

    def _check_outside_fix(self, cursor: int) -> None:
        if self.fix and cursor < self.fix.start:
            raise Declined(tr("Finish or cancel the fix first."))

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
        changed.moves, changed.cursor = moves, cursor
        changed.bookmark = (bookmark or Bookmark())._replace(milestones=self.bookmark.milestones)
        changed.fix, changed.replaced = fix, runs
        self.saver.save(changed, first)
        vars(self).update(vars(changed))

    def mark(self, bookmark: Bookmark) -> None:
        self.go_to(self.cursor, bookmark)

    def keep_milestones(self, milestones: tuple[Milestone, ...]) -> None:
        changed = copy(self)
        changed.bookmark = self.bookmark._replace(milestones=milestones)
        self.saver.save(changed, None)
        self.bookmark = changed.bookmark

    def keep_lock(self, lock: dict[str, str]) -> None:
        changed = copy(self)
        changed.lock = lock
        self.saver.save_lock(changed)
        self.lock = lock


def _again(state: State, move: Move) -> Move:
    try:
        return move.played_from(state)
    except Refusal:
        if move.secret:
            raise
        # His corrected hand may hold a card that the table's move shows.
        return move.played_from(state, as_made(state, move.entries))


def _made_again(state: State, moves: Iterable[Move]) -> list[Move]:
    """The moves from another state, as far as they fit."""
    made = []
    with suppress(Refusal):
        for move in moves:
            made.append(_again(state, move))
            state = made[-1].state
    return made


def _without_outdated(undone: list[Move], correction: Move) -> list[Move]:
    """The undone moves without his earlier corrections of the same thing, up to his next real move."""
    kept: list[Move] = []
    for number, move in enumerate(undone):
        if move.secret and not move.is_secret_correction:
            return kept + undone[number:]
        if not (move.secret and move.entries[0].verb == correction.entries[0].verb):
            kept.append(move)
    return kept


def _add_remarks(moves: list[Move], cursor: int, remarks: Sequence[Entry]) -> int:
    """Append remarks to the last public move in force, and give its number.

    On a secret move they would show how many he had made.
    """
    number = next(number for number in reversed(range(cursor)) if not moves[number].secret)
    moves[number] = moves[number].followed_by(Move.play(moves[number].state, remarks))
    return number
