"""Small pieces of the sentences that the rules speak."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from unicodedata import normalize

from companion.rules.cities import CITIES
from companion.rules.language import tr, trc, trn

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


def title(name: str) -> str:
    """The printed name for the id of a city, card, role or color."""
    return trc("name", english_title(name))


def hue(color: str) -> str:
    """A color's name inside a sentence."""
    return trc("color", color)


def standing(status: str) -> str:
    """How a disease or the Bio-Terrorist stands, inside a sentence."""
    return {
        "active": trc("status", "active"),
        "cured": trc("status", "cured"),
        "eradicated": trc("status", "eradicated"),
        "hidden": trc("status", "hidden"),
        "spotted": trc("status", "spotted"),
        "captured": trc("status", "captured"),
        "out": trc("status", "out"),
    }[status]


def lab_place(place: str) -> str:
    """A dish or a research line, inside a sentence."""
    return {
        "sample-1": trc("lab place", "sample 1"),
        "sample-2": trc("lab place", "sample 2"),
        "centrifuge": trc("lab place", "centrifuge"),
        "separator": trc("lab place", "separator"),
        "growth": trc("lab place", "growth"),
        "line-1": trc("lab place", "line 1"),
        "line-2": trc("lab place", "line 2"),
    }[place]


def rate_space(marker: int) -> str:
    """A space of the infection rate track, counted from 0, by what is printed on it. It follows "put it on"."""
    return (
        trc("rate track", "the first 2"),
        trc("rate track", "the second 2"),
        trc("rate track", "the third 2"),
        trc("rate track", "the first 3"),
        trc("rate track", "the second 3"),
        trc("rate track", "the first 4"),
        trc("rate track", "the second 4"),
    )[marker]


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """People's names by a mark such as the seat's number, which is added to those that read alike."""
    readings = Counter(map(_reading, names.values()))
    marked = {mark: f"{name} ({mark})" for mark, name in names.items()}
    shown = {mark: marked[mark] if readings[_reading(name)] > 1 else name for mark, name in names.items()}
    # Someone may have typed the very name that another has now been given.
    return shown if len(set(map(_reading, shown.values()))) == len(shown) else marked


@lru_cache(maxsize=64)
def _reading(name: str) -> str:
    return normalize("NFKC", name).casefold()


def hues(colors: Iterable[str], joint: str = "and") -> str:
    return listing(map(hue, colors), joint)


def listing(items: Iterable[str], joint: str = "and") -> str:
    *others, last = [*items] or [tr("none")]
    if not others:
        return last
    if joint == "or":
        return tr("{others} or {last}", others=", ".join(others), last=last)
    return tr("{others} and {last}", others=", ".join(others), last=last)


def titles(names: Iterable[str], joint: str = "and") -> str:
    return listing(map(title, names), joint)


_COUNTED: dict[str, Callable[[int], str]] = {
    "action": lambda n: trn("{n} action", "{n} actions", n),
    "card": lambda n: trn("{n} card", "{n} cards", n),
    "cube": lambda n: trn("{n} cube", "{n} cubes", n),
    "epidemic": lambda n: trn("{n} epidemic", "{n} epidemics", n),
    "infection card": lambda n: trn("{n} infection card", "{n} infection cards", n),
    "outbreak": lambda n: trn("{n} outbreak", "{n} outbreaks", n),
    "player": lambda n: trn("{n} player", "{n} players", n),
    "player card": lambda n: trn("{n} player card", "{n} player cards", n),
    "turn": lambda n: trn("{n} turn", "{n} turns", n),
}


def count(number: int, noun: str) -> str:
    return _COUNTED[noun](number)
