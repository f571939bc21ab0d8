"""Fixing an earlier move: it and the later ones are put aside, and those are made again as far as they still fit."""

from itertools import pairwise, takewhile

from companion.record import parse_entry
from companion.record.progress import Aside, Fix
from companion.rules import Refusal, State
from companion.rules.language import tr
from companion.rules.secrecy import is_secret, public
from companion.table.move import Move, replayed
from companion.table.referee import Referee
from companion.table.swaps import as_made


def _is_his(aside: Aside) -> bool:
    return is_secret(parse_entry(aside.entries.rpartition("\n")[2]))


def _again(state: State, aside: Aside) -> Move:
    # A draw or a drive that is legal in another turn is still not the one that was made.
    if state.turns != aside.turn and not state.result:
        raise Refusal(tr("It belongs to turn {number}.", number=aside.turn))
    entries = list(map(parse_entry, aside.entries.split("\n")))
    return Move.play(state, entries if _is_his(aside) else as_made(state, entries), aside.copies)


class Fixer:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    @property
    def _fix(self) -> Fix:
        assert self._referee.fix
        return self._referee.fix

    @property
    def is_untouched(self) -> bool:
        """A fix has been begun, and nothing entered since."""
        return self._referee.fix is not None and self._referee.cursor == self._referee.fix.start

    def begin(self, cursor: int) -> None:
        referee = self._referee
        if referee.fix:
            raise Refusal(tr("Finish or cancel the fix first."))
        if cursor >= referee.cursor:
            raise Refusal(tr("That step has been taken back."))
        aside = []
        for before, move in pairwise(referee.played[cursor - 1 :]):
            told = (happening.text for happening in move.seen.happenings if happening.kind != "turn")
            said = "" if move.secret else next(told, "")
            aside.append(Aside(*move.saved(), before.state.turns, said))
        undone = tuple(move.saved() for move in referee.moves[referee.cursor :])
        referee.rewrite(cursor, [], Fix(cursor, tuple(aside), undone=undone))

    def _original(self) -> list[Move]:
        fix = self._fix
        return replayed(self._referee.moves[fix.start - 1].state, [aside[:2] for aside in fix.moves])

    def unfixed(self) -> State:
        """Where the game stood before the fix."""
        return self._original()[-1].seen.state

    def cancel(self) -> None:
        fix, original = self._fix, self._original()
        undone = replayed(original[-1].state, fix.undone)
        self._referee.rewrite(fix.start, original + undone, None, undone=len(undone))

    def entered(self) -> list[Move]:
        """The moves since the fix began, as the table knows them."""
        return [move.seen for move in self._referee.played[self._fix.start :]]

    def drop_the_rest(self) -> None:
        self._referee.rewrite(self._referee.cursor, [], None)

    def go_on(self, *, leaving_out: bool = False) -> None:
        """Make the later moves, up to the first that does not fit."""
        fix, state, made = self._fix, self._referee.state, []
        done = fix.done
        if leaving_out:
            # All of his turn at once, since the number of its moves is secret.
            done += len(list(takewhile(_is_his, fix.moves[done:]))) or 1
        for aside in fix.moves[done:]:
            try:
                made.append(_again(state, aside))
            except Refusal:
                break
            state, done = made[-1].state, done + 1
        left = fix._replace(done=done, tried=True) if done < len(fix.moves) else None
        self._referee.rewrite(self._referee.cursor, made, left)

    def misfit(self) -> tuple[str, str] | None:
        """The move at which going on has stopped, and why, as far as the table may know."""
        fix, state = self._fix, self._referee.state
        if not fix.tried:
            return None
        aside = fix.moves[fix.done]
        if _is_his(aside):
            return (tr("The Bio-Terrorist's turn."), "") if _why_not(state, aside) else None
        if not _why_not(state, aside):
            return None
        return aside.said or tr("The end of the actions."), _why_not(public(state), aside)


def _why_not(state: State, aside: Aside) -> str:
    try:
        _again(state, aside)
    except Refusal as refusal:
        return str(refusal)
    return ""
