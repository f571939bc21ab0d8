"""Where the Bio-Terrorist could be, from public facts alone. Start with `ANYWHERE`, and `narrow` it after each move."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from companion.rules.actions.move import Move
from companion.rules.board import cubes
from companion.rules.challenges.bio_terrorist.corrections import SetTerroristTurn
from companion.rules.challenges.bio_terrorist.turn import ACTIONS
from companion.rules.corrections.board import SetActions
from companion.rules.model.cities import CITIES, PURPLE
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import CubesPlaced, Happening, Outbreak, Sighting
from companion.rules.model.seats import BT
from companion.rules.model.state import HAND_LIMIT, GameOver, State
from companion.rules.play.verb import VERBS


class Position(NamedTuple):
    """A city that the Bio-Terrorist may be in, with the actions that he would have left."""

    city: str
    actions: int = 0
    free_drive: bool = False


class Trail(NamedTuple):
    """All his possible positions. Cities alone would not do, because in his turn he may already have used actions."""

    positions: frozenset[Position]

    @property
    def cities(self) -> frozenset[str]:
        return _cities(self.positions)


def _cities(positions: Iterable[Position]) -> frozenset[str]:
    return frozenset(position.city for position in positions)


ANYWHERE = Trail(frozenset(map(Position, CITIES)))


def narrow(
    trail: Trail, before: State, after: State, happenings: Sequence[Happening], entries: Sequence[Entry]
) -> Trail:
    """Return his possible positions after one public move. His own moves have no public entries."""
    if not before.terrorist or not before.board or not after.board:
        return ANYWHERE
    if before.turn == BT and not entries:
        positions = _TerroristTurn(before, after).follow(trail.positions, happenings)
    else:
        positions = _after_players_move(trail.positions, before, after, happenings, entries)
    reset = any(isinstance(VERBS[entry.verb], SetTerroristTurn | SetActions) for entry in entries)
    new_turn = before.turn != BT or reset
    # Only a secret correction of his leaves no position.
    return (
        _fit_to_board(positions, after, new_turn) or _fit_to_board(ANYWHERE.positions, after, new_turn=True) or ANYWHERE
    )


def _fit_to_board(positions: Iterable[Position], state: State, new_turn: bool) -> Trail | None:
    """Add the drives that he may since have made unseen, and keep what agrees with the board."""
    at_large = state.terrorist_status in ("hidden", "spotted") and not state.result
    if state.bt.on_board:
        positions = {position for position in positions if position.city == state.bt.on_board}
    elif at_large:
        positions = {position for position in positions if position.city not in state.pawns.values()}
    if state.turn != BT or state.result:
        positions = {Position(city) for city in _cities(positions)}
    elif new_turn:
        positions = {Position(city, ACTIONS, True) for city in _cities(positions)}
    if at_large and not state.bt.on_board:
        pawns = frozenset(state.pawns.values())
        positions = {further for position in positions for further in _reached_unseen(position, pawns)}
    return Trail(frozenset(positions)) if positions else None


def _after_players_move(
    positions: Iterable[Position],
    before: State,
    after: State,
    happenings: Sequence[Happening],
    entries: Sequence[Entry],
) -> set[Position]:
    if seen := [happening.city for happening in happenings if isinstance(happening, Sighting)]:
        return {position for position in positions if position.city == seen[-1]} or {Position(seen[-1], ACTIONS, True)}
    if before.bt.captured and not after.bt.captured and not entries:
        return set()
    if before.terrorist_status == after.terrorist_status == "hidden" and not after.result:
        entered = {entry.args[0] for entry in entries if isinstance(VERBS[entry.verb], Move)}
        return {position for position in positions if position.city not in entered}
    return set(positions)


def _drives(position: Position) -> list[Position]:
    if not position.free_drive and not position.actions:
        return []
    actions = position.actions if position.free_drive else position.actions - 1
    return [Position(city, actions) for city in CITIES[position.city].links]


@lru_cache(maxsize=1024)
def _reached_unseen(position: Position, pawns: frozenset[str]) -> frozenset[Position]:
    """Return the positions that he can drive to without entering one of the pawns' cities."""
    unseen = (_reached_unseen(onward, pawns) for onward in _drives(position) if onward.city not in pawns)
    return frozenset({position}).union(*unseen)


class _Reading(NamedTuple):
    """One possible explanation of what the Bio-Terrorist has done so far."""

    position: Position
    captured: bool
    discards: int = 0
    """How many of the cards that he discarded it accounts for."""
    sabotaged: bool = False
    landing: bool = False
    """He has flown in on a pawn, so the next thing to show is that he is spotted."""

    def after_action(self, city: str, cards: int) -> "_Reading":
        position = Position(city, self.position.actions - 1, self.position.free_drive)
        return _Reading(position, False, self.discards + cards, self.sabotaged)


