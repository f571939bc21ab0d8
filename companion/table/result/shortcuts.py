"""The buttons for the parts of a result that a tap on a city or a card does not say."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from companion.analysis.catching_up import GONE, SPENT, Result, can_be_stated
from companion.rules import Entry, State, apply
from companion.rules.challenges.team.bonus import BonusAction
from companion.rules.model.cities import CITIES
from companion.rules.model.lab import SAMPLES
from companion.rules.play.engine import legal_uses
from companion.rules.play.event import EVENTS
from companion.rules.play.hands import take_player_card
from companion.rules.play.verb import VERBS, Action, Travel
from companion.rules.roles.pilot import Pilot
from companion.table.play import playing, routes
from companion.table.prompt import Choice, Prompt, word_choice
from companion.table.result import describing
from companion.table.result.statement import Statement
from companion.table.table import Menu, Mode, Table
from companion.text import N_, say, title, tr, who

_SHORT_LABELS = {"build": N_("Build"), "give": N_("Give"), "take": N_("Take")}
_SAID_OTHERWISE = ("treat", "sample", "suppress", "cure")
_ENOUGH_ACTIONS = 9


def shortcuts(table: Table, statement: Statement) -> list[Choice]:
    """The most useful come first."""
    places = _places(statement)
    pieces = [*_cures(statement, places[0]), *_actions(table, statement, places)]
    others = other_pawns(table, statement) if _can_move_others(statement, places[0]) else ()
    return [*last_cube(statement), *pieces, *others]


def last_cube(statement: Statement) -> Iterator[Choice]:
    if not (cube := statement.cube):
        return
    (city, color), gone = cube, statement.gone(cube)
    if statement.has_moved_for_cube:
        yield Choice("cubes:0", tr("No cube"), partial(statement.set_cubes, statement.result.cubes[cube] - 1))
    # One more cube is one more tap on the city, so only all three are worth a button.
    if (there := statement.state.cubes_at(*cube)) > gone + 1:
        yield Choice("cubes:all", tr("All {n}", n=there), partial(statement.set_cubes, there), "color", color)
    for other in statement.colors_left(city):
        if other != color:
            yield Choice(f"instead:{other}", tr("Instead"), partial(statement.change_color, other), "color", other)


def samples(statement: Statement) -> list[Choice]:
    """A button for each place that could keep the cube that was named last, or else one of the pawn's city."""
    state, seat = statement.state, statement.seat
    places = list(SAMPLES) if state.lab else [seat] if state.roles[seat].keeps_samples else []
    colors = [statement.cube[1]] if statement.cube else statement.colors_left(statement.city)[:1]
    return [
        Choice(
            f"sample:{place}",
            tr("Sample") if place == seat else title(place),
            partial(statement.keep_sample, place, color),
            "color",
            color,
            repeats=True,
        )
        for color in colors
        for place in places
    ]


def _places(statement: Statement) -> list[State]:
    """The game as stated, with the pawn in each city of its way, the last first.

    The player has actions to spare, and still holds each card whose use the search has only guessed.
    """
    start, seat, way = statement.state, statement.seat, statement.way
    state = way.after.copy()
    state.steps, state.result = start.steps.copy(), None
    state.actions_left, state.marks = _ENOUGH_ACTIONS, start.marks
    for card in start.city_cards(seat):
        if card not in state.hands[seat] and statement.result.cards.get(card, GONE) == GONE:
            take_player_card(state, card)
            state.hands[seat] += (card,)
    if not statement.shows_hand:
        state = playing.without_hands(state)
    places = []
    for city in dict.fromkeys(reversed(describing.trails(start, way)[seat])):
        places.append(state.copy())
        places[-1].pawns = {**state.pawns, seat: city}
    return places


