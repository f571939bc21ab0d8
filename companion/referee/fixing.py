"""Fixing an earlier move: it and the later ones are put aside, and those are made again as far as they still fit."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from itertools import pairwise, takewhile
from typing import NamedTuple

from companion.record.migration import migrated
from companion.record.progress import Fix, PendingMove, is_secret_move
from companion.referee.dealer import Dealer
from companion.referee.hidden_card_swaps import as_made
from companion.referee.move import Move
from companion.referee.referee import Referee
from companion.rules import PLAYERS, Refusal, State, Viewer, apply, view
from companion.rules.model.happenings import Overruled, TurnBegan
from companion.rules.play.verb import VERBS, ShowsCards
from companion.text import Declined, say, tr


def _is_secret(pending: PendingMove) -> bool:
    return is_secret_move(pending.move.parsed())


def _again(state: State, pending: PendingMove, dealer: Dealer) -> Move:
    # A draw or a drive that is legal in another turn is still not the one that was made.
    if state.turns != pending.turn and not state.result:
        raise Declined(tr("That step was made in turn {number}.", number=pending.turn))
    entries = pending.move.parsed()
    if not _is_secret(pending):
        entries = as_made(state, migrated(state, entries))
    move = Move.play(state, entries, pending.move.copies, pending.move.author, pending.move.attempt)
    _check_dealt(state, move, dealer)
    return move


def _check_dealt(state: State, move: Move, dealer: Dealer) -> None:
    """A fix must not change the order of a deck that the app deals."""
    for entry in move.entries if dealer.decks else ():
        verb = VERBS[entry.verb]
        if isinstance(verb, ShowsCards) and verb.deck in dealer.decks:
            cards = verb.cards(entry)
            opening = entry._replace(args=entry.args[: len(entry.args) - len(cards)])
            if sorted(cards) != sorted(dealer.cards(state, opening)):
                raise Declined(tr("The app now deals other cards at this point."))
        state = apply(state, entry)


class Onward(Enum):
    """What to do with the moves that are still pending."""

    KEEP_ALL = auto()
    LEAVE_ONE_OUT = auto()
    DROP_THE_REST = auto()


class Refit(NamedTuple):
    fix: Fix
    after: Move
    moves: list[Move]
    left: Fix | None
    unfixed: State
    """Where the game stood before the fix."""


class Fixer:
    def __init__(self, referee: Referee, viewer: Viewer = PLAYERS) -> None:
        self._referee, self._viewer = referee, viewer

    @property
    def _fix(self) -> Fix:
        assert self._referee.fix
        return self._referee.fix

    @property
    def is_untouched(self) -> bool:
        """Whether a fix has been begun, and the table has seen nothing entered since."""
        return self._referee.fix is not None and self._referee.last_step < self._referee.fix.start

    def begin(self, cursor: int) -> None:
        referee = self._referee
        if referee.fix:
            raise Declined(tr("Finish or cancel the fix first."))
        if cursor >= referee.cursor:
            raise Declined(tr("That step has been taken back."))
        pending = []
        for before, move in pairwise(move.without_remarks() for move in referee.played[cursor - 1 :]):
            pending.append(PendingMove(move.saved(), before.state.turns))
        undone = tuple(move.saved() for move in referee.moves[referee.cursor :])
        referee.begin_fix(Fix(cursor, tuple(pending), undone=undone))

    def summary(self, index: int) -> str:
        """The first sentence of a move that was put aside, as far as the table may know it."""
        original = self._referee.put_aside.moves
        if index >= len(original) or original[index].secret:
            return ""
        before = original[index - 1] if index else self._referee.moves[self._fix.start - 1]
        move = original[index].seen_by(self._viewer, before.state)
        told = (each for each in move.happenings if not isinstance(each, TurnBegan | Overruled))
        return next((say(each, move.state) for each in told), "")

    def cancel(self) -> None:
        _, original, undone = self._referee.put_aside
        self._referee.rewrite(self._fix.start, original + undone, None, undone=len(undone))

    def refitting(self, how: Onward) -> Callable[[], Refit]:
        """A job for any thread. It makes the later moves again, up to the first that does not fit."""
        fix, last, dealer = self._fix, self._referee.last, self._referee.dealer
        unfixed, done = view(self._referee.put_aside.moves[-1].state, self._viewer), fix.done
        if how is Onward.DROP_THE_REST:
            done = len(fix.moves)
        elif how is Onward.LEAVE_ONE_OUT:
            # His whole turn is left out at once, since the number of its moves is secret.
            done += len(list(takewhile(_is_secret, fix.moves[done:]))) or 1

        def refit() -> Refit:
            made = [last]
            with suppress(Refusal):
                for pending in fix.moves[done:]:
                    made.append(_again(made[-1].state, pending, dealer))
            reached = done + len(made) - 1
            left = fix._replace(done=reached, tried=True) if reached < len(fix.moves) else None
            return Refit(fix, last, made[1:], left, unfixed)

        return refit

    def take(self, refit: Refit) -> None:
        if self._referee.last is not refit.after or self._referee.fix != refit.fix:
            raise Declined(tr("The game has changed in the meantime. Open History again."))
        self._referee.rewrite(self._referee.cursor, refit.moves, refit.left)

    def misfit(self) -> tuple[str, str] | None:
        """The move at which going on has stopped, and why, as far as the table may know."""
        fix, state = self._fix, self._referee.state
        if not fix.tried:
            return None
        pending = fix.moves[fix.done]
        if _is_secret(pending):
            return (tr("The Bio-Terrorist's turn."), "") if self._why_not(state, pending) else None
        if not self._why_not(state, pending):
            return None
        return self.summary(fix.done) or tr("The end of the actions."), self._public_reason(state, pending)

    def _why_not(self, state: State, pending: PendingMove) -> str:
        try:
            _again(state, pending, self._referee.dealer)
        except Refusal as refusal:
            return say(refusal)
        return ""

    def _public_reason(self, state: State, pending: PendingMove) -> str:
        try:
            _again(view(state, self._viewer), pending, Dealer(""))
        except Refusal as refusal:
            return say(refusal)
        return ""
