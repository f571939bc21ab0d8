"""The actions of seeded games, cut into the stretches that are stated as one result."""

from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from companion.analysis.catching_up import Result, can_be_stated, outcome
from companion.rules import Entry, State, apply, new_game
from companion.rules.model.happenings import Spotted
from companion.rules.play.verb import VERBS
from companion.rules.play.views import public


class Stretch(NamedTuple):
    """Entries of one actions step that follow each other. `before` and `after` are what the players see."""

    before: State
    entries: list[Entry]
    after: State

    @property
    def result(self):
        result, seat = Result.between(self.before, self.after), self.before.turn
        # A card that was spent and taken back is said too, with the button that takes it back.
        back = {card: seat for card in self._retrieved() if card in self.after.hands[seat]}
        return replace(result, pawns={**result.pawns, seat: self.after.pawns[seat]}, cards={**result.cards, **back})

    def _retrieved(self):
        states = accumulate(self.entries, apply, initial=self.before)
        pairs = zip(self.entries, states, strict=False)
        return [state.pawns[entry.seat] for entry, state in pairs if entry.verb == "retrieve"]

    def is_reached_by(self, way):
        return outcome(way.after) == outcome(self.after)


def turns(entries):
    """Yield each player's actions step as a list of stretches.

    A stretch ends at an entry that no result can express, and where the Bio-Terrorist is spotted.
    """
    state, turn, stretch = new_game(), [], None
    for entry in entries:
        acting = state.awaiting == "action" and state.turn in state.roles
        after = apply(state, entry)
        if can_be_stated(VERBS[entry.verb]) and (acting or stretch):
            stretch = stretch or Stretch(public(state), [], state)
            # The screen asks for a discard that comes after the last action, so it is no part of the result.
            end = stretch.after if entry.verb == "discard" and stretch.entries else public(after)
            stretch = Stretch(stretch.before, [*stretch.entries, entry], end)
        elif stretch:
            turn, stretch = [*turn, stretch], None
        if stretch and (after.result or any(isinstance(each, Spotted) for each in after.happenings)):
            turn, stretch = [*turn, stretch], None
        if turn and (entry.verb == "end" or after.result):
            yield turn
            turn = []
        state = after
