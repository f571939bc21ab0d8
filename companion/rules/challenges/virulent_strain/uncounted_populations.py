from companion.rules.board import cubes
from companion.rules.challenges.virulent_strain.challenge import StrainCard
from companion.rules.model.message import N_
from companion.rules.model.state import State


class UncountedPopulations(StrainCard):
    id = "uncounted-populations"
    text = N_("Each city with exactly 1 cube of the strain gets a second.")

    def affect_board(self, state: State, strain: str) -> None:
        cubes.add_where(state, strain, having=1)
