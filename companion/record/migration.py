"""Opening games that were played before a rule was corrected: what the rule now forbids counts as overruled.

A correction that forbids something adds a function to `FORMER_RULES`, and a frozen sample to the tests.
"""

from collections.abc import Callable, Iterable

from companion.rules import Entry, Refusal, State, apply
from companion.rules.actions.move import Move
from companion.rules.play.engine import is_legal
from companion.rules.play.verb import VERBS, pawn_of
from companion.rules.roles.pilot import Pilot

OVERRULE = Entry("overrule")


class _FormerPilot(Pilot):
    def check_entry(self, state: State, entry: Entry) -> None:
        if not isinstance(VERBS[entry.verb], Move) or pawn_of(entry) == self.seat:
            super().check_entry(state, entry)


def _pilot_drives_other_pawns(state: State) -> None:
    """Under Special Orders, the Pilot made the four ordinary moves with the other pawn."""
    for seat, role in state.roles.items():
        if isinstance(role, Pilot):
            state.roles = {**state.roles, seat: _FormerPilot(seat)}


FORMER_RULES: tuple[Callable[[State], None], ...] = (_pilot_drives_other_pawns,)
"""Each changes a copy of a state, so that entries are judged in it as they once were."""


def _was_legal(state: State, entry: Entry) -> bool:
    former = state.copy()
    for restore in FORMER_RULES:
        restore(former)
    return is_legal(former, entry)


def migrated(state: State, entries: Iterable[Entry]) -> list[Entry]:
    """The entries, with `overrule` before each that only a former rule allowed. Other illegal ones stay illegal."""
    waiting, done = list(entries), []
    while waiting:
        entry = waiting.pop(0)
        outdated = not is_legal(state, entry) and _was_legal(state, entry)
        played = [OVERRULE, entry] if outdated else [entry]
        done += played
        if waiting:
            try:
                for each in played:
                    state = apply(state, each)
            except Refusal:
                break
    return done + waiting
