"""What entering results adds to the players' table: the statement in hand, and any catching up."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.referee.move import Move
from companion.rules import Entry, State
from companion.rules.model.level import Level
from companion.rules.model.seats import BT
from companion.table.play import scanning
from companion.table.prompt import Choice, FixBanner
from companion.table.result.playing_on import (
    PlayedOn,
    Recalling,
    StatingMissed,
    enter_after_forgotten_turns,
    turns_up_cards,
)
from companion.table.result.statement import Statement
from companion.table.result.stating import Stating
from companion.table.table import Menu, ScannedCard, SharedTable
from companion.text import color_name, listing, tr, who


def can_play_on(state: State) -> bool:
    """Whether this game can have missed turns. One that follows only the cards has no results to catch up on."""
    return bool(state.board) and not (state.result or state.step.in_setup)


class ByResult:
    def __init__(self, table: SharedTable) -> None:
        self._table = table
        self._statement: Statement | None = None
        self._played_on: PlayedOn | None = None
        self._behind_at: Move | None = None
        """The move after which a card showed that the table is ahead of the app."""

    @property
    def played_on(self) -> PlayedOn | None:
        """It is set while the app catches up."""
        return self._played_on if can_play_on(self._table.sight.state) else None

    def _forgotten(self) -> list[str]:
        return self.played_on.forgotten(len(self._table.sight.moves)) if self.played_on else []

    def recalling(self) -> Recalling | None:
        """The mode for a player's forgotten turns, if that is due."""
        if not (self.played_on and self.played_on.recalling and (seats := self._forgotten())):
            return None
        statement = self._statement_for(seats[0], by_the_rules=False)
        return Recalling(self._table, statement, partial(self._recalled, seats[0]))

    def stating(self) -> Stating | None:
        """The mode for the actions step, unless its actions are entered one by one."""
        table, state, played_on = self._table, self._table.sight.state, self.played_on
        # The CDC's one action is its own result, and so is whatever can be done with no action left.
        if state.turn not in state.roles or not state.actions_left:
            return None
        if played_on:
            return StatingMissed(table, self._statement_for(state.turn), played_on)
        return Stating(table, self._statement_for(state.turn)) if state.level is Level.RESULTS else None

    def _statement_for(self, seat: str, *, by_the_rules: bool = True) -> Statement:
        """A statement lapses when the game's state changes."""
        state, kept = self._table.sight.state, self._statement
        if kept is None or (kept.seat, kept.by_the_rules) != (seat, by_the_rules) or kept.state != state:
            kept = self._statement = Statement(state, seat, by_the_rules=by_the_rules)
        return kept

    @property
    def statement(self) -> Statement | None:
        """The statement that is on the screen."""
        mode = self._table.unopened_mode
        return mode.statement if isinstance(mode, Stating) else None

    def take_back(self) -> bool:
        """Take back the latest tap of the statement. If it has none, forget it and return False."""
        if (statement := self.statement) is not None and statement.take_back():
            return True
        self._statement = None
        return False

    # Cards

    def scan(self, cards: list[ScannedCard], ordered: bool) -> bool:
        """Take cards that were spent, or drawn ones that end the result. Return False for any others."""
        table, mode = self._table, self._table.unopened_mode
        if not cards or not isinstance(mode, Stating) or (table.opened and not isinstance(table.opened, Menu)):
            return False
        if mode.are_spent(cards):
            table.close()
            mode.spend([shown.card for shown in cards])
        elif mode.ends_with_a_card and all(_is_in_a_deck(table.state, each, "player") for each in cards):
            mode.done(partial(scanning.scan, table, cards, ordered))
        else:
            return False
        return True

    def note_refused(self, cards: list[ScannedCard]) -> None:
        """Note whether these refused cards come off a deck in a later step than the app's."""
        state = self._table.state
        due = {"draw": "player", "infect": "infection", "bottom": "infection", "intensify": "infection"}
        decks = {"player", "infection"} - {due.get(state.awaiting)} - self._table.sight.dealt
        if any(_is_in_a_deck(state, shown, deck) for shown in cards for deck in decks):
            self._behind_at = self._table.sight.last

    def offers(self) -> list[Choice]:
        """The offer to catch up. It stays until the game moves on."""
        table = self._table
        if self._behind_at is not table.sight.last or table.opened or self.played_on or self.statement:
            return []
        if not can_play_on(table.state) or table.state.turn == BT:
            return []
        return [Choice("played-on", tr("We played on"), self.play_on)]

    # Catching up

    def play_on(self) -> None:
        table = self._table
        table.sight.check_shared()
        table.close()
        table.checking = None
        self._played_on = self.played_on or PlayedOn()
        table.notice = tr("Go through the missed turns. Take their cards from the hands and the discard piles.")

    def banner(self) -> FixBanner | None:
        if not (played_on := self.played_on):
            return None
        state = self._table.state
        text = tr(
            "Catching up: turn {n}, {player}. Leave the board as it is.", n=state.turns, player=who(state, state.turn)
        )
        if played_on.recalling:
            return FixBanner(tr("Catching up: the forgotten turns. Leave the board as it is."), [])
        return FixBanner(text, [Choice("caught-up", tr("We are here"), self._arrive, primary=True)])

    def enter(self, entries: Sequence[Entry], enter: Callable[[Sequence[Entry]], None]) -> None:
        """Make entries through `enter`, with the questions that forgotten turns call for."""
        self._statement = None
        if self._forgotten() and turns_up_cards(entries):
            enter_after_forgotten_turns(self._table, entries, enter, self._recall)
        else:
            enter(entries)

    def _recall(self) -> None:
        assert self._played_on
        self._table.close()
        self._played_on.recalling = True

    def _recalled(self, seat: str) -> None:
        assert self._played_on
        self._played_on.recalled(seat)
        if not self._forgotten():
            self._played_on.recalling = False
            if self._played_on.is_over:
                self._stop()

    def _arrive(self) -> None:
        mode = self._table.unopened_mode
        if isinstance(mode, Stating):
            mode.enter_then(self._finish)
        else:
            self._finish()

    def _finish(self) -> None:
        assert self._played_on
        self._played_on.is_over = True
        if self._forgotten():
            self._recall()
        else:
            self._stop()

    def _stop(self) -> None:
        table, state = self._table, self._table.state
        self._played_on = None
        table.close()
        table.recent.start_over(state)
        table.announcer.skip()
        supplies = listing(f"{left} {color_name(color)}" for color, left in state.supply.items())
        table.notice = tr("Caught up. The supply should hold {cubes}.", cubes=supplies)


def _is_in_a_deck(state: State, shown: ScannedCard, deck: str) -> bool:
    if shown.deck != deck:
        return False
    return state.player_deck.holds(shown.card) if deck == "player" else shown.card in state.infection_deck.cards
