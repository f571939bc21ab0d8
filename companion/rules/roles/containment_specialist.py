from companion.rules.board import cubes
from companion.rules.model.message import N_
from companion.rules.model.state import Role, State
from companion.rules.model.terms import Title


class ContainmentSpecialist(Role):
    id = "containment-specialist"
    box = "brink"
    text = N_("Whenever you enter a city, it loses 1 cube of each color that has 2 or more there.")

    def on_enter(self, state: State, pawn: str) -> None:
        if pawn == self.seat:
            city = state.pawns[pawn]
            for color in state.colors_at(city):
                if state.cubes_at(city, color) >= 2:
                    cubes.remove(state, city, color, 1, Title(self.id))
