"""The typed values of messages: cards, colors, players and other things that each language names in its own way."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from unicodedata import normalize

from msgspec import Struct

from companion.rules.model.cities import CITIES
from companion.rules.model.message import NC_, Catalog, Listing, Message, Phrase, Plural
from companion.rules.model.seats import BT

_MINOR = {"to"}
_SPELLINGS = {
    "re-examined-research": "Re-examined Research",
    "bio-terrorist": "Bio-Terrorist",
    "cdc": "CDC",
    "t1": "Team 1",
    "t2": "Team 2",
    "t3": "Team 3",
}


@lru_cache(maxsize=512)
def english_title(name: str) -> str:
    if name in CITIES:
        return CITIES[name].name
    return _SPELLINGS.get(name) or " ".join(word if word in _MINOR else word.capitalize() for word in name.split("-"))


class Title(Phrase, Struct, frozen=True):
    """The printed name of a city, card, role or color."""

    id: str

    def words(self, catalog: Catalog) -> str:
        return catalog.pgettext("name", english_title(self.id))


class Titles(Listing):
    def __init__(self, ids: Iterable[str], joint: str = "and") -> None:
        super().__init__(map(Title, ids), joint)


class ColorName(Phrase, Struct, frozen=True):
    """A color inside a sentence."""

    color: str

    def words(self, catalog: Catalog) -> str:
        return catalog.pgettext("color", self.color)


class ColorNames(Listing):
    def __init__(self, colors: Iterable[str], joint: str = "and") -> None:
        super().__init__(map(ColorName, colors), joint)


_STATUSES = {
    "active": NC_("status", "active"),
    "cured": NC_("status", "cured"),
    "eradicated": NC_("status", "eradicated"),
    "hidden": NC_("status", "hidden"),
    "spotted": NC_("status", "spotted"),
    "captured": NC_("status", "captured"),
    "out": NC_("status", "out"),
}


class Status(Phrase, Struct, frozen=True):
    """How a disease or the Bio-Terrorist stands, inside a sentence."""

    status: str

    def words(self, catalog: Catalog) -> str:
        return catalog.pgettext(*_STATUSES[self.status])


_LAB_PLACES = {
    "sample-1": NC_("lab place", "Sample 1"),
    "sample-2": NC_("lab place", "Sample 2"),
    "centrifuge": NC_("lab place", "centrifuge"),
    "separator": NC_("lab place", "separator"),
    "growth": NC_("lab place", "growth"),
    "line-1": NC_("lab place", "Line 1"),
    "line-2": NC_("lab place", "Line 2"),
}


class LabPlace(Phrase, Struct, frozen=True):
    """A dish or a research line, inside a sentence."""

    place: str

    def words(self, catalog: Catalog) -> str:
        return catalog.pgettext(*_LAB_PLACES[self.place])


_RATE_SPACES = (
    NC_("rate track", "the first 2"),
    NC_("rate track", "the second 2"),
    NC_("rate track", "the third 2"),
    NC_("rate track", "the first 3"),
    NC_("rate track", "the second 3"),
    NC_("rate track", "the first 4"),
    NC_("rate track", "the second 4"),
)


class RateSpace(Phrase, Struct, frozen=True):
    """A space of the infection rate track, counted from 0, by what is printed on it. It follows "put it on"."""

    marker: int

    def words(self, catalog: Catalog) -> str:
        return catalog.pgettext(*_RATE_SPACES[self.marker])


_COUNTED: dict[str, Callable[[int], Plural]] = {
    "action": lambda n: Plural("{n} action", "{n} actions", n),
    "card": lambda n: Plural("{n} card", "{n} cards", n),
    "cube": lambda n: Plural("{n} cube", "{n} cubes", n),
    "epidemic": lambda n: Plural("{n} epidemic", "{n} epidemics", n),
    "infection card": lambda n: Plural("{n} infection card", "{n} infection cards", n),
    "outbreak": lambda n: Plural("{n} outbreak", "{n} outbreaks", n),
    "player": lambda n: Plural("{n} player", "{n} players", n),
    "player card": lambda n: Plural("{n} player card", "{n} player cards", n),
    "turn": lambda n: Plural("{n} turn", "{n} turns", n),
}


class Count(Phrase, Struct, frozen=True):
    number: int
    noun: str

    def words(self, catalog: Catalog) -> str:
        return _COUNTED[self.noun](self.number).words(catalog)


class Player(Phrase, Struct, frozen=True):
    """A player's name. Two players with one name get the numbers that their pawns show."""

    seat: str
    names: tuple[tuple[str, str], ...] = ()
    """Every seat with the name that was entered for it, if the game has any names."""

    def words(self, catalog: Catalog) -> str:
        names = {seat: name or _unnamed(seat).words(catalog) for seat, name in self.names}
        if self.seat not in names:
            return _unnamed(self.seat).words(catalog)
        marks = {seat: seat[1:] if seat.startswith("p") else _unnamed(seat).words(catalog) for seat in names}
        return told_apart({marks[seat]: name for seat, name in names.items()})[marks[self.seat]]


def _unnamed(seat: str) -> Phrase:
    if seat.startswith("p"):
        return Message("Player {n}", n=seat[1:])
    return Title("bio-terrorist" if seat == BT else seat)


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """Return people's names by a mark such as the seat's number, which is added to those that read alike."""
    readings = Counter(map(_reading, names.values()))
    marked = {mark: f"{name} ({mark})" for mark, name in names.items()}
    shown = {mark: marked[mark] if readings[_reading(name)] > 1 else name for mark, name in names.items()}
    # Someone may have typed the very name that another has now been given.
    return shown if len(set(map(_reading, shown.values()))) == len(shown) else marked


@lru_cache(maxsize=64)
def _reading(name: str) -> str:
    return normalize("NFKC", name).casefold()
