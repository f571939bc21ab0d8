"""The small pictures by which a turn, a step or a role is known."""

from collections.abc import Iterable, Sequence

from companion.referee.saving import TERRORIST
from companion.rules import Happening, Kind, State
from companion.rules.model.happenings import CubesPlaced, Cured, EpidemicBegan, Eradicated, Outbreak
from companion.scene.pieces import Badge, Pawn, Tone
from companion.table.pictures import pawn
from companion.table.role_looks import role_look

EPIDEMIC, OUTBREAK = Badge("biohazard", Tone.EPIDEMIC), Badge("flare", Tone.ALERT)
RESULTS = {
    "win": Badge("trophy", Tone.GOOD),
    "loss": Badge("skull", Tone.ALERT),
    "terrorist-win": Badge("incognito", Tone.SECRET),
}
_KINDS = {
    Kind.REMARK: Badge("alert", Tone.ALERT),
    Kind.CORRECTION: Badge("wrench", Tone.EVENT),
    Kind.SIGHTING: Badge("incognito", Tone.SECRET),
    Kind.CAPTURE: Badge("handcuffs", Tone.GOOD),
    Kind.EVENT: Badge("lightning-bolt", Tone.EVENT),
}


def role_badge(role: str, letter: str = "") -> Badge:
    if role == TERRORIST:
        return Badge(pawn=Pawn("", "", icon="incognito", tone=Tone.SECRET))
    return Badge(pawn=Pawn("", role_look(role).color, letter))


def highlights(happenings: Iterable[Happening]) -> tuple[Badge, ...]:
    """The cures, the epidemics and whether there was an outbreak, in this order."""
    vials, epidemics, outbreaks = dict[str, Badge](), list[Badge](), list[Badge]()
    for each in happenings:
        if isinstance(each, Cured | Eradicated):
            vials[each.color] = Badge("", Tone.GOOD, each.color, "cured" if isinstance(each, Cured) else "eradicated")
        elif isinstance(each, EpidemicBegan):
            epidemics.append(EPIDEMIC)
        elif isinstance(each, Outbreak):
            outbreaks = [OUTBREAK]
    return (*vials.values(), *epidemics, *outbreaks)


def step_badge(state: State, seat: str, happenings: Sequence[Happening]) -> Badge:
    """The most notable thing in a step. An ordinary action has the pawn of the seat whose turn it was."""
    kinds = {each.kind for each in happenings}
    notable = (*highlights(happenings), *(badge for kind, badge in _KINDS.items() if kind in kinds))
    if notable:
        return notable[0]
    if Kind.ENDING in kinds:
        return Badge("flag")
    if Kind.ACTION in kinds and seat:
        return Badge(pawn=pawn(state, seat))
    placed = (Badge(color=each.color) for each in happenings if isinstance(each, CubesPlaced))
    return next(placed, Badge("cards" if Kind.CARD in kinds else "chevron-right"))
