"""`set` entries state what is on the table. They trigger no power, eradication or win."""

from collections import Counter
from collections.abc import Iterable
from typing import ClassVar

from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import State, forbid
from companion.rules.model.terms import Title
from companion.rules.model.viewer import TABLE, TERRORIST
from companion.rules.play.verb import Moment, Verb, not_now

_RESOLVING = ("bottom", "strain", "intensify", "reveal", "place")


class Correction(Verb):
    awaited = "action"
    amid_cards: ClassVar[bool] = True
    """It is safe while a drawn card is being resolved."""

    def may_come(self, moment: Moment) -> bool:
        return False

    def seats(self, state: State) -> Iterable[str]:
        return ()

    def check_moment(self, state: State, entry: Entry) -> None:
        if state.is_acting:
            return
        if self.secret or state.step.in_setup or not self.is_safe(state):
            raise not_now(state)
        refusal = not_now(state)
        forbid(state, refusal.rule, refusal.message)

    def is_safe(self, state: State) -> bool:
        """Return whether the steps that are pending outside the actions step would survive it."""
        return self.amid_cards or not any(step.awaits in _RESOLVING for step in state.steps)

    def applies(self, state: State) -> bool:
        """Return whether this game has the thing that it corrects."""
        return self.in_game(state)

    def present(self, state: State, entry: Entry) -> tuple[str, ...]:
        """Return the cards that a pile has now, if this correction replaces the whole pile."""
        return ()

    def perform(self, state: State, entry: Entry) -> None:
        fact = self.correct(state, *entry.args)
        state.note(
            Kind.CORRECTION, Message("Corrected: {fact}.", fact=fact), audience=TERRORIST if self.secret else TABLE
        )

    def correct(self, state: State, /, *args: str) -> Phrase:
        """Change the state, and say what now holds."""
        raise NotImplementedError


def at_most(number: str, most: int, rule: str, template: str) -> None:
    if int(number) > most:
        raise Refusal(rule, Message(template, most=most, n=number))


def once_each(names: Iterable[str]) -> None:
    for name, copies in Counter(names).items():
        if copies > 1:
            raise Refusal("named-twice", Message("{name} is named twice.", name=Title(name)))
