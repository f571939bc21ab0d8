"""The parts that a page is made of."""

from enum import StrEnum

from companion.scene.board import Board
from companion.scene.decks import Decks
from companion.scene.layout import Layout
from companion.scene.pieces import Badge, Button, Buttons, Data, Pawn, SequenceCard, Tone
from companion.scene.scores import Scores


class Weight(StrEnum):
    NOTE = "note"
    BODY = "body"
    LEAD = "lead"
    """The main thing on its page."""
    HEADING = "heading"


class Text(Data, frozen=True, tag=True):
    text: str
    weight: Weight = Weight.BODY
    tone: Tone = Tone.PLAIN
    centered: bool = True


class Emblem(Data, frozen=True, tag=True):
    icon: str
    tone: Tone


class Row(Data, frozen=True, tag=True):
    """A few buttons that belong together, all in sight at once."""

    buttons: Buttons
    label: str = ""
    columns: int = 0
    """How many stand side by side; 0 for all."""


class Form(Data, frozen=True, tag=True):
    """Rows with their labels beside them."""

    rows: tuple[Row, ...]


class Tiles(Data, frozen=True, tag=True):
    """Any number of buttons. A screen pages through those that do not fit."""

    buttons: Buttons
    text: str = ""
    from_end: bool = False


class Step(Data, frozen=True):
    text: str
    tone: Tone = Tone.PLAIN
    done: bool = False
    mark: str = ""
    """It stands in place of the step's number."""
    cities: tuple[str, ...] = ()
    """Those that it is about, which should stay in sight."""


class Steps(Data, frozen=True, tag=True):
    steps: tuple[Step, ...]


class Person(Data, frozen=True):
    pawn: Pawn
    name: str
    role: str
    place: str = ""
    key: str = ""
    """If set, the person can be tapped."""
    cards: Buttons = ()
    text: str = ""


class People(Data, frozen=True, tag=True):
    people: tuple[Person, ...]


class Panel(Data, frozen=True):
    figure: str = ""
    color: str = ""
    """A disease's cube stands in place of the figure."""
    lines: tuple[Text, ...] = ()
    label: str = ""
    pile: bool = False


class Panels(Data, frozen=True, tag=True):
    panels: tuple[Panel, ...]


class Keys(Data, frozen=True, tag=True):
    """A keyboard or a PIN pad, under what has been typed."""

    rows: tuple[Buttons, ...]
    text: str = ""
    warning: str = ""
    digits: tuple[int, int] | None = None
    """A PIN shows no text, but only how many digits are typed and how many it has."""
    erase: Button | None = None
    longest: int = 0
    """How many characters the text may have."""


class Series(Data, frozen=True):
    name: str
    values: tuple[int, ...]
    color: str = ""


class Plot(Data, frozen=True):
    name: str
    series: tuple[Series, ...]
    most: int


class Chart(Data, frozen=True, tag=True):
    plots: tuple[Plot, ...]
    axis: str
    labels: tuple[str, ...]
    marked: tuple[int, ...]
    mark_name: str


class Bar(Data, frozen=True):
    name: str
    share: float
    figure: str
    badge: Badge | None = None


class Bars(Data, frozen=True, tag=True):
    bars: tuple[Bar, ...]


class Medal(Data, frozen=True):
    icon: str
    name: str
    earned: bool
    standing: str
    figure: str


class Medals(Data, frozen=True, tag=True):
    medals: tuple[Medal, ...]


class Fact(Data, frozen=True):
    """A figure or a picture, with its name."""

    name: str
    figure: str = ""
    badge: Badge | None = None


class Outcome(Data, frozen=True, tag=True):
    """The poster of a finished game."""

    emblem: Emblem
    verdict: str
    reason: str
    people: tuple[Person, ...]
    winners: tuple[str, ...]
    """The seats that have beaten the others."""
    figures: tuple[Fact, ...]
    vials: tuple[Fact, ...]
    turns: Buttons


class Track(Data, frozen=True, tag=True):
    """A game's turns in a row, with the buttons that step through them."""

    controls: Buttons
    turns: Buttons


class Sequence(Data, frozen=True, tag=True):
    card: SequenceCard


class Code(Data, frozen=True, tag=True):
    """A QR code. Each row has a 1 for a dark module and a 0 for a light one."""

    text: str
    rows: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> "Code":
        from qrcode.main import QRCode

        symbol = QRCode(border=3)
        symbol.add_data(text)
        return cls(text, tuple("".join("1" if dark else "0" for dark in row) for row in symbol.get_matrix()))


class Camera(Data, frozen=True, tag=True):
    """The camera's picture, which a screen fetches for itself."""


class Aim(Data, frozen=True, tag=True):
    """A picture of where to mount the camera, and gauges that are good from half way on."""

    height: str
    gauges: tuple[Bar, ...]


Part = (
    Text
    | Emblem
    | Row
    | Form
    | Tiles
    | Steps
    | People
    | Panels
    | Keys
    | Chart
    | Bars
    | Medals
    | Outcome
    | Track
    | Sequence
    | Code
    | Camera
    | Aim
    | Board
    | Decks
    | Layout
    | Scores
)
