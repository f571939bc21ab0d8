from companion.rules.board import cubes
from companion.rules.model.entry import Entry
from companion.rules.model.message import N_
from companion.rules.model.state import MAX_CUBES, Role, State
from companion.rules.model.terms import Title


class Medic(Role):
    id = "medic"
    text = N_(
        "Your Treat clears a whole color. "
        "Cured colors leave your city for free, on anyone's turn, and cannot be placed there."
    )

    def cubes_treated(self, state: State, seat: str, cubes: int) -> int:
        return MAX_CUBES if seat == self.seat else cubes

    def shields(self, state: State, city: str, color: str) -> bool:
        return city == state.pawns[self.seat] and state.is_cured(color)

    def on_enter(self, state: State, pawn: str) -> None:
        if pawn == self.seat:
            self._clear(state)

    def on_cure(self, state: State, entry: Entry) -> None:
        if state.board:
            self._clear(state)

    def on_assign(self, state: State) -> None:
        self._clear(state)

    def _clear(self, state: State) -> None:
        city = state.pawns[self.seat]
        for color in filter(state.is_cured, state.colors_at(city)):
            cubes.remove(state, city, color, MAX_CUBES, Title(self.id))
