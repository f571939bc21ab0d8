"""A game as one viewer knows it. A table is given a sight, never the referee, so the public one cannot leak."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import accumulate, groupby, takewhile
from typing import NamedTuple

from companion.record.progress import Bookmark, Fix, Milestone, Replaced
from companion.referee import facts
from companion.referee.fixing import Fixer
from companion.referee.hidden_card_swaps import as_made
from companion.referee.move import Move, is_secret_correction, replayed
from companion.referee.referee import Referee, Restated
from companion.referee.same_start import SameStart
from companion.rules import PLAYERS, TERRORIST, Entry, Refusal, State, Viewer, apply, may, new_game
from companion.rules.model.happenings import Happening, Kind
from companion.rules.model.seats import BT
from companion.rules.play.engine import legal_uses
from companion.rules.play.verb import VERBS
from companion.rules.play.views import is_out_of_turn
from companion.text import Declined, tr


class HistoryStep(NamedTuple):
    """One step of the history."""

    number: int
    turn: int
    seat: str
    happenings: tuple[Happening, ...]
    before: int
    after: int
    """Where the referee's cursor stands before and after it."""
    undone: bool
    secret: bool


class ReplacedRun(NamedTuple):
    stored: Replaced
    before: State
    seen: list[Move]
    """Its moves, as far as the viewer may know them."""


class Sight:
    def __init__(self, referee: Referee, viewer: Viewer, *, keeps_bookmark: bool = False) -> None:
        """Only one sight keeps its bookmark in the journal. Any other keeps it in memory until the next step."""
        self._referee, self.viewer, self._keeps_bookmark = referee, viewer, keeps_bookmark
        self._marked: tuple[Bookmark, int] | None = None

    @property
    def dealt(self) -> frozenset[str]:
        """The decks that the app deals."""
        return self._referee.dealer.decks

    @property
    def moves(self) -> list[Move]:
        """The moves in force."""
        raise NotImplementedError

    @property
    def bookmark(self) -> Bookmark:
        if self._keeps_bookmark:
            return self._referee.bookmark
        if self._marked and self._marked[1] == self._referee.steps_taken:
            return self._marked[0]
        return self._fresh_bookmark()

    def _fresh_bookmark(self) -> Bookmark:
        return Bookmark()

    def mark(self, bookmark: Bookmark) -> None:
        if self._keeps_bookmark:
            self._referee.mark(bookmark)
        else:
            self._marked = bookmark, self._referee.steps_taken

    def _check_owner(self, entries: Iterable[Entry]) -> None:
        if not all(may(self.viewer, entry) for entry in entries):
            raise Declined(tr("That is another player's move."))

    def enter(
        self, entries: Iterable[Entry], copies: str = "", bookmark: Bookmark | None = None, *, same_act: bool = False
    ) -> None:
        """With `same_act`, the entries belong to the last move."""
        raise NotImplementedError

    def owns(self, move: Move) -> bool:
        raise NotImplementedError

    @property
    def last(self) -> Move:
        return self.moves[-1]

    @property
    def state(self) -> State:
        return self.last.state

    @property
    def can_redo(self) -> bool:
        referee = self._referee
        return referee.cursor < len(referee.moves) and self.owns(referee.moves[referee.cursor])

    @property
    def author_of_redo(self) -> str:
        return self._referee.moves[self._referee.cursor].author if self.can_redo else ""

    @property
    def fix(self) -> Fix | None:
        return self._referee.fix

    def play_on_unsaved(self) -> None:
        self._referee.saver.play_on_unsaved(self._referee)

    def redo(self) -> None:
        raise NotImplementedError

    def undo(self, bookmark: Bookmark | None = None) -> None:
        raise NotImplementedError

    def knowledge_since(self, cursor: int) -> list[str]:
        return self._referee.knowledge_since(cursor)

    @property
    def undo_target(self) -> int:
        """Where the referee's cursor would stand after an undo."""
        return self._referee.cursor - 1

    def deal(self, opening: Entry) -> list[str]:
        return self._referee.dealer.cards(self._referee.state, opening)

    def first_players(self) -> list[Entry]:
        """The entries that say who starts. That depends on every hand, and is no secret."""
        return list(legal_uses(self._referee.state, VERBS["first"]))

    def lot(self, entries: Sequence[Entry]) -> Entry:
        return self._referee.dealer.lot(self._referee.state, entries)


