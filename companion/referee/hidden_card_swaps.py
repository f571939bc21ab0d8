"""The table's entries in a game with secrets: judged by what it knows, and made to fit what it does not."""

from collections.abc import Iterable

from companion.rules import Entry, State, apply
from companion.rules.challenges.bio_terrorist.corrections import stand_ins
from companion.rules.model.happenings import Kind
from companion.rules.play.engine import judge
from companion.rules.play.verb import VERBS
from companion.rules.play.views import public


def as_made(state: State, entries: Iterable[Entry]) -> list[Entry]:
    """The entries with the swaps that they need now. A walk stops where he is spotted."""
    made = []
    for entry in (entry for entry in entries if entry.verb != "bt swap"):
        judge(public(state), entry)
        while swap := _swap_for(state, entry):
            state = apply(state, swap)
            made.append(swap)
        state = apply(state, entry)
        made.append(entry)
        if any(happening.kind == Kind.SIGHTING for happening in state.happenings):
            break
    return made


def _swap_for(state: State, entry: Entry) -> Entry | None:
    """The table is the truth: to refuse a card because he holds it would tell everyone that he does."""
    if state.terrorist and any(slot.kind == "infection card" for slot in VERBS[entry.verb].form):
        for card in entry.args:
            others = [other for other in stand_ins(state, card) if other not in entry.args]
            if others:
                return Entry("bt swap", (card, others[0]))
    return None
