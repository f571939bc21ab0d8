from companion.rules.challenges.virulent_strain.challenge import StrainCard
from companion.rules.model.message import N_
from companion.rules.model.state import State


class HighlyContagious(StrainCard):
    id = "highly-contagious"
    box = "lab"
    continuing = True
    text = N_("An outbreak of the strain gives each neighbor 2 cubes; the chain reactions after it give 1.")

    def first_outbreak_cubes(self, state: State, color: str, cubes: int) -> int:
        return 2 if color == state.strain else cubes
