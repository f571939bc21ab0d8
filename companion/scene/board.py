"""The parts of a scene that picture the game: the map and the lab."""

from companion.scene.pieces import Button, Buttons, Cubes, Data, Pawn, Tone


class City(Data, frozen=True):
    id: str
    name: str
    short: str
    color: str
    links: tuple[str, ...]
    cubes: Cubes = ()
    full: bool = False
    """One more cube would cause an outbreak."""
    stations: tuple[int, ...] = ()
    """For each station, its team's number, or 0 for a regular one."""
    target: bool = False
    picked: int = 0
    """How many times it has been chosen so far."""
    changes: Cubes = ()
    """How its cubes have changed with the latest news."""
    alarm: bool = False
    """It has just had an outbreak or a sighting."""


class PlacedPawn(Data, frozen=True):
    pawn: Pawn
    city: str
    current: bool = False
    via: tuple[str, ...] = ()
    """The cities that it has just passed on its way here."""


class Path(Data, frozen=True):
    cities: tuple[str, ...]
    tone: Tone = Tone.ALERT
    color: str = ""
    """A pawn's color, in place of the tone."""
    faint: bool = False


class Mark(Data, frozen=True):
    city: str
    tone: Tone
    text: str = ""
    icon: str = ""
    heat: float = 0
    """A chance, from 0 to 1."""


class Overlay(Data, frozen=True):
    """Figures laid over the map, such as the odds."""

    marks: tuple[Mark, ...]
    heading: str
    facts: tuple[str, ...] = ()
    tone: Tone = Tone.PLAIN


class Inspection(Data, frozen=True):
    """All about the city that a finger rests on."""

    city: str
    facts: tuple[str, ...]


class Board(Data, frozen=True, tag=True):
    cities: tuple[City, ...]
    pawns: tuple[PlacedPawn, ...]
    paths: tuple[Path, ...] = ()
    tappable: bool = False
    repeats: bool = False
    """Several quick taps on one city all count."""
    overlay: Overlay | None = None
    switches: Buttons = ()
    """They turn the overlays on and off."""
    shortcuts: Buttons = ()
    camera: bool = False
    inspection: Inspection | None = None


class Dish(Data, frozen=True):
    id: str
    button: Button
    cubes: Cubes
    note: str


class Spot(Data, frozen=True):
    takes: str
    """A color, "gray" until the line has a color, or "any"."""
    cube: str = ""


class CardSlot(Data, frozen=True):
    label: str
    icon: str
    done: bool
    card: Button | None = None
    """The card that lies there, if the app knows it."""


class ResearchLine(Data, frozen=True):
    id: str
    button: Button
    """Its detail, if any, warns of what a tap would lose."""
    note: str
    vials: tuple[tuple[str, str], ...] = ()
    """Each color that it can cure, with that disease's status."""
    spots: tuple[Spot, ...] = ()
    slots: tuple[CardSlot, ...] = ()
    """A line that has no Sequence card has none."""
    complete: bool = False


class Lab(Data, frozen=True, tag=True):
    dishes: tuple[Dish, ...]
    lines: tuple[ResearchLine, ...]
    arrows: tuple[tuple[str, str], ...]
    hand: Buttons | None = None
    """The cards of the player at work, in a game whose hands the app follows."""
