"""One player's own table. It takes what is that player's to enter, and otherwise shows their hand."""

from functools import partial

from companion.rules import Entry, may
from companion.rules.model.seats import CDC
from companion.rules.play.event import EVENTS
from companion.rules.play.verb import VERBS, Verb
from companion.table.cards import hands
from companion.table.play import handover, playing
from companion.table.play.acting import Deciding, Discarding
from companion.table.play.dealt import awaited_openings
from companion.table.play.drawing import DrawingCards
from companion.table.play.reordering import is_reordering
from companion.table.prompt import Choice, Prompt
from companion.table.public import PublicTable
from companion.table.table import Mode, ScannedCard
from companion.text import Declined, next_step, tr, who


class SeatTable(PublicTable):
    @property
    def seat(self) -> str:
        return self.sight.viewer.id

    @property
    def leaves_it_to_the_table(self) -> bool:
        """The table catches up on missed turns. Only a phone can say what was played from its hidden hand."""
        return self.playing_on.is_on and (bool(self.playing_on.recalling) or not self.state.own_hands)

    @property
    def unopened_mode(self) -> Mode:
        state, mode = self.state, super().unopened_mode
        if self.leaves_it_to_the_table:
            return Waiting(self)
        if self.draft or state.result or is_reordering(self):
            return mode
        if state.step.in_setup:
            return self._in_setup(mode)
        if isinstance(mode, Discarding):
            seats = [mode.seat]
        else:
            seats = [seat for seat in VERBS[state.awaiting].seats(state) if seat] if state.awaiting in VERBS else []
        return mode if any(map(self.sight.viewer.plays, seats or [state.turn])) else Waiting(self)

    def _in_setup(self, mode: Mode) -> Mode:
        """The table runs the setup. A phone names only its own cards, and its team's station."""
        state, viewer, own_deal = self.state, self.sight.viewer, Entry("deal", (self.seat,))
        if own_deal in awaited_openings(state) and "player" not in self.sight.dealt:
            return DrawingCards(self, own_deal)
        if isinstance(mode, Deciding) and state.awaiting == "station" and may(viewer, mode.entries()[0]):
            return mode
        return Waiting(self)

    @property
    def can_undo(self) -> bool:
        return bool(self.opened or self.draft) or self.sight.last.author == self.seat or self.by_result.has_statement

    @property
    def can_redo(self) -> bool:
        return self.sight.author_of_redo == self.seat

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        # The table goes through the history, and catches up on missed turns.
        if prompt.banner:
            prompt.banner.buttons = []
        offers = {offer.key for offer in self.playing_on.offers()}
        prompt.shortcuts = [each for each in prompt.shortcuts if each.key not in offers]
        return prompt


class Waiting(Mode):
    """It is someone else's move, but an event can still be played."""

    table: SeatTable
    tray = "waiting"

    def hand(self) -> list[Choice]:
        table = self.table
        if not table.knows_hands or table.seat not in self.state.hands:
            return []
        cards = playing.hand_choices(table, table.seat)
        if not self.state.board:
            return [card._replace(act=partial(hands.open_with, table, table.seat, card.value)) for card in cards]
        return [card if card.value in EVENTS else card._replace(act=None) for card in cards]

    def prompt(self) -> Prompt:
        state, table = self.state, self.table
        prompt = Prompt(next_step(state), cards=self.hand())
        if table.leaves_it_to_the_table:
            return Prompt(tr("The table is catching up"))
        if table.sight.last.author == table.seat:
            prompt.extras = handover.reopening(table)
        if state.step.in_setup:
            prompt.headline = tr("The table is setting up")
        elif state.awaiting not in ("action", "discard") and state.turn != CDC:
            prompt.headline = tr("{player}'s turn", player=who(state, state.turn))
        return prompt

    def tap_city(self, city: str) -> None:
        raise Declined(tr("It is not your move. Hold a city to read about it."))

    def scan(self, shown: ScannedCard) -> bool:
        if shown.deck == "player" and shown.card in EVENTS and self.state.holder(shown.card) == self.table.seat:
            return False
        raise Declined(tr("It is not your move."))

    def takes_over(self, verb: Verb) -> bool:
        if self.table.leaves_it_to_the_table:
            raise Declined(tr("It is not your move."))
        return False
