from companion.rules.challenges.virulent_strain.challenge import StrainCard, is_strain_city
from companion.rules.model.cards import MUTATION
from companion.rules.model.cities import PURPLE
from companion.rules.model.message import N_
from companion.rules.model.state import State


class RateEffect(StrainCard):
    id = "rate-effect"
    continuing = True
    text = N_("An infect step that draws a strain city takes 1 more card, unless the strain is eradicated.")

    def infection_cards(self, state: State, drawn: tuple[str, ...], cards: int) -> int:
        if not state.strain or state.diseases[state.strain] == "eradicated":
            return cards
        if state.strain == PURPLE:
            drew_strain = MUTATION in drawn
        else:
            drew_strain = any(is_strain_city(state, card) for card in drawn)
        return cards + 1 if drew_strain else cards