def _cures(statement: Statement, state: State) -> Iterator[Choice]:
    # The search takes the pawn to a station.
    state = state.copy()
    state.stations += (state.pawns[statement.seat],)
    entries = list(legal_uses(state, VERBS["cure"]))
    gained = [card for card, place in statement.result.cards.items() if place == statement.seat]
    for color in dict.fromkeys(entry.args[0] for entry in entries):
        needed = [card for card in gained if all(card in entry.args for entry in entries if entry.args[0] == color)]
        cure = partial(statement.add, Result(cards=dict.fromkeys(needed, SPENT), cures=frozenset({color})))
        yield Choice(f"cure:{color}", tr("Cure"), cure, "color", color, primary=True)


def _actions(table: Table, statement: Statement, places: list[State]) -> Iterator[Choice]:
    for verb in VERBS.values():
        if not isinstance(verb, Action) or isinstance(verb, Travel | BonusAction):
            continue
        if verb.name in _SAID_OTHERWISE or not can_be_stated(verb):
            continue
        for state in places[:1] if verb.name == "build" else places:
            if entries := list(legal_uses(state, verb)):
                label = tr(_SHORT_LABELS.get(verb.name, "")) or say(verb.caption)
                act = partial(_add_one_of, table, statement, state, entries)
                yield Choice(f"add:{verb.name}", label, act, primary=verb.name == "capture")
                break


def _add_one_of(table: Table, statement: Statement, state: State, entries: list[Entry]) -> None:
    def add(result: Result) -> None:
        table.close()
        statement.add(result)

    choices: dict[str, Choice] = {}
    for entry in entries:
        # Which station was moved is a question of its own.
        result = replace(Result.between(state, apply(state, entry)), closed=frozenset())
        card, place = next(iter(result.cards.items()), ("", ""))
        if entry.verb == "build" and card and statement.result.cards.get(card) == statement.seat:
            result = result.then(Result(cards={card: SPENT}))
        other = who(state, entry.option("to") or entry.option("from")) if place in state.hands and entry.options else ""
        key = f"pick:{card} {place}"
        choices[key] = Choice(key, title(card) if card else "", partial(add, result), "card", card, other)
    if len(choices) == 1:
        add(result)
    else:
        question = tr(VERBS[entries[0].verb].slots[0].ask)
        table.open(Menu(table, question, list(choices.values()), as_grid=any(each.detail for each in choices.values())))


def _can_move_others(statement: Statement, state: State) -> bool:
    by_card = any(card not in CITIES and (card not in EVENTS or _moves_pawns(card)) for card in statement.result.cards)
    return by_card or isinstance(state.roles[statement.seat], Pilot) or len(routes.movable(state)) > 1


def other_pawns(table: Table, statement: Statement) -> Iterator[Choice]:
    state = statement.state
    if others := [pawn for pawn in state.pawns if pawn != statement.seat]:
        choices = [word_choice(state, "seat", pawn, partial(_place_pawn, table, statement, pawn)) for pawn in others]
        ask = partial(table.open, Menu(table, tr("Move whose pawn?"), choices))
        yield Choice("pawn", tr("Other pawn"), choices[0].act if len(choices) == 1 else ask)


def _moves_pawns(event: str) -> bool:
    return any(slot.kind == "seat" for slot in EVENTS[event].slots)


class Placing(Mode):
    """The next tap on a city answers a question, and `result_of` turns that city into a part of the result."""

    def __init__(self, table: Table, statement: Statement, question: str, result_of: Callable[[str], Result]) -> None:
        super().__init__(table)
        self.statement, self.question, self.result_of = statement, question, result_of

    def prompt(self) -> Prompt:
        return Prompt(self.question, buttons=[self.cancel()], preview=self.statement.way.after)

    def tap_city(self, city: str) -> None:
        self.statement.add(self.result_of(city))
        self.table.close()


def place_station(table: Table, statement: Statement) -> None:
    question = tr("Where is the new station?")
    table.open(Placing(table, statement, question, lambda city: Result(stations=frozenset({city}))))


def _place_pawn(table: Table, statement: Statement, seat: str) -> None:
    question = tr("Where does {player} stand now?", player=who(statement.state, seat))
    table.open(Placing(table, statement, question, lambda city: Result({seat: city})))
