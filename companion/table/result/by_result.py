"""What entering results adds to the players' table: the statement in hand, and the mode that takes it."""

from functools import partial

from companion.rules.model.level import Level
from companion.table.play import scanning
from companion.table.result.forgotten import FreeingCubes, Recalling, StatingMissed
from companion.table.result.playing_on import PlayingOn, is_in_a_deck
from companion.table.result.statement import Statement
from companion.table.result.stating import Stating
from companion.table.table import Menu, ScannedCard, SharedTable


class ByResult:
    def __init__(self, table: SharedTable, playing_on: PlayingOn) -> None:
        self._table, self._playing_on = table, playing_on
        self._statement: Statement | None = None

    def recalling(self) -> Recalling | None:
        """The mode for a player's forgotten turns, if that is due."""
        if not (seat := self._playing_on.recalling):
            return None
        statement = self._statement_for(seat, by_the_rules=False)
        if self._playing_on.is_stuck:
            return FreeingCubes(self._table, statement, self._playing_on.resume)
        return Recalling(self._table, statement, partial(self._playing_on.recalled, seat))

    def stating(self) -> Stating | None:
        """The mode for the actions step, unless its actions are entered one by one."""
        table, state, playing_on = self._table, self._table.sight.state, self._playing_on
        # The CDC's one action is its own result, and so is whatever can be done with no action left.
        if state.turn not in state.roles or not state.actions_left:
            return None
        if playing_on.is_on:
            # After a forgotten turn, the app does not know where this one began.
            statement = self._statement_for(state.turn, by_the_rules=state.turn not in playing_on.forgotten)
            return StatingMissed(table, statement, partial(playing_on.forgot, state.turn))
        return Stating(table, self._statement_for(state.turn)) if state.level is Level.RESULTS else None

    def _statement_for(self, seat: str, *, by_the_rules: bool = True) -> Statement:
        """A statement lapses when the game's state changes."""
        state, kept = self._table.sight.state, self._statement
        if kept is None or (kept.seat, kept.by_the_rules) != (seat, by_the_rules) or kept.state != state:
            kept = self._statement = Statement(state, seat, by_the_rules=by_the_rules)
        return kept

    @property
    def has_statement(self) -> bool:
        if self._statement is None:
            return False
        mode = self._table.unopened_mode
        return isinstance(mode, Stating) and bool(mode.statement)

    @property
    def statement(self) -> Statement | None:
        return self._statement if self.has_statement else None

    def keep(self, earlier: Statement | None) -> None:
        if earlier:
            self._statement = earlier.carried_to(self._table.sight.state)

    def forget(self) -> None:
        self._statement = None

    def take_back(self) -> bool:
        """Take back the latest tap of the statement. If it has none, forget it and return False."""
        mode = self._table.unopened_mode
        if isinstance(mode, Stating) and mode.statement.take_back():
            return True
        self.forget()
        return False

    def scan(self, cards: list[ScannedCard], ordered: bool) -> bool:
        """Take cards that were spent, or drawn ones that end the result. Return False for any others."""
        table, mode, opened = self._table, self._table.unopened_mode, self._table.opened
        if not cards or not isinstance(mode, Stating):
            return False
        is_free = not opened or isinstance(opened, Menu)
        are_drawn = mode.ends_with_a_card and all(is_in_a_deck(table.state, each, "player") for each in cards)
        if is_free and mode.are_spent(cards):
            table.close()
            mode.spend([shown.card for shown in cards])
        elif are_drawn and (is_free or (opened and opened.closes_for_cards)):
            mode.done(partial(scanning.scan, table, cards, ordered))
        else:
            return False
        return True
