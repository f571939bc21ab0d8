"""Changing how much of a game the app follows."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.rules.board import cubes
from companion.rules.board.listener import Board
from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.level import Level
from companion.rules.model.message import N_, Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.seats import team_of
from companion.rules.model.slot import Slot
from companion.rules.model.state import Pieces, State
from companion.rules.play.turn import give_turn
from companion.rules.play.verb import Moment, Verb

_FROM_NOW_ON = {
    Level.CARDS: N_("From here on, the app follows only the cards."),
    Level.RESULTS: N_("From here on, the app follows each turn by its result."),
    Level.ACTIONS: N_("From here on, the app follows every action."),
}


def can_rise(state: State) -> bool:
    """Return whether a game without a board is at the start of a turn, where it can get one."""
    is_partners_draw = bool(state.teams and state.turn) and state.seats.index(state.turn) % 2 == 1
    return state.awaiting == "draw" and not is_partners_draw


def _drop_board(state: State) -> None:
    in_lab = {key: n for key, n in state.cubes.items() if key[0] not in CITIES and key[0] not in state.roles}
    others = {key: n for key, n in state.cubes.items() if key not in in_lab}
    state.last_pieces = Pieces(state.pawns, state.stations, others, state.outbreaks)
    state.board, state.pawns, state.stations, state.cubes, state.supply = None, {}, (), in_lab, {}
    state.outbreaks = 0
    if state.player_deck.epidemics or not state.step.in_setup:
        state.player_deck = replace(state.player_deck, counted=state.player_deck.size)
    if state.terrorist:
        state.terrorist = state.bt._replace(on_board=None)


def _set_out_board(state: State, pawns: tuple[str, ...]) -> None:
    """Start from the last map that the app knew, for the players to correct."""
    state.board = Board()
    state.board.on_new_game(state)
    for color in state.supply:
        state.supply[color] -= state.boxed_cubes.get(color, 0)
    cubes_out, state.cubes = state.cubes, {}
    if last := state.last_pieces:
        state.pawns, state.stations, state.outbreaks = last.pawns, last.stations, last.outbreaks
        for (place, color), number in last.cubes.items():
            fits = state.diseases[color] != "eradicated" if place in CITIES else state.roles[place].keeps_samples
            if fits:
                cubes_out[place, color] = number
    for (place, color), number in cubes_out.items():
        cubes.shift(state, place, color, min(number, state.supply[color]))
    if pawns:
        state.pawns = dict(zip(state.roles, pawns, strict=True))
    if state.teams:
        for seat, city in state.pawns.items():
            state.teams.stations.setdefault(team_of(seat), city)
    state.last_pieces, state.appeared = None, frozenset(state.diseases)
    give_turn(state, state.turn)


class Track(Verb):
    """A game that gets its board back may name the city of each pawn."""

    name = "track"
    slots = (Slot("level"), Slot("city", many=True, optional=True))

    def may_come(self, moment: Moment) -> bool:
        return False

    def seats(self, state: State) -> Iterable[str]:
        return ()

    def check_moment(self, state: State, entry: Entry) -> None:
        pass

    def check(self, state: State, entry: Entry) -> None:
        level, *pawns = entry.args
        if level == state.level:
            raise Refusal("same-level", Message("The game is already followed in that way."))
        rises = not state.board
        if rises and not can_rise(state):
            raise Refusal("rise-between-turns", Message("The board can come back at the start of a player's turn."))
        # A pawn in a guessed place could spot the Bio-Terrorist.
        needs_pawns = rises and (pawns or state.terrorist)
        if len(pawns) != (len(state.roles) if needs_pawns else 0):
            raise Refusal(
                "rise-names-pawns",
                Message("When the board comes back, name a city for each pawn. At other times, name none."),
            )

    def perform(self, state: State, entry: Entry) -> None:
        state.level = Level(entry.args[0])
        if state.level is Level.CARDS:
            _drop_board(state)
        elif not state.board:
            _set_out_board(state, entry.args[1:])
        state.note(Kind.CORRECTION, Message(_FROM_NOW_ON[state.level]))
