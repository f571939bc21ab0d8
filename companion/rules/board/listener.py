"""What the board does when the flow of cards announces a card."""

from dataclasses import dataclass

from companion.rules.board import cubes
from companion.rules.model.cities import CITIES, COLORS, START
from companion.rules.model.state import CUBES, CardListener, Power, State
from companion.rules.play.game import NoGame
from companion.rules.play.setup import SETUP_CUBES


def new_game() -> State:
    """Return the state before a record's `game` line."""
    return State(steps=[NoGame()], board=Board())


@dataclass(frozen=True)
class Board(CardListener):
    def on_new_game(self, state: State) -> None:
        state.pawns = dict.fromkeys(state.roles, START)
        state.stations = (START,)
        state.supply = dict.fromkeys(COLORS, CUBES)
        for challenge in state.challenges:
            state.supply |= challenge.extra_cubes()

    def on_setup_card(self, state: State, city: str, number: int) -> None:
        cubes.place_at_setup(state, city, CITIES[city].color, SETUP_CUBES[number - 1])

    def on_infection_card(self, state: State, card: str) -> None:
        if card in CITIES:
            amount = 1
            for power in state.powers_with[Power.infection_cubes]:
                amount = power.infection_cubes(state, card, amount)
            cubes.infect_city(state, card, CITIES[card].color, amount)
        for power in state.powers_with[Power.after_infection]:
            power.after_infection(state, card)

    def on_bottom_card(self, state: State, city: str, color: str, amount: int) -> None:
        cubes.infect_city(state, city, color, amount)

    def on_card_effect(self, state: State, card: Power) -> None:
        card.change_board(state)
