"""What a mode asks of the players at one moment, and the choices that it offers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.rules import Entry, State
from companion.rules.challenges.team.bonus import bonus_name
from companion.rules.model.cards import BONUSES
from companion.rules.model.cities import CITIES
from companion.rules.model.happenings import Happening
from companion.rules.model.lab import SEQUENCES
from companion.rules.model.seats import SEATS
from companion.rules.model.state import UNITS
from companion.rules.model.terms import english_title
from companion.scene.decks import Task
from companion.scene.parts import Part
from companion.scene.pieces import Cubes
from companion.text import say, title, trc, unit_text, who

MAP_SHORTCUTS = 2
TRAY_SIZE = 9
"""The most choices that fit below the map. More are shown as a grid that covers it."""
SHORT_NAMES = {
    "johannesburg": "Jo'burg",
    "st-petersburg": "St. Pete",
    "khartoum": "Khart.",
    "buenos-aires": "B. Aires",
    "washington": "Wash.",
    "san-francisco": "San Fran.",
    "government-grant": "Govt. Grant",
    "resilient-population": "Resilient Pop.",
    "commercial-travel-ban": "Travel Ban",
    "new-assignment": "New Role",
    "rapid-vaccine-deployment": "Rapid Vaccine",
    "re-examined-research": "Re-exam. Res.",
    "remote-treatment": "Remote Treat.",
    "improved-sanitation": "Impr. Sanit.",
    "infection-zone-ban": "Zone Ban",
    "sequencing-breakthrough": "Seq. Break.",
    "ho-chi-minh-city": "Ho Chi Minh",
    "the-mutation-spreads": "Spreads",
    "the-mutation-threatens": "Threat",
    "the-mutation-intensifies": "Intensif.",
    "one-quiet-night": "Quiet Night",
    "resistant-to-treatment": "Resistant",
    "highly-contagious": "Highly Contag.",
    "uncounted-populations": "Uncount. Pop.",
    "government-interference": "Govt. Interf.",
    "unacceptable-loss": "Unacc. Loss",
    "complex-molecular-structure": "Complex Struct.",
}


class Choice(NamedTuple):
    key: str
    """The key is unique within a prompt."""
    label: str
    act: Callable[[], None] | None
    kind: str = "button"
    """"button", "switch", "gap" (for a missing card), or what `value` is: card, sequence, seat, role or color."""
    value: str = ""
    detail: str = ""
    primary: bool = False
    chosen: bool = False
    dimmed: bool = False
    """A dimmed choice is not possible now, and a tap on it says why."""
    repeats: bool = False
    """Whether players often mean to tap it several times in a row."""
    entries: tuple[Entry, ...] = ()
    """What a shortcut enters, if it asks nothing first."""
    deck: str = ""
    """The deck of its card, if that is not the prompt's."""
    cubes: Cubes = ()
    use_icon: str = ""
    short: str = ""


@dataclass
class ChoiceGrid:
    """Choices that cover the map."""

    choices: list[Choice]
    text: str = ""


@dataclass
class WholePage:
    """A whole screen of setup, or the end of the game."""

    kind: str
    lines: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    """A picture, in place of the lines."""


@dataclass
class FixBanner:
    """Replaces the status bar while an earlier step is being fixed."""

    text: str
    buttons: list[Choice]


class StepLine(NamedTuple):
    text: str
    happening: Happening | None = None
    done: bool = False
    """Whether the players have already made this change on the board."""


@dataclass
class Prompt:
    headline: str
    detail: str = ""
    urgent: bool = False
    is_chore: bool = False
    """Whether the headline is a change to make on the board."""
    deck: str = ""
    """The deck whose cards it asks for, if any."""
    cards: list[Choice] = field(default_factory=list)
    extras: list[Choice] = field(default_factory=list)
    """Shortcuts in the tray, the most useful first. Those that do not fit are left out."""
    buttons: list[Choice] = field(default_factory=list)
    targets: frozenset[str] = frozenset()
    picked: tuple[str, ...] = ()
    """Cities chosen so far, once for each time."""
    steps: list[StepLine] = field(default_factory=list)
    lab: list[Choice] = field(default_factory=list)
    """The lab's places, when it is shown instead of the map."""
    hand: list[Choice] | None = None
    """The cards that lie in the lab's picture."""
    grid: ChoiceGrid | None = None
    page: WholePage | None = None
    banner: FixBanner | None = None
    shortcuts: list[Choice] = field(default_factory=list)
    """Up to two shortcuts that are drawn on the map, over the sea."""
    only_color: str = ""
    """If set, the map leaves out the cubes of every other color."""
    cities_repeat: bool = False
    """Whether players often mean to tap a city several times in a row."""
    preview: State | None = None
    """If set, the map shows this state, and marks how its cubes differ from the game's."""
    trails: dict[str, list[str]] = field(default_factory=dict)
    """For each pawn, the cities of a way that the map draws."""
    layers: list[Choice] | None = None
    """The cards that can be tapped where they lie in the picture of the decks. If it is None, a map may be shown."""
    drawn: tuple[str, ...] = ()
    """This step's infection cards, which keep their places in that picture."""
    tasks: list[Task] = field(default_factory=list)
    """What to do on the table, listed beside that picture."""

    def choices(self) -> list[Choice]:
        """The choices in the tray, on the map, in the grid, in the decks and of the hand in the lab."""
        in_grid = self.grid.choices if self.grid else []
        in_picture = [*self.shortcuts, *(self.layers or ()), *(self.hand or ())]
        return [*self.cards, *self.extras, *self.buttons, *in_picture, *in_grid]


def word_choice(state: State, kind: str, word: str, act: Callable[[], None] | None, absent: str = "") -> Choice:
    """Make a choice for one word of an entry. The empty word omits an option, and is labelled `absent`."""
    key = f"pick:{word}"
    if not word:
        return Choice(key, absent, act)
    if word in SEATS:
        role = title(state.role_name(word)) if word in state.roles else ""
        return Choice(key, who(state, word), act, "seat", word, role)
    if kind == "role":
        return Choice(key, title(word), act, "role", word, unit_text(UNITS[word], bool(state.lab)))
    if kind in ("color", "cube"):
        color = word.rpartition(":")[2]
        return Choice(key, title(color), act, "color", color)
    if word in SEQUENCES:
        return Choice(key, title(word), act, "sequence", word)
    if word in BONUSES:
        return Choice(key, say(bonus_name(state, word)), act, "card", word)
    if kind not in ("card", "infection card", "event", "city") and word not in CITIES:
        return Choice(key, title(word), act)
    return Choice(key, title(word), act, "card", word)


def short_title(card: str) -> str:
    """The name of a city or card where there is little room. A translation may shorten any name."""
    return trc("short", SHORT_NAMES.get(card) or english_title(card))


def city_of(word: str) -> str | None:
    """The city that a word names, be it a city, its card or a cube in it."""
    city = word.partition(":")[0]
    return city if city in CITIES else None


def by_color(cards: Iterable[str]) -> list[str]:
    """Cards in the order that people hold them: by color, then other cards."""
    order = list(CITIES)
    return sorted(cards, key=lambda card: (order.index(card) if card in CITIES else len(order), card))