@lru_cache(maxsize=4)
def _as_read(page: int, read: tuple[int, int] | None) -> Bookmark:
    return Bookmark(page=page, read=read)


def _seen(moves: Sequence[Move], number: int, viewer: Viewer) -> Move:
    return moves[number].seen_by(viewer, moves[number - 1].state if number else new_game())


def _shown(moves: Sequence[Move], start: int, stop: int, viewer: Viewer) -> Iterator[tuple[int, Move]]:
    """What a viewer saw of some of the moves, each with the cursor after it."""
    for secret, run in groupby(range(start, stop), key=lambda number: moves[number].secret):
        numbers = list(run)
        if not secret:
            yield from ((number + 1, _seen(moves, number, viewer)) for number in numbers)
            continue
        happenings = tuple(happening for number in numbers for happening in _seen(moves, number, viewer).happenings)
        last = _seen(moves, numbers[-1], viewer)
        if happenings or last.state != _seen(moves, numbers[0] - 1, viewer).state:
            yield numbers[-1] + 1, replace(last, happenings=happenings)


class PublicSight(Sight):
    """The Bio-Terrorist's moves of one turn appear as one move without entries, or as none if nothing showed."""

    def __init__(self, referee: Referee, viewer: Viewer = PLAYERS, *, keeps_bookmark: bool = True) -> None:
        super().__init__(referee, viewer, keeps_bookmark=keeps_bookmark)
        self.fixer = Fixer(referee, viewer)
        self._moves: list[Move] = []
        self._replayed: dict[Replaced, tuple[Move, list[Move]]] = {}
        """The replaced runs as they were last replayed, each with the move that it followed."""
        self._ends: list[int] = []
        """The referee's cursor after each move that is shown."""
        self._made_from: tuple[list[Move], int] = [], 0
        self._same_start = SameStart()

    @property
    def moves(self) -> list[Move]:
        referee, ends = self._referee, self._ends
        if self._made_from[0] is not referee.moves or self._made_from[1] != referee.cursor:
            unchanged = self._same_start.of(referee.moves)
            self._made_from = referee.moves, referee.cursor
            kept = bisect_right(ends, min(unchanged, referee.cursor))
            # The Bio-Terrorist's last run of moves may have grown.
            if kept and referee.moves[ends[kept - 1] - 1].secret:
                kept -= 1
            del ends[kept:]
            self._moves = self._moves[:kept]
            for end, move in _shown(referee.moves, ends[-1] if ends else 0, referee.cursor, self.viewer):
                ends.append(end)
                self._moves.append(move)
        return self._moves

    def history(self) -> list[HistoryStep]:
        """The moves in force, then the undone ones."""
        moves, cursor = self._referee.moves, self._referee.cursor
        rows: list[HistoryStep] = []
        for end, move in (*_shown(moves, 0, cursor, self.viewer), *_shown(moves, cursor, len(moves), self.viewer)):
            secret = moves[end - 1].secret
            before = rows[-1].after if secret else end - 1
            then = _seen(moves, max(before - 1, 0), self.viewer).state
            turn = then.turns if before else 0
            rows.append(HistoryStep(len(rows), turn, then.turn, move.happenings, before, end, end > cursor, secret))
        return rows

    @property
    def has_replaced_steps(self) -> bool:
        return bool(self._referee.replaced)

    def replaying_replaced(self) -> Callable[[], list[ReplacedRun]]:
        """A job for any thread. It gives the runs of steps that others replaced, the latest first."""
        game, stored, viewer = self._referee.moves, self._referee.replaced, self.viewer
        self._replayed = found = {}

        def replay() -> list[ReplacedRun]:
            runs = []
            for run in reversed(stored):
                moves = game[: run.start] + replayed(game[run.start - 1].state, run.moves)
                found[run] = game[run.start - 1], moves[run.start :]
                if steps := [move for _, move in _shown(moves, run.start, len(moves), viewer)]:
                    runs.append(ReplacedRun(run, _seen(game, run.start - 1, viewer).state, steps))
            return runs

        return replay

    def check_shared(self) -> None:
        """Only the players' shared screen moves the game through its history."""
        if not self.viewer.is_shared:
            raise Declined(tr("Only the shared screen can do that."))

    @property
    def milestones(self) -> tuple[Milestone, ...]:
        """How far the players have got with catching up on missed turns."""
        return self._referee.bookmark.milestones

    def keep_milestones(self, milestones: tuple[Milestone, ...]) -> None:
        self._referee.keep_milestones(milestones)

    def _check_author(self, move: Move) -> None:
        if not self.viewer.is_shared and move.author != self.viewer.id:
            raise Declined(tr("That is another player's move."))

    def restore(self, run: Replaced) -> None:
        self.check_shared()
        if run not in self._referee.replaced:
            raise Declined(tr("The game has changed in the meantime. Open History again."))
        after, moves = self._replayed.get(run, (None, None))
        self._referee.restore(run, moves if after is self._referee.moves[run.start - 1] else None)

    def jump(self, cursor: int | None) -> None:
        """Go to a point, or with None to the end. His phone can shorten the game while a history is on the screen."""
        self.check_shared()
        end = len(self._referee.moves)
        cursor = min(cursor or end, end)
        if cursor > self._referee.cursor:
            self._go_forward(cursor)
        else:
            self._referee.go_to(cursor)

    def _go_forward(self, cursor: int) -> None:
        """His unseen corrections come back with the step that they follow, or they would block the next Redo."""
        referee = self._referee
        while cursor < len(referee.moves) and referee.is_unseen_correction(cursor):
            cursor += 1
        referee.go_to(cursor)

    def _fresh_bookmark(self) -> Bookmark:
        kept = self._referee.bookmark
        return _as_read(kept.page, kept.read)

    def owns(self, move: Move) -> bool:
        return not move.secret

    def enter(
        self, entries: Iterable[Entry], copies: str = "", bookmark: Bookmark | None = None, *, same_act: bool = False
    ) -> None:
        referee, entries = self._referee, tuple(entries)
        self._check_owner(entries)
        try:
            made = as_made(referee.state, entries)
        except Refusal:
            if self.state.hands == referee.state.hands:
                raise
            raise self._refusal_in_view(entries) from None
        self._check_turn(made)
        if same_act and not referee.last.secret:
            self._change(partial(referee.extend, made, copies), bookmark)
        else:
            self._change(partial(referee.enter, made, copies, author=self.viewer.id), bookmark)

    def _check_turn(self, entries: Sequence[Entry]) -> None:
        """Entries that go without saying can reach past the end of a seat's own turn."""
        if self.viewer.is_shared:
            return
        states = accumulate(entries, apply, initial=self._referee.state)
        if any(is_out_of_turn(state, self.viewer, entry) for entry, state in zip(entries, states, strict=False)):
            raise Declined(tr("That is another player's move."))

    def _refusal_in_view(self, entries: Sequence[Entry]) -> Refusal:
        """A reason for a refusal that tells nothing more of a hidden hand."""
        try:
            Move.play(self.state, entries)
        except Refusal as refusal:
            return refusal
        if self.viewer.is_shared:
            return Declined(tr("That does not fit a hand that is on a phone."))
        return Declined(tr("That does not fit the game. If it really happened, enter it on the shared screen."))

    def _change(self, change: Callable[[Bookmark | None], None], bookmark: Bookmark | None) -> None:
        """Change the game and this sight's bookmark together."""
        if self._keeps_bookmark:
            change(bookmark)
        else:
            change(None)
            self.mark(bookmark or Bookmark())

    def restating(self, fact: Entry) -> Callable[[], Restated]:
        return self._referee.restating(fact)

    def note(self, entries: Iterable[Entry], ready: Restated | None = None) -> None:
        """Enter facts that are no step of the game. `ready` is the result of `restating` such a fact."""
        referee, entries = self._referee, tuple(entries)
        self._check_owner(entries)
        if len(entries) == 1 and facts.is_fact(entries[0]):
            referee.restate(entries[0], self._remarks_for(entries[0]), ready)
        else:
            amid_step = any(mark.joined or mark.order is not None for mark in (self.bookmark, referee.bookmark))
            referee.insert(entries, self.viewer.id, amid_step=amid_step)

    def _remarks_for(self, fact: Entry) -> list[Entry]:
        """The table is told when a team changes its Goal. One that the app dealt cannot be changed."""
        named = (entry for move in self._referee.moves for entry in move.entries if facts.has_subject_of(entry, fact))
        if fact.verb != "goal" or all(entry == fact for entry in named):
            return []
        if self.state.teams and self.state.teams.goals_dealt:
            raise Declined(tr("The app dealt this Goal card, so it cannot be changed."))
        return [Entry("goal-changed", fact.args[:1])]

    def remark(self, entry: Entry) -> None:
        self._referee.remark(entry)

    @property
    def undo_needs_consent(self) -> bool:
        # In his turn, whether he has moved yet is itself a secret. After the end, his route may have been seen.
        state = self.state
        return bool(state.terrorist) and (not self.last.entries or state.turn == BT or bool(state.result))

    def undo(self, bookmark: Bookmark | None = None) -> None:
        self._check_author(self._referee.moves[self.undo_target])
        self._change(self._referee.undo_last_step, bookmark)

    @property
    def undo_target(self) -> int:
        return self._referee.last_step

    def amend_last(self, entries: Iterable[Entry]) -> None:
        self._check_author(self._referee.moves[self.undo_target])
        self._referee.amend(self.undo_target, entries)

    def redo(self) -> None:
        if self.can_redo:
            self._check_author(self._referee.moves[self._referee.cursor])
            self._go_forward(self._referee.cursor + 1)

    def _latest_secret_moves(self) -> list[Move]:
        return list(takewhile(lambda move: move.secret, self._backward()))[::-1]

    def _backward(self) -> Iterator[Move]:
        return (self._referee.moves[number] for number in reversed(range(self._referee.cursor)))

    @property
    def consented_undo_target(self) -> int:
        """In his turn an undo goes to before that turn, and otherwise to before the last move that showed."""
        referee, now = self._referee, self.state
        cursor = referee.cursor - (len(self._latest_secret_moves()) if now.turn == BT and not now.result else 0) - 1
        while cursor > 1 and _seen(referee.moves, cursor - 1, self.viewer).state == now:
            cursor -= 1
        return cursor

    def looked_at(self) -> list[str]:
        """The infection cards that the current player was told to look at, where the app holds that deck."""
        if "infection" not in self.dealt or not self.viewer.sees_hand(self.state.turn):
            return []
        for move in self._backward():
            kinds = [happening.kind for happening in move.happenings]
            if Kind.LOOK in kinds and move.state.infection_deck == self._referee.state.infection_deck:
                return self._referee.dealer.infection_order(move.state)[: move.state.infection_rate]
            if Kind.TURN in kinds:
                break
        return []


