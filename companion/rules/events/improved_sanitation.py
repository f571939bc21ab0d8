from companion.rules.model.message import N_
from companion.rules.model.state import State
from companion.rules.play.event import RoundEvent


class ImprovedSanitation(RoundEvent):
    id = "improved-sanitation"
    exact = True
    box = "lab"
    text = N_("For one round, every Treat takes 1 more cube of its color.")

    def cubes_treated(self, state: State, seat: str, cubes: int) -> int:
        return cubes + 1
