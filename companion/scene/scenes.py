"""A whole screen: the game at the table, or a page."""

from collections.abc import Iterator
from enum import StrEnum

import msgspec

from companion.scene.board import Board, Lab
from companion.scene.decks import Decks
from companion.scene.parts import Outcome, Part, Person, Step, Tiles
from companion.scene.pieces import Button, Buttons, Data, Pawn, Tone


class Progress(Data, frozen=True):
    """How near a hand is to a cure."""

    color: str
    held: int
    needed: int


class Seat(Data, frozen=True):
    pawn: Pawn
    name: str
    role: str
    current: bool
    progress: Progress | None = None
    others: tuple[str, ...] = ()
    """The hand's other cards: a color, "event", or "" for one that lies face down."""


class Marker(Data, frozen=True):
    """A track of the board, and the space that its marker is on."""

    name: str
    spaces: tuple[str, ...]
    at: int
    worrying: bool = False


class Figure(Data, frozen=True):
    name: str
    icon: str
    value: str
    worrying: bool = False


class Vial(Data, frozen=True):
    color: str
    status: str
    supply: str
    worrying: bool = False


class Status(Data, frozen=True):
    players: Button
    """The row of seats is one button. Its label says whose turn it is."""
    seats: tuple[Seat, ...]
    outbreaks: Marker | None
    rate: Marker
    figures: tuple[Figure, ...]
    vials: tuple[Vial, ...]


class Banner(Data, frozen=True):
    """It takes the place of the top bar while the game is not at its present moment."""

    text: str
    buttons: Buttons


class Reminders(Data, frozen=True):
    alarms: tuple[str, ...]
    explained: tuple[str, ...]
    brief: tuple[str, ...]
    """The same, for where those take too much room."""


class Instruction(Data, frozen=True):
    """The one thing to do next."""

    headline: str
    detail: str
    tools: Buttons
    is_chore: bool = False
    """The headline is a change to make on the board."""
    actions: tuple[int, int] = (0, 0)
    """How many actions are left, and how many the turn has."""


class Proposed(Data, frozen=True):
    """What the cards under the camera are about to do."""

    text: str
    detail: str
    answers: Buttons
    countdown: tuple[float, float] | None
    """The seconds that have passed, and those that it takes."""


class Tray(Data, frozen=True):
    cards: Buttons
    shortcuts: Buttons
    """The most useful first. Those that do not fit are left out."""
    buttons: Buttons
    step: str
    name: str
    """Choices keep their places for as long as the step and this name are the same. If it is empty, they need not."""
    expects_shortcuts: bool


class Chores(Data, frozen=True):
    """Numbered changes to make on the board."""

    steps: tuple[Step, ...]
    done: Button


class Moment(Data, frozen=True):
    """A great event of the game. A screen shows it briefly, once for each `id`, and it takes no tap."""

    id: str
    title: str
    detail: str
    tone: Tone
    icon: str = ""
    vial: Vial | None = None


class Region(StrEnum):
    STATUS = "status"
    BOARD = "board"
    PROMPT = "prompt"
    TRAY = "tray"


class Tip(Data, frozen=True):
    """The tour's word on one region of the game's screen. While it shows, only its buttons can be tapped."""

    region: Region
    text: str
    progress: str
    buttons: Buttons


class Game(Data, frozen=True, tag=True):
    top: Status | None
    banner: Banner | None
    corner: Button
    reminders: Reminders
    main: Board | Lab | Tiles | Decks
    chores: Chores | None
    instruction: Instruction
    proposed: Proposed | None
    tray: Tray
    urgent: bool = False
    tip: Tip | None = None
    deck: str = ""
    """The deck that a card is awaited from, if any."""
    moment: Moment | None = None
    own: Person | None = None
    """On a seat's phone, its player, with the hand unless that lies in the tray."""


class Sheet(Data, frozen=True, tag=True):
    """A page: parts from top to bottom, between a header and a footer."""

    title: str
    body: tuple[Part, ...]
    aside: tuple[Part, ...] = ()
    """A column before the body."""
    tools: Buttons = ()
    """Help, and the way out."""
    tabs: Buttons = ()
    actions: Buttons = ()
    banner: Banner | None = None
    footer_tools: Buttons = ()
    note: str = ""
    buttons: Buttons = ()
    """The last one moves on."""


class Keepsake(Data, frozen=True):
    """A finished game's picture, which a screen paints for a file."""

    outcome: Outcome
    board: Board | None
    caption: str


class Pixels(Data, frozen=True):
    size: tuple[int, int]
    rgba: bytes
    """Its rows, from the bottom one up."""


class Notice(Data, frozen=True):
    text: str
    refused: bool = False
    stops_taps: bool = False


class Style(Data, frozen=True):
    light: bool = False
    large_text: bool = False
    animations: bool = True
    dimmed: bool = False
    language: str = "en"


class Scene(Data, frozen=True):
    name: str
    """The kind of screen."""
    context: str
    """It changes whenever a key or a city would mean something else."""
    content: Game | Sheet
    notice: Notice | None = None
    style: Style = Style()
    secret: bool = False
    photo_for: str = ""
    """If a photo of cards would mean something here, this names the moment. A photo counts only at its own."""


def to_json(scene: Scene) -> bytes:
    return msgspec.json.encode(scene)


def from_json(data: bytes) -> Scene:
    return msgspec.json.decode(data, type=Scene)


def walk(data: object) -> Iterator[object]:
    """Everything in a scene or in one of its parts, depth first."""
    yield data
    if isinstance(data, Data):
        data = msgspec.structs.astuple(data)
    for each in data if isinstance(data, tuple) else ():
        yield from walk(each)
