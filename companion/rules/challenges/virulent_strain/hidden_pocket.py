from companion.rules.board import cubes
from companion.rules.challenges.virulent_strain.challenge import StrainCard, is_strain_city
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Message
from companion.rules.model.state import State
from companion.rules.model.terms import ColorName


class HiddenPocket(StrainCard):
    id = "hidden-pocket"
    text = N_("If the strain is eradicated, it returns: 1 cube on each of its cities among the infection discards.")

    def affect_markers(self, state: State, strain: str) -> None:
        if state.diseases[strain] == "eradicated" and any(
            is_strain_city(state, card) for card in state.infection_discard
        ):
            state.diseases[strain] = "cured"

    def affect_board(self, state: State, strain: str) -> None:
        cities = [card for card in state.infection_discard if is_strain_city(state, card)]
        if state.diseases[strain] != "eradicated" or not cities:
            state.note(Kind.BLOCKED, Message("It has no effect now."), strain)
            return
        state.diseases[strain] = "cured"
        state.note(
            Kind.CHORE, Message("Flip the {color} cure marker back: it is only cured.", color=ColorName(strain)), strain
        )
        cubes.infect(state, cities, strain, 1)
