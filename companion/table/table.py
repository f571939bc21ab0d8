"""The game as people meet it: every touch, scan and button press comes in here, and a scene goes out."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.analysis.inconsistencies import inconsistencies, recounts
from companion.record import format_entry, parse_entry
from companion.record.journal import StorageError
from companion.record.progress import Bookmark
from companion.rules import Entry, Refusal, State, apply
from companion.rules.challenges.lab.actions import builder
from companion.rules.model.happenings import Kind
from companion.rules.model.refusal import Forbidden
from companion.rules.model.seats import BT
from companion.rules.play.engine import is_legal, showing
from companion.table import briefing, history, knowledge, narration, scanning
from companion.table.acting import Acting, Deciding, Discarding, Waiting
from companion.table.bench import AtTheBench, Placing, has_lab
from companion.table.checking import Checking
from companion.table.drawing import Drawing, awaited_openings
from companion.table.mode import Menu, Mode, Shown
from companion.table.move import Move
from companion.table.news import News, differences
from companion.table.referee import Referee
from companion.table.reordering import Reordering, is_reordering
from companion.table.scene import Choice, Scene
from companion.table.sight import PublicSight, Sight
from companion.text import Declined, prompt, say, tr

_OVERRULE = Entry("overrule")


class Table:
    """What the public table and the Bio-Terrorist's own share."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.news = News(sight)
        self._opened: tuple[Mode, State] | None = None
        self.notice = ""
        """A refusal or another short message about the latest input."""
        self.refused = False
        self.offer: Choice | None = None
        """A way around the latest refusal."""
        self.on_request: Callable[[str], None] = lambda _screen: None
        """Asks for a screen that is no scene: private, consent, reveal, replay or again."""
        self.doubted_copies: set[tuple[str, int]] = set()
        """Scanned cards that may be ones named by touch before, each with the shuffle that it was seen in."""
        self.peeking = ""
        """The seat that is looking at its hidden hand."""
        self._act_has_moved: bool | None = None
        """Whether the input in hand has made a move yet. None between inputs."""
        self._overruling = False
        self._overruled: tuple[State, State] | None = None

    @property
    def state(self) -> State:
        """While the table overrules a refusal, the state in which the rules let that pass."""
        state = self.sight.state
        if not (self._overruling or self.sight.bookmark.overruling):
            return state
        if not self._overruled or self._overruled[0] is not state:
            self._overruled = state, apply(state, _OVERRULE)
        return self._overruled[1]

    @property
    def draft(self) -> Entry | None:
        return parse_entry(self.sight.bookmark.draft) if self.sight.bookmark.draft else None

    @property
    def drafted(self) -> tuple[str, ...]:
        """The cards named so far for an entry that needs more."""
        return showing(draft).cards(draft) if (draft := self.draft) else ()

    @property
    def opened(self) -> Mode | None:
        """A question left open means nothing once the game has been moved from another screen."""
        return self._opened[0] if self._opened and self._opened[1] == self.sight.state else None

    @property
    def mode(self) -> Mode:
        return self.opened or self.unopened_mode

    @property
    def unopened_mode(self) -> Mode:
        return Drawing(self, draft) if (draft := self.draft) else self.resting_mode()

    def resting_mode(self) -> Mode:
        """What taps mean when nothing has been opened or begun."""
        raise NotImplementedError

    def scene(self) -> Scene:
        return self.mode.scene()

    def looked_at(self) -> list[str]:
        return []

    # Input. A refusal becomes the notice and changes nothing.

    def do(self, act: Callable[[], None]) -> None:
        self.notice, self.refused, self.offer = "", False, None

        def follow() -> None:
            with self.news.of_input():
                self.attempt(act)

        self._act_has_moved = False
        try:
            self.attempt(follow)
        finally:
            self._act_has_moved = None
        if not self.opened:
            self._overruling = False

    def attempt(self, act: Callable[[], None]) -> None:
        try:
            act()
        except Refusal as refusal:
            self.notice, self.refused = say(refusal), True
            if isinstance(refusal, Forbidden) and not self.offer:
                self.offer = Choice("overrule", tr("Overrule"), partial(self.overrule, act))
        except StorageError as error:
            self.notice = tr("{problem} That step was not taken; the game is as it was.", problem=error)
            self.refused, self.offer = True, Choice("unsaved", tr("Play on unsaved"), partial(self._play_on, act))

    def refuse(self, text: str) -> None:
        self.notice, self.refused, self.offer = text, True, None

    def overrule(self, act: Callable[[], None]) -> None:
        self._overruling = True
        act()

    def _play_on(self, act: Callable[[], None]) -> None:
        self.sight.play_on_unsaved()
        act()

    def tap_city(self, city: str) -> None:
        self.do(partial(self.mode.tap_city, city))

    @property
    def can_undo(self) -> bool:
        raise NotImplementedError

    @property
    def can_redo(self) -> bool:
        return self.sight.can_redo

    def undo(self) -> None:
        self.do(self._undo)

    def _undo(self) -> None:
        if self.opened:
            self.close()
        elif draft := self.draft:
            self._shorten(draft)
        elif self.can_undo:
            self._step_back()

    def _shorten(self, draft: Entry) -> None:
        if len(self.drafted) > 1 or (self.drafted and showing(draft).reorders):
            shorter, copies = draft._replace(args=draft.args[:-1]), self.sight.bookmark.copies.split()
            self.set_draft(shorter, " ".join(copy for copy in copies if Shown.of(copy).card in shorter.args))
        else:
            self.set_draft(None)

    def _step_back(self) -> None:
        self.take_back(self.sight.undo_target, self._undo_move)

    def take_back(self, cursor: int, how: Callable[[], None]) -> None:
        """Go back to this point at once, or after a question if the later moves have shown something."""
        if kinds := self.sight.knowledge_since(cursor):
            text = tr("What was seen cannot be unseen. Everyone is told, and the log keeps a note.")
            self.confirm(tr(knowledge.QUESTIONS[kinds[0]]), text, tr("Take it back"), how)
        else:
            how()

    def _undo_move(self) -> None:
        undone, earlier = self.sight.last, self.sight.moves[-2].state
        self.sight.undo(Bookmark(page=len(briefing.pages(earlier)) - (earlier.awaiting == "first")))
        self.close()
        self.notice = narration.undoing(undone, earlier)

    def redo(self) -> None:
        self.close()
        self.do(self.sight.redo)

    # For modes

    def open(self, mode: Mode) -> None:
        self._opened = mode, self.sight.state

    def close(self) -> None:
        self._opened = None

    def request(self, screen: str) -> None:
        self.on_request(screen)

    def confirm(self, question: str, text: str, label: str, act: Callable[[], None]) -> None:
        """Do something only after a second tap. That button lies away from the corner, where Cancel is."""
        self.open(Menu(self, question, [Choice("confirm", label, act, primary=True)], text))

    def enter(self, *entries: Entry, copies: str = "") -> None:
        if self.state.overruling and not is_legal(self.sight.state, entries[0]):
            entries = (_OVERRULE, *entries)
        self._enter(entries, copies, None)
        self._overruling, self.peeking = False, ""
        self.close()

    def enter_amid_draft(self, entry: Entry) -> None:
        """Make an entry that the draft's next card needs. It becomes one move with the draft."""
        self._enter([entry], "", self.sight.bookmark)

    def enter_to_reorder(self, entry: Entry) -> None:
        """Enter cards that the app shows, and only then let the players order them, so that nobody looks for free."""
        self.enter(entry)
        self.sight.mark(self.sight.bookmark._replace(order=""))

    def _enter(self, entries: Sequence[Entry], copies: str, bookmark: Bookmark | None) -> None:
        same_act = bool(self._act_has_moved or self.sight.bookmark.joined)
        self.sight.enter(entries, copies, bookmark, same_act=same_act)
        if self._act_has_moved is False:
            self._act_has_moved = True

    def set_draft(self, entry: Entry | None, copies: str = "") -> None:
        named = len(showing(entry).cards(entry)) if entry else 0
        bookmark = self.sight.bookmark._replace(
            draft=format_entry(entry) if entry else "", copies=copies, overruling=bool(entry) and self.state.overruling
        )
        if named < bookmark.joined:
            undone, earlier = self.sight.last, self.sight.moves[-2].state
            self.sight.undo(bookmark._replace(joined=0))
            self.notice = narration.undoing(undone, earlier)
        elif self._act_has_moved and not bookmark.joined:
            self.sight.mark(bookmark._replace(joined=named))
        else:
            self.sight.mark(bookmark)
        self.close()


