"""The player cards that are resolved when drawn: epidemics and Mutation events."""

from typing import ClassVar

from companion.rules.model.cards import EPIDEMIC_CARDS
from companion.rules.model.state import Power, State

EPIDEMICS: dict[str, "Epidemic"] = {}
MUTATIONS: dict[str, "MutationEvent"] = {}


class Epidemic(Power):
    continuing: ClassVar[bool] = False

    @classmethod
    def register(cls) -> None:
        EPIDEMICS[cls.id] = cls()
        EPIDEMIC_CARDS[cls.id] = cls.box

    def after_infecting(self, state: State) -> None:
        """Carry out the card's own effect, between the epidemic's infect and intensify steps."""


class MutationEvent(Power):
    @classmethod
    def register(cls) -> None:
        MUTATIONS[cls.id] = cls()

    def resolve(self, state: State) -> None:
        raise NotImplementedError
