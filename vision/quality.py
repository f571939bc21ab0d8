"""How good the camera's picture is."""

from typing import NamedTuple


class Quality(NamedTuple):
    """Each figure is a multiple of the least that reads well. It is None if the picture shows nothing to measure."""

    light: float
    focus: float | None
    size: float | None