class _TerroristTurn:
    """This tries every explanation of what the table saw, and keeps those that his actions and discards allow."""

    def __init__(self, before: State, after: State) -> None:
        self._before, self._after, self._pawns = before, after, frozenset(before.pawns.values())
        self._lost_stations = set(before.stations) - set(after.stations)
        # A draw from an empty deck shuffles away the record of what he discarded.
        self._restocked = after.infection_deck.shuffles != before.infection_deck.shuffles
        self._discards = after.infection_discard[len(before.infection_discard) :]
        gained = len(after.bt.held) - len(before.bt.held)
        self._draws = max(1, gained) if self._restocked else max(0, gained + len(self._discards))

    def follow(self, positions: Iterable[Position], happenings: Sequence[Happening]) -> set[Position]:
        drawn = (position._replace(actions=position.actions - self._draws) for position in positions)
        readings = self._with_unseen_drives(_Reading(position, self._before.bt.captured) for position in drawn)
        for kind, city in self._clues(happenings):
            read = self._sighted if kind == "sighting" else self._infecting
            readings = self._with_unseen_drives(following for reading in readings for following in read(reading, city))
        return {reading.position for reading in readings if self._explains_everything(reading)}

    def _clues(self, happenings: Sequence[Happening]) -> Iterator[tuple[str, str]]:
        """Yield the sightings, and the cities that he infected himself rather than through an outbreak."""
        board, spreading = self._before.copy(), 0
        for happening in happenings:
            if spreading:
                spreading -= 1
            elif isinstance(happening, Sighting):
                yield "sighting", happening.city
            elif isinstance(happening, CubesPlaced | Outbreak) and happening.color == PURPLE:
                city = happening.city if isinstance(happening, Outbreak) else happening.source or happening.cubes[0][0]
                yield "infection", city
                board = board.copy()
                with suppress(GameOver):
                    cubes.infect(board, [city], PURPLE, 1)
                spreading = len(board.happenings) - 1

    def _with_unseen_drives(self, readings: Iterable[_Reading]) -> set[_Reading]:
        reached: defaultdict[tuple[bool, int, bool, bool], set[Position]] = defaultdict(set)
        must_discard = len(self._before.bt.held) + self._draws > HAND_LIMIT
        for position, captured, discards, sabotaged, landing in set(readings):
            if position.actions < 0:
                continue
            positions = {position} if captured or landing else _reached_unseen(position, self._pawns)
            more_discards = range(discards, min(discards + ACTIONS, len(self._discards)) + 1) if must_discard else ()
            for number in (discards, *more_discards):
                reached[captured, number, sabotaged, landing] |= positions
        return {_Reading(position, *rest) for rest, positions in reached.items() for position in positions}

    def _discarded(self, reading: _Reading, card: str) -> bool:
        return self._restocked or self._discards[reading.discards : reading.discards + 1] == (card,)

    def _sighted(self, reading: _Reading, city: str) -> Iterator[_Reading]:
        here = reading.position.city
        if reading.landing:
            if here == city:
                yield reading._replace(landing=False)
            return
        if city in self._pawns and not reading.captured:
            arrivals = (position for position in _drives(reading.position) if position.city == city)
            yield from (reading._replace(position=position) for position in arrivals)
        if here == city and city in self._lost_stations and not reading.sabotaged:
            yield reading.after_action(city, cards=1)._replace(sabotaged=True)
        if self._discarded(reading, city):
            charter = here == city and not reading.captured
            for there in CITIES.keys() - {city} if charter else [city]:
                yield reading.after_action(there, cards=1)._replace(landing=there in self._pawns)

    def _infecting(self, reading: _Reading, city: str) -> Iterator[_Reading]:
        here = reading.position.city
        if not reading.captured and here not in self._pawns:
            if here == city:
                yield reading.after_action(here, cards=0)
            if self._discarded(reading, city):
                yield reading.after_action(here, cards=1)

    def _explains_everything(self, reading: _Reading) -> bool:
        # The infection that finds no cube ends the game with no clue to account for its card.
        unchecked = self._restocked or bool(self._after.result)
        accounted = unchecked or reading.discards == len(self._discards)
        same_custody = reading.captured == self._after.bt.captured
        same_stations = reading.sabotaged == bool(self._lost_stations)
        return accounted and same_custody and same_stations and not reading.landing
