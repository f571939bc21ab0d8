from companion.rules.board import cubes
from companion.rules.challenges.mutation.challenge import purple_is_gone
from companion.rules.model.cities import PURPLE
from companion.rules.model.message import N_
from companion.rules.model.resolved_cards import MutationEvent
from companion.rules.model.state import State


class TheMutationIntensifies(MutationEvent):
    id = "the-mutation-intensifies"
    box = "brink"
    text = N_("Each city with exactly 2 purple gets a third.")

    def resolve(self, state: State) -> None:
        if not purple_is_gone(state) and state.board:
            state.board.on_card_effect(state, self)

    def change_board(self, state: State) -> None:
        cubes.add_where(state, PURPLE, having=2)
