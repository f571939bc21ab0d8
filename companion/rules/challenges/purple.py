"""What the challenges with a fifth disease share."""

from typing import ClassVar

from companion.rules.board import cubes
from companion.rules.model.cities import PURPLE
from companion.rules.model.entry import Entry
from companion.rules.model.price import Price
from companion.rules.model.state import Challenge, State


class PurpleDisease(Challenge):
    box = "brink"
    purple_cubes: ClassVar[int] = 12
    infected_cities: ClassVar[int] = 1

    def extra_cubes(self) -> dict[str, int]:
        return {PURPLE: self.purple_cubes}

    def on_new_game(self, state: State) -> None:
        state.diseases[PURPLE] = "active"

    def after_infection(self, state: State, card: str) -> None:
        if state.cubes_at(card, PURPLE):
            cubes.infect(state, [card], PURPLE, 1)

    def price_cure(self, state: State, entry: Entry, price: Price) -> None:
        if price.color == PURPLE:
            price.any_color = True
            price.infected_cities += self.infected_cities

    def is_won(self, state: State, won: bool) -> bool:
        return won and (state.is_cured(PURPLE) or not state.infected(PURPLE))
