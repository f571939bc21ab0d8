from companion.rules.challenges.mutation.challenge import purple_is_gone
from companion.rules.model.cities import PURPLE
from companion.rules.model.message import N_
from companion.rules.model.resolved_cards import MutationEvent
from companion.rules.model.state import MAX_CUBES, State
from companion.rules.play.infection import BottomCard


class TheMutationThreatens(MutationEvent):
    id = "the-mutation-threatens"
    box = "brink"
    text = N_("The bottom infection card's city goes to 3 purple.")

    def resolve(self, state: State) -> None:
        if not purple_is_gone(state):
            state.push(BottomCard(MAX_CUBES, PURPLE))
