"""What the table unit's lamps show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

DiseaseState = Literal["active", "cured", "eradicated"]

_COLORS = ("blue", "yellow", "black", "red", "purple")
_LETTERS = {"active": "a", "cured": "c", "eradicated": "e"}


@dataclass(frozen=True)
class Lights:
    """The lamps show only public facts. The default is a dark strip, for when no game is open."""

    outbreaks: int = 0
    rate_marker: int | None = None
    """The marker's space on the infection rate track, from 0."""
    diseases: Mapping[str, DiseaseState] = field(default_factory=dict)
    """Each disease's state, by color. Leave out a disease that is not in play."""
    turn: int | None = None
    """The seat whose turn it is, from 0 to 5."""
    turn_color: tuple[int, int, int] = (255, 255, 255)

    def __post_init__(self) -> None:
        if self.outbreaks < 0 or (self.rate_marker or 0) < 0:
            raise ValueError("A track cannot be below 0.")
        if self.turn is not None and self.turn not in range(6):
            raise ValueError(f"There are lamps for seats 0 to 5, not {self.turn}.")
        if len(self.turn_color) != 3 or not all(type(part) is int and 0 <= part <= 255 for part in self.turn_color):
            raise ValueError(f"A color is three whole numbers from 0 to 255, not {self.turn_color}.")
        for color, state in self.diseases.items():
            if color not in _COLORS or state not in _LETTERS:
                raise ValueError(f"There is no lamp for a {color} disease that is {state}.")


def frame_arguments(lights: Lights) -> tuple[object, ...]:
    """Return the arguments of a `lights` frame. A value beyond the end of its track is shown on the last lamp."""
    return (
        min(lights.outbreaks, 8),
        0 if lights.rate_marker is None else min(lights.rate_marker + 1, 7),
        "".join(_LETTERS[lights.diseases[color]] if color in lights.diseases else "-" for color in _COLORS),
        0 if lights.turn is None else lights.turn + 1,
        bytes(lights.turn_color).hex(),
    )
