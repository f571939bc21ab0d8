"""Placing and removing cubes: outbreaks, eradication, and running out."""

from collections.abc import Iterable

from companion.rules.model.cities import CITIES
from companion.rules.model.happenings import CubesPlaced, CubesRemoved, Ending, EndReason, Eradicated, Kind, Outbreak
from companion.rules.model.message import Message, Phrase, Plural
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import MAX_CUBES, MAX_OUTBREAKS, Power, State, WinCheck
from companion.rules.model.terms import ColorName, Title, Titles


def shift(state: State, place: str, color: str, cubes: int) -> None:
    """Move cubes from the supply to a place, or back if negative, with no consequences."""
    if state.board:
        state.supply[color] -= cubes
    if cubes > 0 and color not in state.appeared:
        state.appeared |= {color}
    if total := state.cubes.get((place, color), 0) + cubes:
        state.cubes[place, color] = total
    else:
        state.cubes.pop((place, color), None)


def place_at_setup(state: State, city: str, color: str, cubes: int) -> None:
    """Place cubes during setup, when no role protects a city."""
    cubes = min(cubes, MAX_CUBES - state.cubes_at(city, color))
    shift(state, city, color, cubes)
    state.emit(CubesPlaced(color, ((city, cubes),)))


def need_cube(state: State, city: str, color: str, cubes: int = 1) -> None:
    there = state.cubes_at(city, color)
    if there >= cubes:
        return
    if not there:
        raise Refusal("no-cube", Message("{city} has no {color} cube.", city=Title(city), color=ColorName(color)))
    raise Refusal(
        "too-few-cubes",
        Plural(
            "{city} has only {n} {color} cube.",
            "{city} has only {n} {color} cubes.",
            there,
            city=Title(city),
            color=ColorName(color),
        ),
    )


def remove(state: State, city: str, color: str, cubes: int, reason: Phrase | None = None) -> None:
    cubes = min(cubes, state.cubes_at(city, color))
    shift(state, city, color, -cubes)
    state.emit(CubesRemoved(city, color, cubes, reason))
    check_eradication(state, color)
    state.push(WinCheck())


def check_eradication(state: State, color: str) -> None:
    if state.diseases[color] == "cured" and not state.infected(color):
        eradicate(state, color)


def eradicate(state: State, color: str) -> None:
    state.diseases[color] = "eradicated"
    state.emit(Eradicated(color))
    for power in state.powers_with[Power.on_eradication]:
        power.on_eradication(state, color)


def infect(state: State, cities: Iterable[str], color: str, cubes: int) -> None:
    """Put cubes on cities and follow the outbreaks, as one infection: no city breaks out twice."""
    if state.diseases[color] == "eradicated":
        state.note(
            Kind.BLOCKED,
            Message("No cube on {cities}: {color} is eradicated.", cities=Titles(cities), color=ColorName(color)),
            color,
        )
        return
    if breaking_out := _place(state, cities, color, cubes):
        _follow_outbreaks(state, breaking_out, color)


def infect_city(state: State, city: str, color: str, cubes: int) -> None:
    """Do `infect` for one city, with a short way for the usual case in which the cubes simply go on."""
    has_room = state.cubes.get((city, color), 0) + cubes <= MAX_CUBES and 0 < cubes <= state.supply[color]
    if has_room and state.diseases[color] != "eradicated" and not _shield(state, city, color):
        shift(state, city, color, cubes)
        state.emit(CubesPlaced(color, ((city, cubes),)))
    else:
        infect(state, [city], color, cubes)


def _follow_outbreaks(state: State, breaking_out: list[str], color: str) -> None:
    for number, city in enumerate(breaking_out):
        _advance_outbreaks(state, city, color, chain=number > 0)
        for power in state.powers_with[Power.on_outbreak]:
            power.on_outbreak(state, city, color)
        spread = 1
        if number == 0:
            for power in state.powers_with[Power.first_outbreak_cubes]:
                spread = power.first_outbreak_cubes(state, color, spread)
        neighbors = [neighbor for neighbor in CITIES[city].links if neighbor not in breaking_out]
        overflowing = _place(state, neighbors, color, spread, source=city)
        bans = state.powers_with[Power.stops_chains] if overflowing else ()
        if bans and (ban := next((power for power in bans if power.stops_chains()), None)):
            state.note(
                Kind.BLOCKED,
                Message("No chain reaction in {cities}: {event}.", cities=Titles(overflowing), event=Title(ban.id)),
                color,
            )
        else:
            breaking_out += overflowing


def add_where(state: State, color: str, having: int) -> None:
    """Add a cube to each city that has exactly `having` cubes of this color."""
    if cities := sorted(city for city, cubes in state.infected(color).items() if cubes == having):
        infect(state, cities, color, 1)
    else:
        state.note(Kind.BLOCKED, Message("No city has exactly {n} {color}.", n=having, color=ColorName(color)), color)


def _advance_outbreaks(state: State, city: str, color: str, chain: bool) -> None:
    steps = 1
    for power in state.powers_with[Power.outbreak_count]:
        steps = power.outbreak_count(state, color, steps)
    state.outbreaks = min(state.outbreaks + steps, MAX_OUTBREAKS)
    state.emit(Outbreak(city, color, state.outbreaks, chain))
    if state.outbreaks == MAX_OUTBREAKS:
        state.end("loss", Ending(EndReason.OUTBREAKS, city))


def _shield(state: State, city: str, color: str) -> Power | None:
    for power in state.powers_with[Power.shields]:
        if power.shields(state, city, color):
            return power
    return None


def _place(state: State, cities: Iterable[str], color: str, cubes: int, source: str = "") -> list[str]:
    """Fill each city as far as it goes, and return those that had no room for all their cubes."""
    placed: dict[str, int] = {}
    shielded: dict[Power, list[str]] = {}
    overflowing = []
    short = ""
    for city in cities:
        if shield := _shield(state, city, color):
            shielded.setdefault(shield, []).append(city)
            continue
        given = wanted = min(cubes, MAX_CUBES - state.cubes.get((city, color), 0))
        if wanted > state.supply[color]:
            given, short = state.supply[color], short or city
        if given:
            shift(state, city, color, given)
            placed[city] = given
        if wanted < cubes:
            overflowing.append(city)
    if placed:
        state.emit(CubesPlaced(color, tuple(placed.items()), source))
    for shield, spared in shielded.items():
        state.note(
            Kind.BLOCKED,
            Message("No cube on {cities}: the {role} blocks it.", cities=Titles(spared), role=Title(shield.id)),
            color,
        )
    if short:
        state.end("loss", Ending(EndReason.NO_CUBES, short, (color,)))
    return overflowing


def need_supply(state: State, color: str, cubes: int) -> None:
    if state.board and cubes > state.supply[color]:
        raise Refusal(
            "supply-too-small",
            Plural(
                "The supply has only {n} {color} cube.",
                "The supply has only {n} {color} cubes.",
                state.supply[color],
                color=ColorName(color),
            ),
        )
