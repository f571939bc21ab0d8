"""Turning a state into the pieces of a scene: pawns, cards and the map."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from companion.rules import Happening, State
from companion.rules.challenges.lab import bench
from companion.rules.model.cards import BONUSES, MUTATION
from companion.rules.model.cities import CITIES, PURPLE
from companion.rules.model.happenings import CubesPlaced, Outbreak, PawnMoved, Sighting
from companion.rules.model.resolved_cards import EPIDEMICS
from companion.rules.model.seats import BT, team_of
from companion.rules.model.state import MAX_CUBES
from companion.rules.play.event import EVENTS
from companion.scene.board import Board, City, Path, PlacedPawn
from companion.scene.letters import letters
from companion.scene.pieces import Look, Pawn, SequenceCard, Tone
from companion.table.per_state import per_state
from companion.table.prompt import Choice, Prompt, short_title
from companion.table.role_looks import role_look
from companion.text import language, title


def pawn(state: State, seat: str) -> Pawn:
    if seat == BT:
        return Pawn(seat, "", icon="incognito", tone=Tone.SECRET)
    if seat not in state.roles:
        return Pawn(seat, "", icon="plus", tone=Tone.GOOD)
    look, team = role_look(state.roles[seat].id), int(team_of(seat)[1:]) if state.teams else 0
    return Pawn(seat, look.color, _letter(state, seat), emblem=look.emblem, team=team)


def _letter(state: State, seat: str) -> str:
    """The initial of the player's name. Without a name, or if the initial is taken, it is the player's number."""
    initials = {other: letters(name)[0].upper() for other, name in state.names.items() if other in state.roles}
    own = initials.pop(seat, "")
    return own if own[:1].isalpha() and own not in initials.values() else seat[1:]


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


def style_of(state: State, choice: Choice, deck: str = "") -> dict[str, Any]:
    """How a choice looks as a button. A card that both decks have is of `deck`, unless the choice says otherwise."""
    flags = {"primary": choice.primary, "chosen": choice.chosen, "dimmed": choice.dimmed, "repeats": choice.repeats}
    style: dict[str, Any] = {"detail": choice.detail, "short": choice.short, **flags}
    style |= {"cubes": choice.cubes, "use_icon": choice.use_icon}
    match choice.kind:
        case "card":
            in_both = choice.value in CITIES or (choice.value == MUTATION and not choice.key.startswith("kind:"))
            return style | card_style(choice.value) | {"infection": in_both and (choice.deck or deck) == "infection"}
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


@per_state
def _cities(
    state: State,
    changes: tuple[tuple[tuple[str, str], int], ...],
    alarms: frozenset[str],
    targets: frozenset[str],
    picked: tuple[str, ...],
    only_color: str,
) -> tuple[City, ...]:
    changed: dict[str, list[tuple[str, int]]] = {}
    for (place, color), change in changes:
        changed.setdefault(place, []).append((color, change))
    cubes: dict[str, list[tuple[str, int]]] = {}
    for color in state.diseases:
        if only_color in ("", color):
            for city, number in state.infected(color).items():
                cubes.setdefault(city, []).append((color, number))
    stations = {city: [0] for city in state.stations}
    if state.teams:
        for team, city in state.teams.stations.items():
            stations.setdefault(city, []).append(int(team[1:]))
    marked = {*cubes, *stations, *targets, *picked, *changed, *alarms}
    return tuple(
        City(
            city,
            plain.name,
            plain.short,
            plain.color,
            plain.links,
            tuple(cubes.get(city, ())),
            any(number == MAX_CUBES for _, number in cubes.get(city, ())),
            tuple(stations.get(city, ())),
            city in targets,
            picked.count(city),
            tuple(changed.get(city, ())),
            city in alarms,
        )
        if city in marked
        else plain
        for city, plain in _plain_cities(language()).items()
    )


def board(
    state: State,
    changes: Mapping[tuple[str, str], int] | None = None,
    happenings: Iterable[Happening] = (),
    prompt: Prompt | None = None,
) -> Board:
    """The map, marked with the changes in cubes, the outbreaks and sightings, and the prompt's cities."""
    prompt = prompt or Prompt("")
    alarms, paths = set[str](), list[Path]()
    stops: dict[str, list[str]] = {}
    for happening in happenings:
        if isinstance(happening, PawnMoved):
            stops.setdefault(happening.pawn, []).append(happening.city)
        elif isinstance(happening, Outbreak | Sighting):
            alarms.add(happening.city)
        elif isinstance(happening, CubesPlaced) and happening.source:
            paths += (Path((happening.source, city)) for city, _ in happening.cubes)
    paths += (Path(tuple(trail), color=pawn(state, seat).color) for seat, trail in prompt.trails.items() if trail[1:])
    in_order = tuple(sorted((changes or {}).items()))
    cities = _cities(state, in_order, frozenset(alarms), prompt.targets, tuple(prompt.picked), prompt.only_color)
    pawns = tuple(
        PlacedPawn(pawn(state, seat), city, seat == state.turn, tuple(stops.get(seat, ())[:-1]))
        for seat, city in state.places.items()
    )
    return Board(cities, pawns, tuple(paths))
