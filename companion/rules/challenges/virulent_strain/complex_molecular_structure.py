from companion.rules.challenges.virulent_strain.challenge import StrainCard
from companion.rules.model.cities import PURPLE
from companion.rules.model.entry import Entry
from companion.rules.model.message import N_
from companion.rules.model.price import Price
from companion.rules.model.state import State
from companion.rules.model.terms import Title


class ComplexMolecularStructure(StrainCard):
    id = "complex-molecular-structure"
    continuing = True
    text = N_("Curing the strain takes 1 more card.")

    def price_cure(self, state: State, entry: Entry, price: Price) -> None:
        if price.color == state.strain:
            price.changes.append((1, Title(self.id)))
            if price.color == PURPLE:
                price.strain_cities += 1
