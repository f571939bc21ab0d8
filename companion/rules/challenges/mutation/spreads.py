from companion.rules.challenges.mutation.challenge import purple_is_gone
from companion.rules.model.cities import PURPLE
from companion.rules.model.message import N_
from companion.rules.model.resolved_cards import MutationEvent
from companion.rules.model.state import State
from companion.rules.play.infection import BottomCard


class TheMutationSpreads(MutationEvent):
    id = "the-mutation-spreads"
    box = "brink"
    text = N_("The cities of the bottom 3 infection cards get 1 purple each.")

    def resolve(self, state: State) -> None:
        if not purple_is_gone(state):
            state.push(*[BottomCard(1, PURPLE)] * 3)
