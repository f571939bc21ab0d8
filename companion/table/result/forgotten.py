"""Missed turns whose results nobody remembers. What they changed is read off the board afterwards."""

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
from companion.table.teams.turns import partner_acts_next
from companion.text import Declined, title, tr, who


class StatingMissed(Stating):
    """A missed turn, which the players may have forgotten."""

    topic = "played-on"

    def __init__(self, table: Table, statement: Statement, on_forgot: Act) -> None:
        super().__init__(table, statement)
        self.on_forgot = on_forgot

    @property
    def _can_be_forgotten(self) -> bool:
        """If the app deals this turn's cards, it is the last missed one, and the board shows its result."""
        return "player" not in self.table.sight.dealt

    @property
    def _is_blank(self) -> bool:
        return self._can_be_forgotten and not self.has_begun

    @property
    def ends_with_a_card(self) -> bool:
        return self._can_be_forgotten and not partner_acts_next(self.state)

    def ending(self) -> str:
        if self._is_blank:
            return tr("{player}'s turn counts as forgotten, and this card is drawn.", player=who(self.state, self.seat))
        return super().ending()

    def done(self, then: Act = lambda: None) -> None:
        if self._is_blank:
            self._forget(then)
        else:
            super().done(then)

    def done_choice(self) -> Choice:
        return Choice("forgot", tr("We forgot"), self.done) if self._is_blank else super().done_choice()

    def other_choices(self) -> list[Choice]:
        if not self._can_be_forgotten:
            return super().other_choices()
        if self.has_begun:
            other = Choice("forgot", tr("We forgot the rest"), partial(self.enter_then, self._forget))
        else:
            other = Choice("do:end", tr("Nothing changed"), self.end)
        return [other, *super().other_choices()]

    def _forget(self, then: Act = lambda: None) -> None:
        self.end()
        self.on_forgot()
        if self.state.awaiting == "draw":
            then()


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
        return tr("Tap Done when the pawn and the hand match the table.")

    @property
    def ends_with_a_card(self) -> bool:
        return False

    def done_choice(self) -> Choice:
        return Choice("do:end", tr("Done"), partial(self.enter_and, self.on_done), primary=True)

    def other_choices(self) -> list[Choice]:
        return []

    def lab_choices(self) -> list[Choice]:
        return []

    def scan(self, shown: ScannedCard) -> bool:
        if not self.are_spent([shown]):
            raise Declined(self.question())
        return super().scan(shown)


class FreeingCubes(Recalling):
    """The app has run out of cubes where the table did not. The rest of the forgotten turns is asked for later."""

    def question(self) -> str:
        return tr("Look at the board: which cubes have left it?")

    def advice(self) -> str:
        return tr("Tap Done, and name the card again.")


def turns_up_cards(entries: Iterable[Entry]) -> bool:
    return any(isinstance(VERBS[entry.verb], ShowsCards) for entry in entries)


def enter_after_forgotten_turns(
    table: Table, entries: Sequence[Entry], enter: Callable[[Sequence[Entry]], None], on_stuck: Act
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
                table.open(Doubting(table, question, partial(go_on, cubes, real | {outbreak.city}), fewer))
        elif _is_lost(move.state) and move.state.player_deck.size:
            table.open(Doubting(table, tr("Was the game lost here?"), partial(enter, made), on_stuck))
        else:
            enter(made)

    go_on({}, frozenset())


def _is_lost(state: State) -> bool:
    return state.result not in (None, "win")


class Doubting(Menu):
    """A question about the card that was just named. Naming another would drop that one, so it must be answered."""

    def __init__(self, table: Table, question: str, yes: Act, no: Act) -> None:
        choices = [Choice("yes", tr("Yes"), yes), Choice("no", tr("No"), no)]
        super().__init__(table, question, choices, tr("Cubes may have been treated in a forgotten turn."))

    def _refusal(self) -> Declined:
        return Declined(tr("Answer this first: {question}", question=self.headline))

    def tap_city(self, city: str) -> None:
        raise self._refusal()

    def scan(self, shown: ScannedCard) -> bool:
        raise self._refusal()
