"""Turning a state into the pieces of a scene: pawns, cards and the map."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from companion.rules import Happening, State
from companion.rules.challenges.lab import bench
from companion.rules.model.cards import BONUSES
from companion.rules.model.cities import CITIES, PURPLE
from companion.rules.model.happenings import CubesPlaced, Outbreak, Sighting
from companion.rules.model.resolved_cards import EPIDEMICS
from companion.rules.model.seats import BT
from companion.rules.model.state import MAX_CUBES
from companion.rules.play.event import EVENTS
from companion.scene.board import Board, City, Path, PlacedPawn
from companion.scene.letters import letters
from companion.scene.pieces import Look, Pawn, SequenceCard, Tone
from companion.table.prompt import Choice, Prompt, short_title
from companion.table.role_looks import role_look
from companion.text import language, title


def pawn(state: State, seat: str) -> Pawn:
    if seat == BT:
        return Pawn(seat, "", icon="incognito", tone=Tone.SECRET)
    if seat not in state.roles:
        return Pawn(seat, "", icon="plus", tone=Tone.GOOD)
    look = role_look(state.roles[seat].id)
    return Pawn(seat, look.color, _letter(state, seat), emblem=look.emblem)


def _letter(state: State, seat: str) -> str:
    """The initial of the player's name, or else of the role.

    If that is taken, it is the seat's number, which is the last resort because it looks like a count of cubes.
    """
    initials = {other: letters(state.names.get(other, role.id))[0].upper() for other, role in state.roles.items()}
    own = initials.pop(seat)
    taken = [initial for other, initial in initials.items() if other in state.names or seat not in state.names]
    return own if own[0].isalpha() and own not in taken else seat[1:]


def sequence_card(state: State, card: str) -> SequenceCard:
    sequence = bench.sequence(state, card)
    return SequenceCard(title(card), tuple(sequence.vials), tuple(sequence.spots.items()))


def card_style(card: str) -> dict[str, Any]:
    style: dict[str, Any] = {"look": Look.CARD}
    if (short := short_title(card)) != title(card):
        style["short"] = short
    if card in CITIES:
        return style | {"color": CITIES[card].color}
    if card in EVENTS:
        return style | {"icon": "lightning-bolt", "tone": Tone.EVENT}
    if card in EPIDEMICS:
        return style | {"icon": "biohazard", "tone": Tone.EPIDEMIC}
    if card in BONUSES:
        return style | {"icon": "trophy", "tone": Tone.GOOD}
    return style | {"icon": "dna", "color": PURPLE}


def style_of(state: State, choice: Choice) -> dict[str, Any]:
    """How a choice looks as a button."""
    flags = {"primary": choice.primary, "chosen": choice.chosen, "dimmed": choice.dimmed, "repeats": choice.repeats}
    style: dict[str, Any] = {"detail": choice.detail, **flags}
    match choice.kind:
        case "card":
            return style | card_style(choice.value)
        case "sequence":
            return style | {"sequence": sequence_card(state, choice.value)}
        case "seat":
            return style | {"pawn": pawn(state, choice.value)}
        case "color":
            return style | {"look": Look.CUBE, "color": choice.value}
        case "gap":
            return style | {"look": Look.GAP}
    return style


@cache
def _plain_cities(_language: str) -> dict[str, City]:
    """The cities with nothing in them, in the language that is being spoken."""
    return {
        city: City(city, title(city), short_title(city), facts.color, facts.links) for city, facts in CITIES.items()
    }


def board(
    state: State,
    changes: Mapping[tuple[str, str], int] | None = None,
    happenings: Iterable[Happening] = (),
    prompt: Prompt | None = None,
) -> Board:
    """The map, marked with the changes in cubes, the outbreaks and sightings, and the prompt's cities."""
    prompt = prompt or Prompt("")
    totals, alarms, paths = dict[str, int](), set[str](), list[Path]()
    for (place, _), change in (changes or {}).items():
        totals[place] = totals.get(place, 0) + change
    for happening in happenings:
        if isinstance(happening, Outbreak | Sighting):
            alarms.add(happening.city)
        elif isinstance(happening, CubesPlaced) and happening.source:
            paths += (Path((happening.source, city)) for city, _ in happening.cubes)
    paths += (Path(tuple(trail), color=pawn(state, seat).color) for seat, trail in prompt.trails.items() if trail[1:])
    cubes: dict[str, list[tuple[str, int]]] = {}
    for color in state.diseases:
        if prompt.only_color in ("", color):
            for city, number in state.infected(color).items():
                cubes.setdefault(city, []).append((color, number))
    stations = {city: [""] for city in state.stations}
    if state.teams:
        for team, city in state.teams.stations.items():
            stations.setdefault(city, []).append(team[1:])
    marked = {*cubes, *stations, *prompt.targets, *prompt.picked, *totals, *alarms}
    cities = tuple(
        City(
            city,
            plain.name,
            plain.short,
            plain.color,
            plain.links,
            tuple(cubes.get(city, ())),
            any(number == MAX_CUBES for _, number in cubes.get(city, ())),
            tuple(stations.get(city, ())),
            city in prompt.targets,
            prompt.picked.count(city),
            totals.get(city, 0),
            city in alarms,
        )
        if city in marked
        else plain
        for city, plain in _plain_cities(language()).items()
    )
    pawns = tuple(PlacedPawn(pawn(state, seat), city, seat == state.turn) for seat, city in state.places.items())
    return Board(cities, pawns, tuple(paths))