class PrivateSight(Sight):
    """The Bio-Terrorist sees everything. His half-made entries stay out of the journal's public bookmark."""

    def __init__(self, referee: Referee) -> None:
        super().__init__(referee, TERRORIST)

    @property
    def moves(self) -> list[Move]:
        return self._referee.played

    @property
    def last(self) -> Move:
        return self._referee.last

    def owns(self, move: Move) -> bool:
        return move.secret

    def enter(
        self, entries: Iterable[Entry], copies: str = "", bookmark: Bookmark | None = None, *, same_act: bool = False
    ) -> None:
        referee, entries = self._referee, tuple(entries)
        self._check_owner(entries)
        if is_secret_correction(entries):
            # If this cleared the table's Redo, the table would know that he had corrected something.
            referee.insert(entries, self.viewer.id)
        else:
            referee.enter(entries, bookmark=referee.bookmark, author=self.viewer.id)
        self._marked = None

    def undo(self, bookmark: Bookmark | None = None) -> None:
        referee = self._referee
        if referee.is_unseen_correction(referee.cursor - 1) and not self.can_redo:
            # Among the undone moves it would block the table's Redo, and so give itself away.
            referee.remove_last()
        else:
            referee.go_to(referee.cursor - 1, self._kept())
        self._marked = None

    def redo(self) -> None:
        if self.can_redo:
            self._referee.go_to(self._referee.cursor + 1, self._kept())

    def _kept(self) -> Bookmark:
        """The table's bookmark, less what the table had begun after the move that he is changing."""
        return Bookmark(read=self._referee.bookmark.read)