class PublicTable(Table):
    sight: PublicSight

    def __init__(self, referee: Referee) -> None:
        super().__init__(PublicSight(referee))
        self.announcer = narration.Announcer(self.sight)
        self.checking: int | None = None
        """How far a check of the table has got."""
        self._remarks_told = len(self._remarks(0))

    def resting_mode(self) -> Mode:
        state, page = self.state, self.sight.bookmark.page
        if is_reordering(self):
            return Reordering(self)
        if state.result:
            return briefing.Ended(self)
        if self.checking is not None and not state.step.in_setup:
            return Checking(self, self.checking)
        if page < len(briefing.pages(state)):
            return briefing.Briefing(self, page)
        if begun := awaited_openings(state):
            return Drawing(self, begun[0])
        if state.turn == BT or state.awaiting in ("deal", "start"):
            return Waiting(self)
        if state.awaiting == "action":
            return Acting(self)
        if state.awaiting == "place":
            return Placing(self)
        return Discarding(self) if state.awaiting == "discard" else Deciding(self)

    def scene(self) -> Scene:
        scene = self.mode.scene()
        at_rest = not (self.opened or self.draft or scene.page or is_reordering(self)) and self.checking is None
        if at_rest and has_lab(self.state) and builder(self.state):
            scene.extras.insert(
                0, Choice("free-lab", tr("Free lab action"), partial(self.open, AtTheBench(self)), primary=True)
            )
        if at_rest or (isinstance(self.opened, AtTheBench) and not self.opened.dish):
            narration.narrate(
                scene, self.news, self.state, dealt="player" in self.sight.dealt, waiting=self.state.turn == BT
            )
        if self.offer:
            scene.buttons.insert(0, self.offer)
        scene.banner = history.banner(self)
        return scene

    def enter(self, *entries: Entry, copies: str = "") -> None:
        if (
            self.state.teams
            and self.state.teams.goals
            and not self.state.result
            and Move.play(self.state, entries).state.result == "win"
        ):
            text = tr("This ends the game, and everyone then sees the Goal cards.")
            self.confirm(tr("Is the game really won?"), text, tr("It is won"), partial(self._make, entries, copies))
        else:
            self._make(entries, copies)

    def _make(self, entries: Sequence[Entry], copies: str) -> None:
        before = self.sight.state
        super().enter(*entries, copies=copies)
        # A check of the table shows the counts on each page, and what does not add up on its last.
        if self.checking is None and any(happening.kind == Kind.CORRECTION for happening in self.sight.last.happenings):
            counts = recounts(before, self.state) if entries[0].verb.startswith("set ") else []
            self.notice = " ".join(map(say, (*inconsistencies(self.state), *counts)[:3]))

    def looked_at(self) -> list[str]:
        return self.sight.looked_at()

    def _remarks(self, first_turn: int) -> list[str]:
        moves = (move for move in self.sight.moves if move.state.turns >= first_turn)
        return [
            say(happening, move.state)
            for move in moves
            for happening in move.happenings
            if happening.kind == Kind.REMARK
        ]

    def recent_remarks(self) -> list[str]:
        """What was taken back, and which PINs were replaced, in this turn and the one before."""
        return list(dict.fromkeys(self._remarks(self.state.turns - 1)))

    def untold_remarks(self) -> list[str]:
        """The remarks that are new since this was last asked."""
        remarks, told = self._remarks(0), self._remarks_told
        self._remarks_told = len(remarks)
        return remarks[told:]

    def press_next(self) -> None:
        """The one button that moves the game on, for a table unit's Next."""
        self.do(self._move_on)

    def _move_on(self) -> None:
        scene = self.scene()
        onward = [button for button in scene.buttons if button.primary]
        if scene.steps:
            self.news.put_away()
        elif len(onward) == 1 and onward[0].act:
            onward[0].act()
        else:
            raise Declined(tr("Next: {step}", step=self.mode.scene().headline))

    def scan(self, card_ids: Sequence[str], foreign: Sequence[str] = (), *, ordered: bool = True) -> None:
        def read() -> None:
            if foreign:
                self.notice, self.refused = tr("That code is not one of this app's card labels."), True
            scanning.scan(self, [Shown.of(card_id) for card_id in card_ids], ordered)

        self.do(read)

    @property
    def can_undo(self) -> bool:
        return len(self.sight.moves) > 1 or bool(self.sight.bookmark.page or self.draft or self.sight.fix)

    def undo(self) -> None:
        # The lab is a place to be, not a question to back out of.
        in_lab = isinstance(self.opened, AtTheBench) and not self.opened.dish
        if in_lab:
            self.close()
        super().undo()
        if in_lab and not self.opened and self.state.awaiting == "action" and self.state.turn in self.state.hands:
            self.open(AtTheBench(self))

    def _step_back(self) -> None:
        page = self.sight.bookmark.page
        if is_reordering(self) and Reordering(self).chosen:
            Reordering(self).take_back_last()
        elif self.sight.fixer.is_untouched:
            history.cancel_fix(self)
        elif page and not self.state.result:
            self.sight.mark(Bookmark(page=page - 1))
        elif self.sight.undo_needs_consent:
            self.request("consent")
        else:
            super()._step_back()

    def undo_with_consent(self) -> None:
        cursor = self.sight.consented_undo_target
        self.do(partial(self.take_back, cursor, partial(self._undo_to, cursor)))

    def _undo_to(self, cursor: int) -> None:
        later = self.state
        self.sight.jump(cursor)
        self.close()
        undone = tr("Undone. Next: {step}.", step=prompt(self.state))
        self.notice = " ".join((undone, *differences(later, self.state)))

    def note(self, *entries: Entry) -> None:
        """Enter facts that are no step of the game, such as a name. The step in hand and the undone ones stay."""
        self.sight.note(entries)
