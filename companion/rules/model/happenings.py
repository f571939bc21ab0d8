"""What an entry caused, as data. Sentences, sounds, lamps and animation are all made from it."""

from enum import StrEnum, auto

from msgspec import Struct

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
    TOLD_WIN = auto()
    """The players say that they have won. The next three are the losses that they can tell of."""
    TOLD_OUTBREAKS = auto()
    TOLD_CUBES = auto()
    TOLD_CARDS = auto()


class Ending(Struct, frozen=True):
    """Why a game ended, with the city, the colors or the number of cards that the reason is about."""

    reason: EndReason
    city: str = ""
    colors: tuple[str, ...] = ()
    cards: int = 0


class Happening:
    __slots__ = ()
    kind: Kind
    audience: Viewer = TABLE
    """Who may know of it; see `Viewer.knows`."""


class Note(Happening, Struct, frozen=True):
    """A happening that is only shown as a sentence, with no animation or sound of its own."""

    kind: Kind
    message: Phrase
    color: str = ""
    audience: Viewer = TABLE


class TurnBegan(Happening, Struct, frozen=True):
    seat: str
    number: int
    handover: bool = False
    """The second partner of a team takes the rest of its actions."""
    kind = Kind.TURN


class PawnMoved(Happening, Struct, frozen=True):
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


class StationPlaced(Happening, Struct, frozen=True):
    city: str
    origin: str
    """The city that the station came from. It is empty for a station from the supply."""
    kind = Kind.CHORE


class CubesPlaced(Happening, Struct, frozen=True):
    color: str
    cubes: tuple[tuple[str, int], ...]
    """Each city, with how many it gets."""
    source: str = ""
    """The city whose outbreak spread them, if any."""
    kind = Kind.CUBES


class CubesRemoved(Happening, Struct, frozen=True):
    city: str
    color: str
    cubes: int
    reason: Phrase | None = None
    kind = Kind.CUBES


class FlaredOut(CubesRemoved, frozen=True):
    """The Bio-Terrorist's purple disease leaves a city where it breaks out."""


class SampleTaken(CubesRemoved, frozen=True):
    """One of the treated cubes goes to a dish of the lab, and the others to the supply."""

    dish: str = ""


class Outbreak(Happening, Struct, frozen=True):
    city: str
    color: str
    outbreaks: int
    """Where the outbreak marker now stands."""
    chain: bool
    kind = Kind.OUTBREAK


class CureDiscovered(Happening, Struct, frozen=True):
    seat: str
    color: str
    cards: tuple[str, ...]
    kind = Kind.ACTION


class Cured(Happening, Struct, frozen=True):
    color: str
    kind = Kind.CHORE


class Eradicated(Happening, Struct, frozen=True):
    color: str
    kind = Kind.CHORE


class CardsDrawn(Happening, Struct, frozen=True):
    seat: str
    cards: tuple[str, ...]
    face_down: bool
    """The cards that go into the hand are hidden from the other players."""
    kind = Kind.CARD


class HandDealt(CardsDrawn, frozen=True):
    """The cards that a seat starts with."""


class CardPassed(Happening, Struct, frozen=True):
    card: str
    giver: str
    taker: str
    kind = Kind.ACTION


class CardDiscarded(Happening, Struct, frozen=True):
    seat: str
    card: str
    kind = Kind.ACTION


class EventPlayed(Happening, Struct, frozen=True):
    seat: str
    card: str
    kind = Kind.EVENT


class InfectionCardDrawn(Happening, Struct, frozen=True):
    card: str
    from_bottom: bool
    kind = Kind.CARD


class EpidemicBegan(Happening, Struct, frozen=True):
    card: str
    marker: int
    """The rate marker's space, counted from 0."""
    rate: int
    advanced: bool
    """False if the marker was already on its last space."""
    kind = Kind.EPIDEMIC


class Intensified(Happening, Struct, frozen=True):
    cards: int
    kind = Kind.CARD


class TerroristMoved(Happening, Struct, frozen=True):
    origin: str | None
    city: str
    verb: str
    kind = Kind.ACTION
    audience = TERRORIST


class Sighting(Happening, Struct, frozen=True):
    """The table learns that the Bio-Terrorist is, or has just been, in a city."""

    city: str
    kind = Kind.SIGHTING


class Spotted(Sighting, frozen=True):
    """The Bio-Terrorist is in a city with a player's pawn."""


class SeenAtAirport(Sighting, frozen=True):
    """The Bio-Terrorist has flown to or from this city, with its card."""


class Sabotaged(Sighting, frozen=True):
    card: str


class Captured(Happening, Struct, frozen=True):
    seat: str
    city: str
    kind = Kind.CAPTURE


class Overruled(Happening, Struct, frozen=True):
    rule: str
    reason: Phrase | None
    """It is None for a viewer to whom it could give away a hidden hand."""
    kind = Kind.CORRECTION


class GameEnded(Happening, Struct, frozen=True):
    result: str
    ending: Ending
    kind = Kind.ENDING
