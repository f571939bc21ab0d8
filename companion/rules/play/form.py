"""The words that each kind of entry takes."""

from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches
from math import inf

from companion.rules.model.cards import AWARD_NAMES, BONUSES, EVENT_CARDS, GOALS, MUTATION, UNKNOWN
from companion.rules.model.cities import CITIES, COLORS, PURPLE
from companion.rules.model.entry import Entry
from companion.rules.model.lab import DISHES, LINES, SAMPLES, SEQUENCES
from companion.rules.model.level import Level
from companion.rules.model.message import Message
from companion.rules.model.refusal import Unreadable
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.model.seats import SEATS, TEAMS
from companion.rules.model.slot import Slot
from companion.rules.model.state import ROLES

VOCABULARY: dict[str, Callable[[], Collection[str]]] = {
    "city": lambda: CITIES,
    "seat": lambda: SEATS,
    "holder": lambda: SEATS,
    "side": lambda: (*SEATS, *TEAMS),
    "team": lambda: TEAMS,
    "place": lambda: [*CITIES, *SEATS, *DISHES, *LINES],
    "line": lambda: LINES,
    "dish": lambda: DISHES,
    "sample dish": lambda: SAMPLES,
    "lab place": lambda: (*DISHES, *LINES),
    "placing": lambda: (*LINES, "discard"),
    "sequence": lambda: SEQUENCES,
    "test": lambda: ("tested",),
    "goal": lambda: GOALS,
    "bonus": lambda: BONUSES,
    "award": lambda: AWARD_NAMES,
    "color": lambda: (*COLORS, PURPLE),
    "card": lambda: [*CITIES, *EVENT_CARDS, *EPIDEMICS, *MUTATIONS, *BONUSES],
    "infection card": lambda: [*CITIES, MUTATION],
    "event": lambda: EVENT_CARDS,
    "role": lambda: ROLES,
    "role or event": lambda: [*ROLES, *EVENT_CARDS],
    "level": lambda: tuple(map(str, Level)),
    "result": lambda: ("win", "loss", "terrorist-win"),
    "cause": lambda: ("outbreaks", "cubes", "cards"),
    "deck": lambda: ("player", "infection"),
    "openness": lambda: ("open", "hidden"),
    "custody": lambda: ("captured", "free"),
    "status": lambda: ("active", "cured", "eradicated"),
}
SEAT_KINDS = ("seat", "holder", "side", "team", "place")
COLOR_KINDS = ("color", "cube")
_VARY_BY_GAME = frozenset((*SEAT_KINDS, *COLOR_KINDS))


def unknown(word: str, kind: str, known: Collection[str]) -> Unreadable:
    word = word[:60]
    close = get_close_matches(word, known, 1)
    if close:
        return Unreadable(
            "unknown-word",
            Message("There is no {kind} '{word}'. Did you mean '{guess}'?", kind=kind, word=word, guess=close[0]),
        )
    return Unreadable("unknown-word", Message("There is no {kind} '{word}'.", kind=kind, word=word))


def check_word(kind: str, word: str) -> None:
    if kind == "number":
        if not (word.isascii() and word.isdigit() and len(word) <= 3):
            raise Unreadable(
                "not-a-number", Message("'{word}' should be a whole number from 0 to 999.", word=word[:60])
            )
    elif kind == "cube":
        city, colon, color = word.partition(":")
        if not colon:
            raise Unreadable("cube-notation", Message("Write a cube as CITY:COLOR, not '{word}'.", word=word[:60]))
        check_word("city", city)
        check_word("color", color)
    elif kind in VOCABULARY and word not in (known := VOCABULARY[kind]()):
        raise unknown(word, kind, known)


def _known_words(kind: str) -> Collection[str]:
    """Return the words of a kind that need no further check, in a form that is quick to search."""
    words = VOCABULARY[kind]() if kind in VOCABULARY else ()
    return words if isinstance(words, dict) else frozenset(words)


class Grammar:
    """A verb's slots, sorted out once for reading its entries."""

    def __init__(self, slots: Sequence[Slot], seated: bool) -> None:
        self._slots, self._seated = slots, seated
        arguments = [slot for slot in slots if not slot.key]
        self._kinds = [slot.kind for slot in arguments]
        self._fewest = len([slot for slot in arguments if not slot.optional])
        self._most = inf if any(slot.many for slot in arguments) else len(arguments)
        self._options = {slot.key: slot.kind for slot in slots if slot.key}
        self._known = {slot.kind: _known_words(slot.kind) for slot in slots}
        self._takes_unnamed = any(slot.unnamed for slot in slots)
        self._required = {slot.key for slot in slots if slot.key and not slot.optional}

    def read(self, entry: Entry) -> list[tuple[str, str]]:
        """Refuse an entry that is not written in this form.

        Return the words that only some games have, as (kind, word): seats, teams, colors and unnamed cards.
        """
        _, words, seat, options = entry
        fits = self._seated == bool(seat) and self._fewest <= len(words) <= self._most
        if not fits or not (self._options_fit(entry) if options else not self._required):
            usage = " ".join([entry.verb, *(slot.usage() for slot in self._slots)])
            usage = f"SEAT {usage}" if self._seated else usage
            raise Unreadable("entry-form", Message("Write this entry as: {usage}", usage=usage))
        if seat and seat not in SEATS:
            raise unknown(seat, "seat", SEATS)
        kinds = self._kinds
        if len(words) > len(kinds):
            kinds = kinds + kinds[-1:] * (len(words) - len(kinds))
        if options:
            given = {key: word for key in self._options if (word := entry.option(key))}
            kinds = kinds[: len(words)] + [self._options[key] for key in given]
            words += tuple(given.values())
        named = []
        for index, word in enumerate(words):
            kind = kinds[index]
            if word == UNKNOWN and self._takes_unnamed:
                named.append((kind, word))
            elif word not in self._known[kind]:
                check_word(kind, word)
            if kind in _VARY_BY_GAME:
                named.append((kind, word))
        return named

    def _options_fit(self, entry: Entry) -> bool:
        given = {key for key, value in entry.options if value}
        return len(given) == len(entry.options) and self._required <= given <= self._options.keys()
