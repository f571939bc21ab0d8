"""What the rules have to say, as data: an English template and typed values. `companion.text` translates it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol


def N_(text: str, /) -> str:
    """Mark a template for the catalogs, and leave it as it is."""
    return text


def NC_(context: str, text: str, /) -> tuple[str, str]:
    """Do the same for a word that English uses in several senses, which the context tells apart."""
    return context, text


class Catalog(Protocol):
    """A catalog gives each template's wording in one language."""

    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, one: str, several: str, n: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


class English:
    """The templates as they are written."""

    def gettext(self, message: str, /) -> str:
        return message

    def ngettext(self, one: str, several: str, n: int, /) -> str:
        return one if n == 1 else several

    def pgettext(self, context: str, message: str, /) -> str:
        return message


class Phrase:
    """A sentence or a part of one. `str` gives it in English."""

    __slots__ = ()

    def words(self, catalog: Catalog) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.words(English())


Value = Phrase | str | int | None
"""A string, such as a name that someone typed, is never translated."""


def _words(value: Value, catalog: Catalog) -> str:
    if isinstance(value, Phrase):
        return value.words(catalog)
    return "" if value is None else str(value)


def _filled(template: str, values: Iterable[tuple[str, Value]], catalog: Catalog) -> str:
    fields = {name: _words(value, catalog) for name, value in values}
    return template.format_map(fields) if fields else template


@dataclass(unsafe_hash=True)
class Message(Phrase):
    """A template, which the catalogs pick up from the source, and a value for each of its {fields}."""

    template: str
    values: tuple[tuple[str, Value], ...]

    def __init__(self, template: str, /, **values: Value) -> None:
        self.template, self.values = template, tuple(values.items())

    def words(self, catalog: Catalog) -> str:
        # In a catalog, the empty template is the key of the header.
        return _filled(catalog.gettext(self.template), self.values, catalog) if self.template else ""


@dataclass(unsafe_hash=True)
class Plural(Message):
    """A message that depends on a number, which fills {n}."""

    several: str
    n: int

    def __init__(self, one: str, several: str, n: int, /, **values: Value) -> None:
        super().__init__(one, n=n, **values)
        self.several, self.n = several, n

    def words(self, catalog: Catalog) -> str:
        return _filled(catalog.ngettext(self.template, self.several, self.n), self.values, catalog)


@dataclass(unsafe_hash=True)
class Joined(Phrase):
    parts: tuple[Value, ...]
    separator: str

    def __init__(self, parts: Iterable[Value], separator: str = " ") -> None:
        self.parts, self.separator = tuple(parts), separator

    def words(self, catalog: Catalog) -> str:
        return self.separator.join(_words(part, catalog) for part in self.parts)


@dataclass(unsafe_hash=True)
class Listing(Phrase):
    """A list that reads "a, b and c", or "a, b or c"."""

    items: tuple[Value, ...]
    joint: str

    def __init__(self, items: Iterable[Value], joint: str = "and") -> None:
        self.items, self.joint = tuple(items), joint

    def words(self, catalog: Catalog) -> str:
        *others, last = self.items or [Message("none")]
        if not others:
            return _words(last, catalog)
        if self.joint == "or":
            return Message("{others} or {last}", others=Joined(others, ", "), last=last).words(catalog)
        return Message("{others} and {last}", others=Joined(others, ", "), last=last).words(catalog)


@dataclass(frozen=True)
class ByDeck(Phrase):
    """What to do with a real card, and what to say instead if its deck stays in the box because the app deals it."""

    deck: str
    on_table: Phrase
    dealt: Phrase

    def words(self, catalog: Catalog) -> str:
        return self.on_table.words(catalog)
