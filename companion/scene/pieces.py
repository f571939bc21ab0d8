"""The small things that every part of a scene is made of."""

from enum import StrEnum

from msgspec import Struct

Cubes = tuple[tuple[str, int], ...]
"""Each color that is there, with its number."""


class Data(Struct, frozen=True, omit_defaults=True):
    pass


class Tone(StrEnum):
    PLAIN = "plain"
    MUTED = "muted"
    GOOD = "good"
    ALERT = "alert"
    EVENT = "event"
    EPIDEMIC = "epidemic"
    SECRET = "secret"


class Pawn(Data, frozen=True):
    seat: str
    color: str
    """Six hex digits, or empty for a seat that has an icon in place of a pawn."""
    letter: str = ""
    icon: str = ""
    tone: Tone = Tone.PLAIN
    emblem: str = ""
    """The icon of its role."""
    team: int = 0
    """The number of its team, in a team game."""


class Badge(Data, frozen=True):
    """A small picture: a pawn, a disease's vial or cube, or else an icon."""

    icon: str = ""
    tone: Tone = Tone.PLAIN
    color: str = ""
    vial: str = ""
    """The disease's status, if the picture is its vial."""
    pawn: Pawn | None = None


class SequenceCard(Data, frozen=True):
    name: str
    vials: tuple[str, ...]
    empty: Cubes
    """The spots that have no cube."""
    filled: Cubes = ()


class Look(StrEnum):
    BUTTON = "button"
    TOOL = "tool"
    """An icon with a small label."""
    KEY = "key"
    SWITCH = "switch"
    CARD = "card"
    GAP = "gap"
    """A place that awaits a card."""
    CUBE = "cube"
    ROLE = "role"
    """A role's card, in the color of the button's pawn."""
    LINE = "line"
    """One line of a list."""
    TURN = "turn"
    ENTRY = "entry"
    """A large item of a list. Its detail has two lines."""


class Button(Data, frozen=True):
    key: str
    """Unique within a scene. A screen answers with it."""
    label: str
    enabled: bool = True
    look: Look = Look.BUTTON
    detail: str = ""
    primary: bool = False
    chosen: bool = False
    dimmed: bool = False
    """It cannot be done now, and a tap says why."""
    repeats: bool = False
    """Tapping it several times in a row is a usual thing to mean."""
    icon: str = ""
    tone: Tone = Tone.PLAIN
    color: str = ""
    """The disease color of a cube or a card."""
    short: str = ""
    """The label where there is little room."""
    infection: bool = False
    """Whether a card is of the infection deck."""
    pawn: Pawn | None = None
    sequence: SequenceCard | None = None
    badges: tuple[Badge, ...] = ()
    owner: str = ""
    """Who gets a role's card."""
    cubes: Cubes = ()
    """The cubes that a tap would move."""
    use_icon: str = ""
    """The icon of what a tap would play a card for."""


Buttons = tuple[Button, ...]
