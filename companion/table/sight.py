"""A game as one viewer knows it. A table is given a sight, never the referee, so the public one cannot leak."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, takewhile
from typing import NamedTuple

from companion.record.progress import Bookmark, Fix
from companion.rules import Entry, Refusal, State
from companion.rules.state import Happening
from companion.rules.terrorist import BT
from companion.table.fixing import Fixer
from companion.table.move import Move
from companion.table.referee import Referee
from companion.table.swaps import as_made


class Row(NamedTuple):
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


class Sight:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee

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
        raise NotImplementedError

    def mark(self, bookmark: Bookmark) -> None:
        raise NotImplementedError

    def enter(self, entries: Iterable[Entry], copies: str = "", bookmark: Bookmark | None = None) -> None:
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
    def fix(self) -> Fix | None:
        return self._referee.fix

    def play_on_unsaved(self) -> None:
        self._referee.saver.play_on_unsaved(self._referee)

    def redo(self) -> None:
        raise NotImplementedError

    def undo(self, bookmark: Bookmark | None = None) -> None:
        raise NotImplementedError

    def deal(self, opening: Entry) -> list[str]:
        return self._referee.dealer.cards(self._referee.state, opening)

    def lot(self, entries: Sequence[Entry]) -> Entry:
        return self._referee.dealer.lot(self._referee.state, entries)


class PublicSight(Sight):
    """The Bio-Terrorist's moves of one turn appear as one move without entries, or as none if nothing showed."""

    def __init__(self, referee: Referee) -> None:
        super().__init__(referee)
        self.fixer = Fixer(referee)
        self._moves: list[Move] = []
        self._ends: list[tuple[int, Move]] = []
        """For each of those, the referee's cursor after it, and the move that came last before that."""
        self._up_to: Move | None = None

    @property
    def moves(self) -> list[Move]:
        referee, ends = self._referee, self._ends
        if self._up_to is not referee.last:
            self._up_to = referee.last
            while ends and (
                ends[-1][0] > referee.cursor or referee.moves[ends[-1][0] - 1] is not ends[-1][1] or ends[-1][1].secret
            ):
                del ends[-1], self._moves[-1]
            for end, move in self._shown(ends[-1][0] if ends else 0, referee.cursor):
                ends.append((end, referee.moves[end - 1]))
                self._moves.append(move)
        return self._moves

    def _shown(self, start: int, stop: int) -> Iterator[tuple[int, Move]]:
        moves = self._referee.moves
        for secret, run in groupby(range(start, stop), key=lambda number: moves[number].secret):
            numbers = list(run)
            if not secret:
                yield from ((number + 1, moves[number].seen) for number in numbers)
                continue
            happenings = tuple(happening for number in numbers for happening in moves[number].seen.happenings)
            last = moves[numbers[-1]].seen
            if happenings or last.state != moves[numbers[0] - 1].seen.state:
                yield numbers[-1] + 1, replace(last, happenings=happenings)

    def history(self) -> list[Row]:
        """The moves in force, then the undone ones."""
        moves, cursor = self._referee.moves, self._referee.cursor
        rows: list[Row] = []
        for end, move in (*self._shown(0, cursor), *self._shown(cursor, len(moves))):
            secret = moves[end - 1].secret
            before = rows[-1].after if secret else end - 1
            then = moves[max(before - 1, 0)].seen.state
            turn = then.turns if before else 0
            rows.append(Row(len(rows), turn, then.turn, move.happenings, before, end, end > cursor, secret))
        return rows

    def jump(self, cursor: int | None) -> None:
        """None is the end. His phone can shorten the game while a history is on the screen."""
        end = len(self._referee.moves)
        self._referee.go_to(min(cursor or end, end))

    @property
    def bookmark(self) -> Bookmark:
        return self._referee.bookmark

    def mark(self, bookmark: Bookmark) -> None:
        self._referee.mark(bookmark)

    def owns(self, move: Move) -> bool:
        return not move.secret

    def enter(self, entries: Iterable[Entry], copies: str = "", bookmark: Bookmark | None = None) -> None:
        self._referee.enter(as_made(self._referee.state, entries), copies, bookmark)

    @property
    def undo_needs_consent(self) -> bool:
        # In his turn, whether he has moved yet is itself a secret. After the end, his route may have been seen.
        state = self.state
        return bool(state.terrorist) and (not self.last.entries or state.turn == BT or bool(state.result))

    def undo(self, bookmark: Bookmark | None = None) -> None:
        """Corrections that he has made unseen since the move are kept."""
        referee, his = self._referee, self._his_latest()
        referee.go_to(referee.cursor - len(his) - 1, bookmark)
        for move in his:
            with suppress(Refusal):
                referee.enter(move.entries, bookmark=bookmark)

    def redo(self) -> None:
        if self.can_redo:
            self._referee.go_to(self._referee.cursor + 1)

    def _his_latest(self) -> list[Move]:
        return list(takewhile(lambda move: move.secret, self._backward()))[::-1]

    def _backward(self) -> Iterator[Move]:
        return (self._referee.moves[number] for number in reversed(range(self._referee.cursor)))

    def undo_with_consent(self) -> None:
        """In his turn, go back to before it began. Otherwise take back the last move that showed."""
        referee, now = self._referee, self.state
        cursor = referee.cursor - (len(self._his_latest()) if now.turn == BT and not now.result else 0) - 1
        while cursor > 1 and referee.moves[cursor - 1].seen.state == now:
            cursor -= 1
        referee.go_to(cursor)

    def looked_at(self) -> list[str]:
        """The infection cards that the current player was told to look at, where the app holds that deck."""
        for move in self._backward() if "infection" in self.dealt else ():
            kinds = [happening.kind for happening in move.happenings]
            if "look" in kinds and move.state.infection_deck == self._referee.state.infection_deck:
                return self._referee.dealer.infection_order(move.state)[: move.state.infection_rate]
            if "turn" in kinds:
                break
        return []


class PrivateSight(Sight):
    """The Bio-Terrorist's: everything. His half-made entries stay out of the journal's public bookmark."""

    _marked: tuple[Bookmark, Move] | None = None

    @property
    def moves(self) -> list[Move]:
        return self._referee.played

    @property
    def last(self) -> Move:
        return self._referee.last

    @property
    def bookmark(self) -> Bookmark:
        return self._marked[0] if self._marked and self._marked[1] is self._referee.last else Bookmark()

    def mark(self, bookmark: Bookmark) -> None:
        self._marked = bookmark, self._referee.last

    def owns(self, move: Move) -> bool:
        return move.secret

    def enter(self, entries: Iterable[Entry], copies: str = "", bookmark: Bookmark | None = None) -> None:
        self._referee.enter(entries, bookmark=self._referee.bookmark)
        self._marked = None

    def undo(self, bookmark: Bookmark | None = None) -> None:
        self._referee.go_to(self._referee.cursor - 1, self._kept())

    def redo(self) -> None:
        if self.can_redo:
            self._referee.go_to(self._referee.cursor + 1, self._kept())

    def _kept(self) -> Bookmark:
        """The table's bookmark, less what the table had begun after the move that he is changing."""
        return Bookmark(read=self._referee.bookmark.read)
