"""What a move let someone know. An undo cannot make them forget it, so it asks first and stays in the log."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from companion.referee.move import Move
from companion.rules import State
from companion.rules.model.happenings import Kind
from companion.rules.play.verb import VERBS, ShowsCards
from companion.text import N_

QUESTIONS = {
    "ending": N_("Take back the ending, which has revealed the secrets?"),
    "sighting": N_("Take back a sighting?"),
    "search": N_("Take back a move that searched for the Bio-Terrorist?"),
    "secret-cards": N_("Take back cards that the app has shown?"),
    "cards": N_("Take back cards that the app has shown?"),
}
"""The question for each word of the `took-back` entry. The most serious comes first."""


def given_by(moves: Sequence[Move], dealt: frozenset[str]) -> list[str]:
    """The kinds of knowledge that came of all these moves but the first. `dealt` are the decks that the app deals."""
    found = {kind for before, move in pairwise(moves) for kind in _given(before.state, move, dealt)}
    return [kind for kind in QUESTIONS if kind in found]


def _given(before: State, move: Move, dealt: frozenset[str]) -> Iterator[str]:
    after, kinds = move.state, {happening.kind for happening in move.happenings}
    if after.result and not before.result and _has_secrets(after):
        yield "ending"
    if Kind.SIGHTING in kinds or (Kind.CAPTURE in kinds and not before.board):
        yield "sighting"
    elif before.terrorist and before.turns and before.terrorist_status == "hidden" and _pawn_moved(before, after):
        yield "search"
    verbs = (VERBS[entry.verb] for entry in move.entries)
    if any(isinstance(verb, ShowsCards) and verb.deck in dealt for verb in verbs):
        yield "secret-cards" if move.secret else "cards"
    if Kind.LOOK in kinds and "infection" in dealt:
        yield "cards"


def _has_secrets(state: State) -> bool:
    has_hidden_cards = any(hand and state.hides(seat) for seat, hand in state.hands.items())
    return bool(state.terrorist or (state.teams and state.teams.goals) or has_hidden_cards)


def _pawn_moved(before: State, after: State) -> bool:
    return bool(after.pawns) and before.pawns != after.pawns
