from companion.rules.challenges.virulent_strain.challenge import StrainCard
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Plural
from companion.rules.model.state import State
from companion.rules.model.terms import ColorName

CUBES_LOST = 4


class UnacceptableLoss(StrainCard):
    id = "unacceptable-loss"
    text = N_("4 cubes of the strain leave the supply for good.")

    def affect_markers(self, state: State, strain: str) -> None:
        state.boxed_cubes = {**state.boxed_cubes, strain: CUBES_LOST}

    def affect_board(self, state: State, strain: str) -> None:
        lost = min(CUBES_LOST, state.supply[strain])
        state.supply[strain] -= lost
        state.boxed_cubes = {**state.boxed_cubes, strain: state.boxed_cubes.get(strain, 0) + lost}
        state.note(
            Kind.CHORE,
            Plural(
                "Put {n} {color} cube from the supply in the box.",
                "Put {n} {color} cubes from the supply in the box.",
                lost,
                color=ColorName(strain),
            ),
            strain,
        )
