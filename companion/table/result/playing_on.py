"""Catching up on turns that were played without the app. Their cubes are on the board already."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.record.progress import Milestone
from companion.referee.move import Move
from companion.rules import Entry, State
from companion.rules.model.seats import BT
from companion.rules.play.engine import showing
from companion.rules.play.hands import HandLimit
from companion.table.play import checking
from companion.table.play.dealt import awaited_openings
from companion.table.prompt import Choice, FixBanner, Prompt
from companion.table.result.forgotten import enter_after_forgotten_turns, turns_up_cards
from companion.table.result.stating import Stating
from companion.table.table import ScannedCard, SharedTable
from companion.text import N_, Declined, color_name, listing, tr, who

_DECK_OF_STEP = {"draw": "player", "infect": "infection", "bottom": "infection", "intensify": "infection"}
_IN_THE_PAST = {
    "draw": N_("Which cards did {player} draw?"),
    "discard": N_("Which card did {player} discard?"),
    "bottom": N_("Which was the epidemic's bottom card?"),
    "intensify": N_("Then the discards were shuffled"),
    "infect": N_("Which infection card came next?"),
}


def can_play_on(state: State) -> bool:
    """Whether this game can have missed turns. One that follows only the cards has no results to catch up on."""
    return bool(state.board) and not (state.result or state.step.in_setup)


def is_in_a_deck(state: State, shown: ScannedCard, deck: str) -> bool:
    if shown.deck != deck:
        return False
    return state.player_deck.holds(shown.card) if deck == "player" else shown.card in state.infection_deck.cards


class PlayingOn:
    """Its progress is a list of milestones, saved with the game, so it follows an undo and survives a restart."""

    def __init__(self, table: SharedTable) -> None:
        self._table = table
        self._behind_at: Move | None = None
        """The move after which a card showed that the table is ahead of the app."""

    @property
    def _milestones(self) -> tuple[Milestone, ...]:
        """Those whose moves have not been undone. An undo never takes back the beginning."""
        sight = self._table.sight
        return tuple(each for each in sight.milestones if each.kind == "began" or each.moves <= len(sight.moves))

    def _has_reached(self, kind: str) -> bool:
        return any(each.kind == kind for each in self._milestones)

    def _reach(self, kind: str, seat: str = "") -> None:
        sight = self._table.sight
        sight.keep_milestones((*self._milestones, Milestone(kind, len(sight.moves), seat)))

    @property
    def is_on(self) -> bool:
        if not self._milestones or not can_play_on(self._table.sight.state):
            return False
        return bool(self.forgotten) or not self._has_reached("arrived")

    @property
    def forgotten(self) -> list[str]:
        """The seats with a forgotten turn whose changes the app still lacks."""
        seats: dict[str, None] = {}
        for milestone in self._milestones:
            if milestone.kind == "forgot":
                seats[milestone.seat] = None
            elif milestone.kind == "recalled":
                seats.pop(milestone.seat, None)
        return list(seats)

    @property
    def recalling(self) -> str:
        """The seat whose forgotten turns are being read off the board, or "" if that is not due."""
        is_due = self.is_on and self.forgotten and (self.is_stuck or self._has_reached("arrived"))
        return self.forgotten[0] if is_due else ""

    @property
    def is_stuck(self) -> bool:
        """Whether the next card would lose the game only because cubes of forgotten turns are still on the map."""
        return self.is_on and self._milestones[-1].kind == "stuck"

    # Beginning

    def note_refused(self, cards: list[ScannedCard]) -> None:
        """Note whether these refused cards come off a deck in a later step than the app's."""
        state, sight = self._table.state, self._table.sight
        decks = {"player", "infection"} - {_DECK_OF_STEP.get(state.awaiting)} - sight.dealt
        if any(is_in_a_deck(state, shown, deck) for shown in cards for deck in decks):
            self._behind_at = sight.last

    def offers(self) -> list[Choice]:
        """The offer to catch up. It stays until the game moves on."""
        table = self._table
        if self._behind_at is not table.sight.last or table.opened or self.is_on:
            return []
        if not can_play_on(table.state) or table.state.turn == BT or self._app_deals_next():
            return []
        return [Choice("played-on", tr("We played on"), self.begin)]

    def _app_deals_next(self) -> bool:
        sight = self._table.sight
        return any(showing(opening).deck in sight.dealt for opening in awaited_openings(sight.state))

    def begin(self) -> None:
        table, sight = self._table, self._table.sight
        sight.check_shared()
        if self._app_deals_next():
            raise Declined(tr("The app deals the next card, so the table cannot be ahead of it."))
        if not self.is_on:
            sight.keep_milestones((Milestone("began", len(sight.moves)),))
        table.close()
        table.checking = None
        table.notice = tr("Go through the missed turns. Take their cards from the hands and the discard piles.")

    # The missed turns

    def banner(self) -> FixBanner | None:
        if not self.is_on:
            return None
        if self.recalling:
            return FixBanner(tr("Catching up: the forgotten turns. Leave the board as it is."), [])
        state = self._table.state
        text = tr(
            "Catching up: turn {n}, {player}. Leave the board as it is.", n=state.turns, player=who(state, state.turn)
        )
        return FixBanner(text, [Choice("caught-up", tr("We are here"), self._arrive_after_statement, primary=True)])

    def put_in_the_past(self, prompt: Prompt) -> None:
        """Ask what happened, where a step's headline would order it."""
        table, state = self._table, self._table.state
        is_own_step = not (table.opened or self.recalling or (table.draft and table.draft.verb != state.awaiting))
        if is_own_step and state.turn != BT and (question := _IN_THE_PAST.get(state.awaiting)):
            seat = state.step.seat if isinstance(state.step, HandLimit) else state.turn
            prompt.headline = tr(question).format(player=who(state, seat))

    def enter(self, entries: Sequence[Entry], enter: Callable[[Sequence[Entry]], None]) -> None:
        """Make entries through `enter`, with the questions that forgotten turns call for."""

        def make(entries: Sequence[Entry]) -> None:
            sight, kept = self._table.sight, self._milestones if self.is_on else ()
            if kept != sight.milestones:
                sight.keep_milestones(kept)
            enter(entries)
            if self.is_on and not self.recalling and self._app_deals_next():
                self._arrive()

        if self.is_on and self.forgotten and turns_up_cards(entries):
            enter_after_forgotten_turns(self._table, entries, make, self._get_stuck)
        else:
            make(entries)

    def forgot(self, seat: str) -> None:
        """Note that the turn that has just been ended had a result that nobody remembers."""
        if self.is_on:
            self._reach("forgot", seat)

    def _get_stuck(self) -> None:
        self._reach("stuck")
        self._table.close()

    def resume(self) -> None:
        self._reach("resumed")

    def recalled(self, seat: str) -> None:
        self._reach("recalled", seat)
        if not self.is_on:
            self._say_caught_up()

    # Arriving

    def _arrive_after_statement(self) -> None:
        mode = self._table.unopened_mode
        if isinstance(mode, Stating):
            mode.enter_and(self._arrive)
        else:
            self._arrive()

    def _arrive(self) -> None:
        table, sight = self._table, self._table.sight
        table.close()
        if self._milestones[0].moves == len(sight.moves) and not self.forgotten:
            sight.keep_milestones(())
            return
        self._reach("arrived")
        if not self.is_on:
            self._say_caught_up()

    def _say_caught_up(self) -> None:
        table, state = self._table, self._table.state
        table.recent.start_over(state)
        table.announcer.skip()
        supplies = listing(f"{left} {color_name(color)}" for color, left in state.supply.items())
        table.notice = tr("Caught up. The supply should hold {cubes}.", cubes=supplies)
        table.offer = Choice("check", tr("Check the table"), partial(checking.begin, table))
