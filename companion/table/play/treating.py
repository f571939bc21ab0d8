"""Shortcuts for Treat: several cubes in one tap, in a linked city, or at the end of a move."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from companion.rules import Entry, Kind, State, apply
from companion.rules.actions.treat import cubes_treated, treated_city
from companion.rules.model.cities import CITIES, distances
from companion.rules.play.engine import is_legal, legal_uses
from companion.rules.play.verb import VERBS
from companion.table.play import routes
from companion.table.play.asking import ask
from companion.table.prompt import Choice, short_title
from companion.table.table import Table
from companion.text import color_name, tr

_TREAT = VERBS["treat"]
_MOST_NEXT_DOOR = 3
_MOST_TRIPS = 2


def _plain(state: State) -> list[Entry]:
    """The Treats that keep no sample."""
    return [entry for entry in legal_uses(state, _TREAT) if not entry.option("dish")]


def _repeated(state: State, treats: Iterable[Entry]) -> Iterator[tuple[tuple[Entry, ...], int]]:
    """Make each Treat as often as possible, and yield the entries so far with the number of cubes that they take."""
    made: tuple[Entry, ...] = ()
    cubes = 0
    for entry in treats:
        while not state.result and is_legal(state, entry):
            made, cubes = (*made, entry), cubes + cubes_treated(state, entry)
            yield made, cubes
            state = apply(state, entry)


def _ways(state: State, entry: Entry) -> list[Entry]:
    return [entry, *_TREAT.variants(state, entry)]


def here(table: Table, *, samples_apart: bool) -> list[Choice]:
    """A button for each color, and then for each larger number of cubes.

    `samples_apart` means that keeping a sample has buttons of its own, so these need not ask about it.
    """
    state = table.state
    treats = [entry for entry in _plain(state) if not entry.options]
    once, more = [], []
    for entry in treats:
        color, ways = entry.args[0], [entry] if samples_apart else _ways(state, entry)
        label = tr("Treat {cubes}", cubes=cubes_treated(state, entry))
        choice = Choice(f"do:treat {color}", label, partial(ask, table, ways), "color", color, primary=True)
        once.append(choice._replace(repeats=True))
        if len(ways) == 1 and not state.overruling:
            for entries, cubes in islice(_repeated(state, [entry]), 1, None):
                key, label = f"treat:{cubes} {color}", tr("Treat {cubes}", cubes=cubes)
                more.append(choice._replace(key=key, label=label, act=partial(table.enter, *entries), entries=entries))
    if len(treats) > 1 and not (state.lab or state.overruling):
        *_, (entries, cubes) = _repeated(state, treats)
        if cubes == sum(state.cubes_at(treated_city(state, entry), entry.args[0]) for entry in treats):
            more.insert(0, Choice("treat:all", tr("Treat all"), partial(table.enter, *entries), entries=entries))
    return once + more


def next_door(table: Table) -> list[Choice]:
    """Buttons for the linked cities that a role may treat, the fullest first, and one for the rest."""
    state = table.state
    treats = [entry for entry in _plain(state) if entry.options]
    treats.sort(key=lambda entry: -state.cubes_at(treated_city(state, entry), entry.args[0]))
    choices = []
    for entry in treats[:_MOST_NEXT_DOOR]:
        city, color, ways = treated_city(state, entry), entry.args[0], _ways(state, entry)
        where = short_title(city)
        if color != CITIES[city].color:
            where = tr("{name}: {text}", name=where, text=color_name(color))
        label = tr("Treat {cubes}", cubes=cubes_treated(state, entry))
        choices.append(Choice(f"treat:{city} {color}", label, partial(ask, table, ways), detail=where, repeats=True))
    if treats[_MOST_NEXT_DOOR:]:
        all_ways = [way for entry in treats for way in _ways(state, entry)]
        choices.append(Choice("next-door", tr("Next door"), partial(ask, table, all_ways), detail=tr("Treat there")))
    return choices


def trips(table: Table, one_move_away: frozenset[str]) -> list[Choice]:
    """Buttons that go to the fullest cities nearby for no card, and treat there with the actions that are left."""
    state = table.state
    if state.lab or state.overruling or state.turn not in state.roles or state.actions_left < 2:
        return []
    links = distances(state.pawns[state.turn])
    ranked = []
    for city in {city for color in state.diseases for city in state.infected(color)}:
        moves = 1 if city in one_move_away else links[city]
        if 0 < moves < state.actions_left:
            cubes = max(state.cubes_at(city, color) for color in state.colors_at(city))
            ranked.append((moves - cubes, moves, city))
    choices = (_trip(table, city) for *_, city in sorted(ranked)[: _MOST_TRIPS + 1])
    return list(islice(filter(None, choices), _MOST_TRIPS))


def _trip(table: Table, city: str) -> Choice | None:
    state = table.state
    ways = [way for way in routes.free_ways(state, state.turn, city) if not way.entries[0].option("passenger")]
    if len(ways) != 1:
        return None
    way = ways[0]
    treats = [entry for entry in _plain(way.after) if not entry.options]
    if not treats:
        return None
    fullest = max(treats, key=lambda entry: way.after.cubes_at(city, entry.args[0]))
    *_, (entries, cubes) = _repeated(way.after, [fullest])
    if len(treats) > 1:
        change = f"\N{MINUS SIGN}{cubes}"
        detail = tr("Go, {change} {color}", change=change, color=color_name(fullest.args[0]))
    else:
        detail = tr("Go, treat {cubes}", cubes=cubes)
    act = partial(_go_and_treat, table, way.entries, entries)
    return Choice(f"trip:{city}", short_title(city), act, detail=detail, entries=way.entries + entries)


def _go_and_treat(table: Table, moves: tuple[Entry, ...], treats: tuple[Entry, ...]) -> None:
    table.enter(*moves)
    # A player who has just spotted the Bio-Terrorist may prefer to capture him.
    if not any(each.kind == Kind.SIGHTING for each in table.sight.last.happenings):
        table.enter(*treats)
