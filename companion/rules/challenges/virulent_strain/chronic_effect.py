from companion.rules.challenges.virulent_strain.challenge import StrainCard, is_strain_city
from companion.rules.model.cities import CITIES
from companion.rules.model.message import N_
from companion.rules.model.state import State


class ChronicEffect(StrainCard):
    id = "chronic-effect"
    continuing = True
    text = N_("In the infect step, a strain city without strain cubes gets 2.")

    def infection_cubes(self, state: State, city: str, cubes: int) -> int:
        return 2 if is_strain_city(state, city) and not state.cubes_at(city, CITIES[city].color) else cubes
