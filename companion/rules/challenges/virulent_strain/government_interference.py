from companion.rules.actions.treat import treated
from companion.rules.challenges.virulent_strain.challenge import StrainCard
from companion.rules.model.message import N_, Message
from companion.rules.model.state import State, forbid
from companion.rules.model.terms import ColorName, Title
from companion.rules.play.verb import VERBS


def _is_held(state: State, city: str) -> bool:
    strain = state.strain
    return bool(strain and state.cubes_at(city, strain) and treated(city, strain) not in state.marks)


class GovernmentInterference(StrainCard):
    id = "government-interference"
    continuing = True
    text = N_("No pawn leaves a city with strain cubes until the strain has been Treated there this turn.")

    def alters(self, state: State, verb: str) -> bool:
        return VERBS[verb].moves_pawn and any(_is_held(state, city) for city in state.pawns.values())

    def check_leaving(self, state: State, pawn: str) -> None:
        city, strain = state.pawns[pawn], state.strain
        if strain and _is_held(state, city):
            forbid(
                state,
                "government-interference",
                Message(
                    "Government Interference holds {player} in {city} until {color} is Treated there this turn.",
                    player=state.player(pawn),
                    city=Title(city),
                    color=ColorName(strain),
                ),
            )
