"""Names of cities, cards, colors and players, and other small parts of sentences."""

from collections.abc import Iterable

from companion.rules.model.message import Listing, Value
from companion.rules.model.state import Challenge, Power, Role, State
from companion.rules.model.terms import ColorName, ColorNames, Count, LabPlace, RateSpace, Status, Title, Titles
from companion.text.translation import catalog, tr


def title(name: str) -> str:
    """Return the printed name for the id of a city, card, role or color."""
    return Title(name).words(catalog())


def titles(names: Iterable[str], joint: str = "and") -> str:
    return Titles(names, joint).words(catalog())


def unit_text(unit: type[Power], with_lab: bool) -> str:
    """Return what a role, card or challenge does. A role's lab power is left out of a game without the lab."""
    if with_lab and issubclass(unit, Role) and unit.lab_text:
        return f"{tr(unit.text)} {tr(unit.lab_text)}"
    return tr(unit.text)


def role_text(unit: type[Power], with_lab: bool) -> str:
    """The same for whoever plays it. The Bio-Terrorist is told that seat's actions, and not about the challenge."""
    return tr(unit.role_text) if issubclass(unit, Challenge) and unit.role_text else unit_text(unit, with_lab)


def color_name(color: str) -> str:
    """Return a color inside a sentence."""
    return ColorName(color).words(catalog())


def color_names(colors: Iterable[str], joint: str = "and") -> str:
    return ColorNames(colors, joint).words(catalog())


def status_name(status: str) -> str:
    return Status(status).words(catalog())


def lab_place(place: str) -> str:
    return LabPlace(place).words(catalog())


def rate_space(marker: int) -> str:
    return RateSpace(marker).words(catalog())


def count(number: int, noun: str) -> str:
    return Count(number, noun).words(catalog())


def listing(items: Iterable[Value], joint: str = "and") -> str:
    # Babel's format_list would add 8 MB to the app's memory and 36 MB to its installation, for two templates.
    return Listing(items, joint).words(catalog())


def terrorist_name(state: State, *, mid_sentence: bool = False) -> str:
    return state.terrorist_name(mid_sentence=mid_sentence).words(catalog())


def who(state: State, seat: str) -> str:
    """Return a name that nobody else at the table has."""
    return state.player(seat).words(catalog())
