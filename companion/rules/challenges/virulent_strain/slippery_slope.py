from companion.rules.challenges.virulent_strain.challenge import StrainCard
from companion.rules.model.message import N_
from companion.rules.model.state import State


class SlipperySlope(StrainCard):
    id = "slippery-slope"
    continuing = True
    text = N_("Each outbreak of the strain moves the marker 2 spaces.")

    def outbreak_count(self, state: State, color: str, steps: int) -> int:
        return 2 if color == state.strain else steps
