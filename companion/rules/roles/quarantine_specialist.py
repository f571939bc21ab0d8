from companion.rules.model.cities import CITIES
from companion.rules.model.message import N_
from companion.rules.model.state import Role, State


class QuarantineSpecialist(Role):
    id = "quarantine-specialist"
    text = N_("Your city and the cities linked to it get no cubes and have no outbreaks.")

    def shields(self, state: State, city: str, color: str) -> bool:
        here = state.pawns[self.seat]
        return city == here or city in CITIES[here].links
