"""The table that the players share: which mode a moment of the game calls for, and what Undo and Next mean."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from companion.analysis.inconsistencies import inconsistencies, recounts
from companion.record.progress import Bookmark
from companion.record.storage_errors import StorageError
from companion.referee.move import Move
from companion.referee.referee import Referee, Restated
from companion.referee.sight import PublicSight
from companion.rules import PLAYERS, Entry, Happening, State, Viewer
from companion.rules.challenges.lab.actions import builder
from companion.rules.model.happenings import Kind
from companion.rules.model.level import Level
from companion.rules.model.seats import BT
from companion.table import narration
from companion.table.cards import following, menus, tasks
from companion.table.cards.lab import KeepingTheLab
from companion.table.cards.starting import Starting
from companion.table.lab.modes import InTheLab, PlacingSequence, has_lab
from companion.table.play import carrying_over, dealt, handover, scanning
from companion.table.play.acting import Acting, Deciding, Discarding
from companion.table.play.checking import Checking
from companion.table.play.dealt import awaited_openings
from companion.table.play.drawing import DrawingCards
from companion.table.play.game_over import GameOver
from companion.table.play.reordering import Reordering, is_reordering
from companion.table.prompt import Choice, Prompt
from companion.table.recent_changes import differences
from companion.table.result.by_result import ByResult
from companion.table.result.playing_on import PlayingOn
from companion.table.result.statement import Statement
from companion.table.review import history
from companion.table.running_total import RunningTotal
from companion.table.setup import instructions
from companion.table.table import Mode, Request, ScannedCard, SharedTable
from companion.table.terrorist.waiting import WaitingForTerrorist
from companion.text import Declined, next_step, say, tr


class _Remark(NamedTuple):
    happening: Happening
    state: State


def _add_remarks(earlier: tuple[_Remark, ...], _before: Move | None, move: Move) -> tuple[_Remark, ...]:
    return earlier + tuple(_Remark(each, move.state) for each in move.happenings if each.kind == Kind.REMARK)


def moved_on_elsewhere() -> str:
    return tr("The game has moved on at another screen. What was begun here has been dropped.")


class PublicTable(SharedTable):
    def __init__(self, referee: Referee, viewer: Viewer = PLAYERS, *, keeps_bookmark: bool = True) -> None:
        super().__init__(PublicSight(referee, viewer, keeps_bookmark=keeps_bookmark))
        self.playing_on = PlayingOn(self)
        self.by_result = ByResult(self, self.playing_on)
        self.on_start_awaited: Callable[[], None] = lambda: None
        """Lets the Bio-Terrorist's table enter a starting city that was chosen earlier."""
        self.is_reordered_elsewhere: Callable[[], bool] = lambda: False
        """Whether another screen is putting cards in order, which any further move would cut short."""
        self._remarks = RunningTotal[tuple[_Remark, ...]]((), _add_remarks)
        self._remarks_told = len(self._remarks.of(self.sight.moves))

    @property
    def unopened_mode(self) -> Mode:
        state, page = self.state, self.sight.bookmark.page
        if recalling := self.by_result.recalling():
            return recalling
        if draft := self.draft:
            return DrawingCards(self, draft)
        if is_reordering(self):
            return Reordering(self)
        if state.result:
            return GameOver(self)
        if self.checking is not None and not state.step.in_setup:
            return Checking(self, self.checking)
        if page < len(instructions.pages(state)):
            return instructions.SetupInstructions(self, page)
        if not state.board and state.awaiting == "first":
            return Starting(self)
        if not state.board and state.awaiting in following.STEPS and state.turn != BT:
            return following.Following(self)
        if begun := awaited_openings(state):
            return DrawingCards(self, begun[0])
        if state.turn == BT or state.awaiting in ("deal", "start"):
            return WaitingForTerrorist(self)
        if state.awaiting == "action":
            return self.by_result.stating() or Acting(self)
        if state.awaiting == "place":
            return PlacingSequence(self)
        return Discarding(self) if state.awaiting == "discard" else Deciding(self)

    def prompt(self) -> Prompt:
        prompt = self.mode.prompt()
        at_rest = not (self.opened or self.draft or prompt.page or is_reordering(self)) and self.checking is None
        # In the actions step, the Lab button itself lights up.
        if (
            at_rest
            and self.state.board
            and has_lab(self.state)
            and (seat := builder(self.state))
            and self.sight.viewer.plays(seat)
            and not isinstance(self.mode, Acting)
        ):
            prompt.extras.insert(
                0, Choice("free-lab", tr("Free lab action"), partial(self.open, InTheLab(self)), primary=True)
            )
        if is_catching_up := self.playing_on.is_on:
            self.playing_on.put_in_the_past(prompt)
        is_told = not (prompt.preview or is_catching_up)
        if self.sight.fix:
            if at_rest and not prompt.preview:
                history.point_onward(self, prompt)
        elif at_rest and not self.state.board:
            tasks.tell(self, prompt)
        elif is_told and (at_rest or (isinstance(self.opened, InTheLab) and not self.opened.is_asking)):
            narration.narrate(prompt, self.recent, self.state, dealt=self.sight.dealt, waiting=self.state.turn == BT)
        if not prompt.preview:
            prompt.shortcuts = [*self.playing_on.offers(), *prompt.shortcuts]
        if isinstance(self.mode, WaitingForTerrorist) and self.state.turns and not self.state.board:
            prompt.buttons.insert(0, menus.ending_button(self))
        if self.offer:
            prompt.buttons.insert(0, self.offer)
        prompt.banner = history.banner(self) or self.playing_on.banner()
        return prompt

    def news(self) -> str:
        """What the voice is to announce. It is silent about what is on the board already."""
        if self.playing_on.is_on:
            self.announcer.skip()
        return self.announcer.news(self.recent.is_left_out)

    def enter(self, *entries: Entry, copies: str = "") -> None:
        state, make = self.state, partial(self._make, entries, copies)
        has_goals = state.teams and state.teams.goals and not state.result
        text = tr("This ends the game, and everyone then sees the Goal cards.")
        if has_goals and Move.play(state, entries).state.result == "win":
            self.confirm(tr("Is the game really won?"), text, tr("It is won"), make)
        elif has_goals and entries[-1].verb == "ended":
            self.confirm(tr("Is the game really lost?"), text, tr("It is lost"), make)
        else:
            self.playing_on.enter(entries, partial(self._make, copies=copies))

    def enter_agreed(self, entry: Entry) -> None:
        """Make an entry with a card that its holder has picked, and that this screen could not see."""
        self._make([entry], "")

    @contextmanager
    def watching(self, other: SharedTable) -> Iterator[None]:
        """Wrap an input to another screen's table, so that this one tells the same changes."""
        before, was_read = self.sight.moves, other.recent.read
        bookmark, statement = self.sight.bookmark, self.by_result.statement
        had_begun = self.drafted or statement
        self.notice, self.refused = "", False
        # The other table reports a failure to save.
        with suppress(StorageError):
            with self.recent.of_input():
                yield
            if other.sight.viewer.is_shared and other.recent.read and not (was_read or self.recent.read):
                self.recent.mark_read()
        moves = self.sight.moves
        if moves is not before and moves[-1] is not before[-1]:
            self.recent.take_over_from(other.recent)
            self.offer, self.peeking = None, ""
            if had_begun and carrying_over.are_asides(moves[len(before) :]):
                self.take_up(bookmark, statement)
            if had_begun and not (self.draft or self.by_result.has_statement):
                self.notice = moved_on_elsewhere()
        if len(moves) == len(before) - 1 and before[-1].entries:
            self.notice = narration.undoing(before[-1], moves[-1].state)
        elif len(moves) < len(before):
            self.notice = self._undone_since(before[-1].state)

    def take_up(self, bookmark: Bookmark, statement: Statement | None) -> None:
        """Go on with what was begun in an earlier state, if it still fits."""
        with suppress(StorageError):
            carrying_over.keep_draft(self, bookmark)
        self.by_result.keep(statement)

    def _make(self, entries: Sequence[Entry], copies: str) -> None:
        if self.is_reordered_elsewhere():
            raise Declined(
                tr("Cards are being put in order on another screen. Finish that there, or undo it on the table.")
            )
        before = self.sight.state
        super().enter(*entries, copies=copies)
        self.by_result.forget()
        if following := handover.due_end(self) or dealt.due_sequence_card(self):
            super().enter(following)
        if self._has_just_built(entries):
            self.open(InTheLab(self))
        if self.state.awaiting == "start":
            self.on_start_awaited()
        # A check of the table shows the counts on each page, and what does not add up on its last.
        is_correction = any(happening.kind == Kind.CORRECTION for happening in self.sight.last.happenings)
        # While the app catches up, its counts are not yet those of the table.
        if is_correction and self.checking is None and not self.playing_on.is_on:
            counts = recounts(before, self.state) if entries[0].verb.startswith("set ") else []
            self.notice = " ".join(map(say, (*inconsistencies(self.state), *counts)[:3]))

    def _has_just_built(self, entries: Sequence[Entry]) -> bool:
        """Whether a station was built by itself, so that its free lab action comes next."""
        state = self.state
        one_by_one = state.level is Level.ACTIONS and not self.playing_on.is_on
        return entries[-1].verb == "build" and has_lab(state) and bool(builder(state)) and one_by_one

    def looked_at(self) -> list[str]:
        return self.sight.looked_at()

    def recent_remarks(self) -> list[str]:
        """What was taken back, and which PINs were replaced, in this turn and the one before."""
        recent = (each for each in self._remarks.of(self.sight.moves) if each.state.turns >= self.state.turns - 1)
        return list(dict.fromkeys(say(*each) for each in recent))

    def untold_remarks(self) -> list[str]:
        """The remarks that are new since this was last asked."""
        remarks, told = self._remarks.of(self.sight.moves), self._remarks_told
        self._remarks_told = len(remarks)
        return [say(*each) for each in remarks[told:]]

    def press_next(self) -> None:
        """The one button that moves the game on, for a table unit's Next."""
        self.do(self._move_on)

    def _move_on(self) -> None:
        prompt = self.prompt()
        onward = [button for button in prompt.buttons if button.primary]
        if self.sight.fix and prompt.banner and not (onward or self.opened or self.sight.fixer.misfit()):
            onward = [button for button in prompt.banner.buttons if button.primary]
        if prompt.steps or (prompt.tasks and not onward):
            self.recent.mark_read()
        elif len(onward) == 1 and onward[0].act:
            onward[0].act()
        else:
            raise Declined(tr("Next: {step}", step=self.mode.prompt().headline))

    def scan(self, card_ids: Sequence[str], foreign: Sequence[str] = (), *, ordered: bool = True) -> None:
        def read() -> None:
            if foreign:
                self.notice, self.refused = tr("That code is not one of this app's card labels."), True
            if not self.by_result.scan(cards, ordered):
                scanning.scan(self, cards, ordered)

        cards = [ScannedCard.of(card_id) for card_id in card_ids]
        self.do(read)
        if self.refused:
            self.playing_on.note_refused(cards)

    @property
    def can_undo(self) -> bool:
        return len(self.sight.moves) > 1 or bool(self.sight.bookmark.page or self.draft or self.sight.fix)

    def undo(self) -> None:
        # The lab is a place to be, not a question to back out of.
        in_lab = isinstance(self.opened, InTheLab) and not self.opened.is_asking
        bench = self.opened if isinstance(self.opened, KeepingTheLab) and not self.opened.dish else None
        if in_lab or bench:
            self.close()
        super().undo()
        if bench and isinstance(self.mode, following.Following) and self.state.awaiting in ("draw", "infect"):
            self.open(bench)
        if in_lab and not self.opened and self.state.awaiting == "action" and self.state.turn in self.state.hands:
            self.open(InTheLab(self))

    def _undo(self) -> None:
        if self.opened or not self.by_result.take_back():
            super()._undo()
            if self.playing_on.is_on and self.notice:
                # The usual notice says how to put the board back.
                self.notice = tr("Undone. Next: {step}.", step=next_step(self.state))

    def _step_back(self) -> None:
        page = self.sight.bookmark.page
        if is_reordering(self) and Reordering(self).chosen:
            Reordering(self).take_back_last()
        elif self.sight.fixer.is_untouched:
            history.cancel_fix(self)
        elif page and not self.state.result:
            self.sight.mark(Bookmark(page=page - 1))
        elif self.sight.undo_needs_consent:
            self.request(Request.CONSENT)
        else:
            super()._step_back()

    def bookmark_after_undo(self, earlier: State) -> Bookmark:
        """Setup's pages stay read, except the one that asks who goes first."""
        pages = len(instructions.pages(earlier))
        return Bookmark(page=pages - 1 if pages and earlier.awaiting == "first" else pages)

    def undo_with_consent(self) -> None:
        cursor = self.sight.consented_undo_target
        self.do(partial(self.take_back, cursor, partial(self._undo_to, cursor)))

    def _undo_to(self, cursor: int) -> None:
        later = self.state
        self.sight.jump(cursor)
        self.close()
        self.notice = self._undone_since(later)

    def _undone_since(self, later: State) -> str:
        return " ".join((tr("Undone. Next: {step}.", step=next_step(self.state)), *differences(later, self.state)))

    def note(self, *entries: Entry, ready: Restated | None = None) -> None:
        """Enter facts that are no step of the game, such as a name. The step in hand and the undone ones stay."""
        self.sight.note(entries, ready)
