"""What an entry caused, as data. Sentences, sounds, lamps and animation are all made from it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from companion.rules.model.message import Phrase
from companion.rules.model.viewer import TABLE, TERRORIST, Viewer


class Kind(StrEnum):
    SETUP = auto()
    TURN = auto()
    ACTION = auto()
    EVENT = auto()
    CARD = auto()
    CUBES = auto()
    OUTBREAK = auto()
    EPIDEMIC = auto()
    BLOCKED = auto()
    """Something that would have happened did not."""
    CHORE = auto()
    """The players must move a piece or a card, other than cubes on the map."""
    LOOK = auto()
    """A player may look at cards of a deck."""
    SIGHTING = auto()
    CAPTURE = auto()
    CORRECTION = auto()
    REMARK = auto()
    ENDING = auto()


class EndReason(StrEnum):
    ALL_CURED = auto()
    FOUR_CURED = auto()
    NEVER_APPEARED = auto()
    THREE_ERADICATED = auto()
    THREE_ERADICATED_NO_PURPLE = auto()
    FOUR_ERADICATED = auto()
    OUTBREAKS = auto()
    NO_CUBES = auto()
    NO_CUBES_TO_GROW = auto()
    NO_CARDS = auto()


@dataclass(frozen=True)
class Ending:
    """Why a game ended, with the city, the colors or the number of cards that the reason is about."""

    reason: EndReason
    city: str = ""
    colors: tuple[str, ...] = ()
    cards: int = 0


class Happening:
    kind: Kind
    audience: Viewer = TABLE
    """Who may know of it; see `Viewer.knows`."""
    source: str = ""
    """The city of an outbreak, also on the cubes that it spreads."""

    @property
    def changes(self) -> tuple[tuple[str, int], ...]:
        """The cubes that it puts on cities."""
        return self.cubes if isinstance(self, CubesPlaced) else ()


@dataclass(frozen=True)
class Note(Happening):
    """Any happening that nothing but its sentence is made from."""

    kind: Kind
    message: Phrase
    color: str = ""
    audience: Viewer = TABLE


@dataclass(frozen=True)
class TurnBegan(Happening):
    seat: str
    number: int
    handover: bool = False
    """The second partner of a team takes the rest of its actions."""
    kind = Kind.TURN


@dataclass(frozen=True)
class PawnMoved(Happening):
    pawn: str
    origin: str
    city: str
    verb: str
    message: Phrase
    """Each way of moving brings its own sentence."""
    card: str = ""
    """The card that paid for it."""
    passenger: str = ""
    kind = Kind.ACTION


@dataclass(frozen=True)
class StationPlaced(Happening):
    city: str
    origin: str
    """Empty for a station from the supply."""
    kind = Kind.CHORE


@dataclass(frozen=True)
class CubesPlaced(Happening):
    color: str
    cubes: tuple[tuple[str, int], ...]
    """Each city, with how many it gets."""
    source: str = ""
    kind = Kind.CUBES


@dataclass(frozen=True)
class CubesRemoved(Happening):
    city: str
    color: str
    cubes: int
    reason: Phrase | None = None
    kind = Kind.CUBES


class FlaredOut(CubesRemoved):
    """The Bio-Terrorist's purple disease leaves a city where it breaks out."""


@dataclass(frozen=True)
class Outbreak(Happening):
    city: str
    color: str
    outbreaks: int
    """Where the outbreak marker now stands."""
    chain: bool
    kind = Kind.OUTBREAK

    @property
    def source(self) -> str:  # type: ignore[override]
        return self.city


@dataclass(frozen=True)
class CureDiscovered(Happening):
    seat: str
    color: str
    cards: tuple[str, ...]
    kind = Kind.ACTION


@dataclass(frozen=True)
class Cured(Happening):
    color: str
    kind = Kind.CHORE


@dataclass(frozen=True)
class Eradicated(Happening):
    color: str
    kind = Kind.CHORE


@dataclass(frozen=True)
class CardsDrawn(Happening):
    seat: str
    cards: tuple[str, ...]
    face_down: bool
    """Those that go into the hand are hidden from the other players."""
    kind = Kind.CARD


class HandDealt(CardsDrawn):
    """The cards that a seat starts with."""


@dataclass(frozen=True)
class CardPassed(Happening):
    card: str
    giver: str
    taker: str
    kind = Kind.ACTION


@dataclass(frozen=True)
class CardDiscarded(Happening):
    seat: str
    card: str
    kind = Kind.ACTION


@dataclass(frozen=True)
class EventPlayed(Happening):
    seat: str
    card: str
    kind = Kind.EVENT


@dataclass(frozen=True)
class InfectionCardDrawn(Happening):
    card: str
    from_bottom: bool
    kind = Kind.CARD


@dataclass(frozen=True)
class EpidemicBegan(Happening):
    card: str
    marker: int
    """The rate marker's space, counted from 0."""
    rate: int
    advanced: bool
    """False if the marker was already on its last space."""
    kind = Kind.EPIDEMIC


@dataclass(frozen=True)
class Intensified(Happening):
    cards: int
    kind = Kind.CARD


@dataclass(frozen=True)
class TerroristMoved(Happening):
    origin: str | None
    city: str
    verb: str
    kind = Kind.ACTION
    audience = TERRORIST


@dataclass(frozen=True)
class Sighting(Happening):
    """The table learns that the Bio-Terrorist is, or has just been, in a city."""

    city: str
    kind = Kind.SIGHTING


class Spotted(Sighting):
    """He is in a city with a player's pawn."""


class SeenAtAirport(Sighting):
    """He has flown to or from this city, with its card."""


@dataclass(frozen=True)
class Sabotaged(Sighting):
    card: str


@dataclass(frozen=True)
class Captured(Happening):
    seat: str
    city: str
    kind = Kind.CAPTURE


@dataclass(frozen=True)
class Overruled(Happening):
    rule: str
    reason: Phrase | None
    """None for a viewer to whom it could give away a hidden hand."""
    kind = Kind.CORRECTION


@dataclass(frozen=True)
class GameEnded(Happening):
    result: str
    ending: Ending
    kind = Kind.ENDING
