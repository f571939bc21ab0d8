"""The great events of a game, each with its picture and its sound."""

from collections.abc import Sequence

from companion.rules import Happening, State
from companion.rules.model.happenings import Captured, Cured, EpidemicBegan, Eradicated, GameEnded, Outbreak
from companion.scene.pieces import Tone
from companion.scene.scenes import Moment, Vial
from companion.text import color_name, title, tr

_CUES = {
    Eradicated: "eradication",
    Cured: "cure",
    Captured: "capture",
    EpidemicBegan: "epidemic",
    Outbreak: "outbreak",
}
"""Where several happen at once, the first of these is told."""


def _greatest(happenings: Sequence[Happening]) -> Happening | None:
    return next((each for kind in (GameEnded, *_CUES) for each in happenings if isinstance(each, kind)), None)


def cue_for(happenings: Sequence[Happening]) -> str:
    greatest = _greatest(happenings)
    if isinstance(greatest, GameEnded):
        return "win" if greatest.result == "win" else "loss"
    return next((cue for kind, cue in _CUES.items() if isinstance(greatest, kind)), "")


def moment(state: State, happenings: Sequence[Happening]) -> Moment | None:
    """An outbreak is shown on the map, and the end has a page of its own."""
    match _greatest(happenings):
        case Eradicated(color):
            detail = tr("No more {color} cubes are placed.", color=color_name(color))
            vial = Vial(color, "eradicated", "")
            return Moment(f"eradicated {color}", tr("Eradicated!"), detail, Tone.GOOD, vial=vial)
        case Cured(color):
            cures = sum(map(state.is_cured, state.diseases))
            detail = tr(
                "{color}: cure {number} of {total}", color=title(color), number=cures, total=len(state.diseases)
            )
            return Moment(f"cured {color}", tr("Cured!"), detail, Tone.GOOD, vial=Vial(color, "cured", ""))
        case Captured(_, city):
            detail = tr("The Bio-Terrorist is held in {city}.", city=title(city))
            return Moment(f"captured {state.turns}", tr("Captured!"), detail, Tone.SECRET, "handcuffs")
        case EpidemicBegan(card):
            detail = tr("{number} of {total}", number=state.epidemics, total=state.difficulty)
            if card != "epidemic":
                detail = tr("{name}: {text}", name=detail, text=title(card))
            return Moment(f"epidemic {state.epidemics}", tr("Epidemic!"), detail, Tone.EPIDEMIC, "biohazard")
    return None
