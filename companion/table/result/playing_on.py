"""Catching up on turns that were played without the app. Their cubes are on the board already."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from companion.analysis.catching_up import Way, overruled
from companion.referee.move import Move
from companion.rules import Entry, State
from companion.rules.model.happenings import Outbreak
from companion.rules.play.verb import VERBS, ShowsCards
from companion.table.prompt import Choice
from companion.table.result.statement import Statement
from companion.table.result.stating import Act, Stating
from companion.table.table import Menu, ScannedCard, Table
from companion.text import Declined, title, tr, who


class PlayedOn:
    """What is known while the app catches up."""

    def __init__(self) -> None:
        self._forgotten: list[tuple[str, int]] = []
        """Each turn whose result nobody remembers, as its seat and the number of moves before it."""
        self.recalling = False
        """The players are saying how the board stands now, for the forgotten turns."""
        self.is_over = False
        """The app has caught up once that is said."""

    def forget(self, seat: str, moves: int) -> None:
        self._forgotten.append((seat, moves))

    def forgotten(self, moves: int) -> list[str]:
        """The seats with a forgotten turn that has not been undone."""
        self._forgotten = [(seat, before) for seat, before in self._forgotten if before < moves]
        return list(dict.fromkeys(seat for seat, _ in self._forgotten))

    def recalled(self, seat: str) -> None:
        self._forgotten = [turn for turn in self._forgotten if turn[0] != seat]


class StatingMissed(Stating):
    """A missed turn, which the players may have forgotten."""

    topic = "played-on"

    def __init__(self, table: Table, statement: Statement, played_on: PlayedOn) -> None:
        super().__init__(table, statement)
        self.played_on = played_on

    def done_choice(self) -> Choice:
        if self.has_begun:
            return super().done_choice()
        return Choice("forget", tr("We forgot"), self._forget)

    def other_choices(self) -> list[Choice]:
        nothing = [] if self.has_begun else [Choice("do:end", tr("Nothing changed"), partial(self._end, lambda: None))]
        return [*nothing, *super().other_choices()]

    def _forget(self) -> None:
        moves = len(self.table.sight.moves)
        self._end(lambda: None)
        self.played_on.forget(self.seat, moves)


class Recalling(Stating):
    """One player says how the board differs now because of their forgotten turns. It is entered as corrections."""

    topic = "played-on"
    tray = "recalling"

    def __init__(self, table: Table, statement: Statement, on_done: Act) -> None:
        super().__init__(table, statement)
        self.on_done = on_done

    def question(self) -> str:
        return tr("Look at the board: what has {player} changed?", player=who(self.state, self.seat))

    def advice(self) -> str:
        return tr("Tap Done when the map matches the board.")

    @property
    def ends_with_a_card(self) -> bool:
        return False

    def done_choice(self) -> Choice:
        return Choice("do:end", tr("Done"), partial(self.enter_then, self.on_done), primary=True)

    def other_choices(self) -> list[Choice]:
        return []

    def lab_choices(self) -> list[Choice]:
        return []

    def scan(self, shown: ScannedCard) -> bool:
        if not self.are_spent([shown]):
            raise Declined(self.question())
        return super().scan(shown)


def turns_up_cards(entries: Iterable[Entry]) -> bool:
    return any(isinstance(VERBS[entry.verb], ShowsCards) for entry in entries)


def enter_after_forgotten_turns(
    table: Table, entries: Sequence[Entry], enter: Callable[[Sequence[Entry]], None], recall: Act
) -> None:
    """Enter a card, but first ask about each outbreak and about a loss: a forgotten Treat may have prevented it."""
    state, plain = table.sight.state, [entry for entry in entries if entry.verb != "overrule"]

    def go_on(cubes: dict[tuple[str, str], int], real: frozenset[str]) -> None:
        sets = [Entry("set cubes", (*cube, str(number))) for cube, number in cubes.items()]
        made = overruled(Way((), state), [*sets, *plain]).entries
        move = Move.play(state, made)
        outbreaks = (each for each in move.happenings if isinstance(each, Outbreak) and each.city not in real)
        outbreak = next(outbreaks, None)
        if outbreak and cubes.get(cube := (outbreak.city, outbreak.color), state.cubes_at(*cube)):
            fewer = partial(go_on, {**cubes, cube: cubes.get(cube, state.cubes_at(*cube)) - 1}, real)
            if cube in cubes:
                fewer()
            else:
                question = tr("Did {city} break out?", city=title(outbreak.city))
                _ask(table, question, partial(go_on, cubes, real | {outbreak.city}), fewer)
        elif _is_lost(move.state) and move.state.player_deck.size:
            _ask(table, tr("Was the game lost here?"), partial(enter, made), recall)
        else:
            enter(made)

    go_on({}, frozenset())


def _is_lost(state: State) -> bool:
    return state.result not in (None, "win")


def _ask(table: Table, question: str, yes: Act, no: Act) -> None:
    choices = [Choice("yes", tr("Yes"), yes), Choice("no", tr("No"), no)]
    table.open(Menu(table, question, choices, tr("Cubes may have been treated in a forgotten turn.")))
