"""A table takes every touch, scan and button press. Its mode says what they mean for the moment."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from companion.record import format_entry, parse_entry
from companion.record.progress import Bookmark
from companion.record.storage_errors import StorageError
from companion.referee import knowledge
from companion.referee.sight import PublicSight, Sight
from companion.rules import Entry, Refusal, State, apply
from companion.rules.model.refusal import Forbidden
from companion.rules.play.engine import is_legal, showing
from companion.rules.play.verb import Verb, not_now
from companion.table import narration
from companion.table.prompt import TRAY_SIZE, Choice, ChoiceGrid, Prompt
from companion.table.recent_changes import RecentChanges
from companion.text import say, tr

_OVERRULE = Entry("overrule")


class Request(Enum):
    """A page that a mode can ask for."""

    PRIVATE = auto()
    CONSENT = auto()
    REVEAL = auto()
    REPLAY = auto()
    SCORE = auto()
    SAME_AGAIN = auto()


class ScannedCard(NamedTuple):
    """A card that the camera or a scanner has read."""

    deck: str
    card: str
    copy: str = ""
    """The card's own id, where the box has several alike."""
    confirmed: bool = False
    """Whether the players have confirmed that it is not a copy that they already named by touch."""

    @classmethod
    def of(cls, card_id: str) -> ScannedCard:
        deck, _, name = card_id.partition("-")
        stem = name.rpartition("-")[0]
        return cls(deck, stem, card_id) if stem in ("epidemic", "mutation") else cls(deck, name)


class Table:
    """The base of the players' table and the Bio-Terrorist's private one."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.recent = RecentChanges(sight)
        self._opened: tuple[Mode, State] | None = None
        self._held_mode: Mode | None = None
        self.notice = ""
        """A refusal or another short message about the latest input."""
        self.refused = False
        self.offer: Choice | None = None
        """A button that gets around the latest refusal, such as Overrule."""
        self.on_request: Callable[[Request], None] = lambda _request: None
        self.ask_for_card: Callable[[Entry], None] = lambda _wish: None
        """Asks the phone of the player whom an entry takes a card from. That player picks the card."""
        self.doubted_copies: set[tuple[str, int]] = set()
        """Scanned copies that may already have been named by touch, each with the number of shuffles at the time."""
        self.reads_cards = False
        """Whether there is a camera or a scanner to show a card to."""
        self.peeking = ""
        """The seat that is looking at its hidden hand."""
        self._act_has_moved: bool | None = None
        """Whether the current input has made a move yet. It is None between inputs."""
        self._overruling = False
        self._overruled: tuple[State, State] | None = None

    @property
    def state(self) -> State:
        """The game's state. While the players overrule a refusal, it has the `overrule` entry applied."""
        state = self.sight.state
        # Between inputs it lasts only as long as its question, which another screen's move closes.
        is_overruling = self._overruling and (self._act_has_moved is not None or self.opened)
        if not (is_overruling or self.sight.bookmark.overruling):
            return state
        if not self._overruled or self._overruled[0] is not state:
            self._overruled = state, apply(state, _OVERRULE)
        return self._overruled[1]

    @property
    def knows_hands(self) -> bool:
        """Without a board, the app follows the hands only if it deals them."""
        return bool(self.state.board) or "player" in self.sight.dealt

    def cannot_see(self, seat: str) -> bool:
        """Whether a hand is hidden from this screen even if someone asks to look."""
        return self.state.hides(seat) and not self.sight.viewer.sees_hand(seat) and not self.state.result

    @property
    def draft(self) -> Entry | None:
        """The entry whose cards are still being named, if there is one."""
        return parse_entry(self.sight.bookmark.draft) if self.sight.bookmark.draft else None

    @property
    def drafted(self) -> tuple[str, ...]:
        """The cards named so far for an entry that needs more."""
        return showing(draft).cards(draft) if (draft := self.draft) else ()

    @property
    def opened(self) -> Mode | None:
        """The mode that a tap has opened, such as a question. It lapses when the game's state changes."""
        return self._opened[0] if self._opened and self._opened[1] == self.sight.state else None

    @property
    def mode(self) -> Mode:
        return self._held_mode or self.opened or self.unopened_mode

    @contextmanager
    def being_shown(self) -> Iterator[None]:
        """Making a scene changes nothing, and asks for the mode many times."""
        self._held_mode = self.mode
        try:
            yield
        finally:
            self._held_mode = None

    @property
    def unopened_mode(self) -> Mode:
        """The mode that the game's state calls for, which applies while no other is opened."""
        raise NotImplementedError

    def prompt(self) -> Prompt:
        return self.mode.prompt()

    def looked_at(self) -> list[str]:
        """The top infection cards that the current player may look at."""
        return []

    # Input. A refusal becomes the notice and changes nothing.

    def do(self, act: Callable[[], None]) -> None:
        """Carry out one input."""
        self.notice, self.refused, self.offer = "", False, None
        if not self.opened:
            self._overruling = False

        def follow() -> None:
            with self.recent.of_input():
                self.attempt(act)

        self._act_has_moved = False
        try:
            self.attempt(follow)
        finally:
            self._act_has_moved = None
        if not (self.opened and self.opened.is_asking):
            self._overruling = False

    def attempt(self, act: Callable[[], None]) -> None:
        """Run `act`. A refusal or a failed save becomes the notice, with an offer to go on anyway if possible."""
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
        """Take the last card off the draft, or drop the draft."""
        if len(self.drafted) > 1 or (self.drafted and showing(draft).reorders):
            shorter, copies = draft._replace(args=draft.args[:-1]), self.sight.bookmark.copies.split()
            self.set_draft(shorter, " ".join(copy for copy in copies if ScannedCard.of(copy).card in shorter.args))
        else:
            self.set_draft(None)

    def _step_back(self) -> None:
        self.take_back(self.sight.undo_target, self._undo_move)

    def take_back(self, cursor: int, how: Callable[[], None]) -> None:
        """Call `how` to go back to `cursor`. Ask first if the later moves have revealed something."""
        if kinds := self.sight.knowledge_since(cursor):
            text = tr("What was seen cannot be unseen. Everyone is told, and the log keeps a note.")
            self.confirm(tr(knowledge.QUESTIONS[kinds[0]]), text, tr("Take it back"), how)
        else:
            how()

    def _undo_move(self) -> None:
        undone, earlier = self.sight.last, self.sight.moves[-2].state
        self.sight.undo(self.bookmark_after_undo(earlier))
        self.close()
        self.notice = narration.undoing(undone, earlier)

    def bookmark_after_undo(self, earlier: State) -> Bookmark:
        return Bookmark()

    def redo(self) -> None:
        self.close()
        self.do(self.sight.redo)

    # For modes

    def open(self, mode: Mode) -> None:
        self._opened = mode, self.sight.state

    def close(self) -> None:
        self._opened = None

    def request(self, request: Request) -> None:
        self.on_request(request)

    def confirm(self, question: str, text: str, label: str, act: Callable[[], None]) -> None:
        """Ask before running `act`. The confirming button lies away from the corner, where Cancel is."""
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
        """Enter the cards that the app deals, and then let the players reorder them.

        The entry comes first, so that nobody sees the cards without playing it.
        """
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


class SharedTable(Table):
    """A table that shows none of the Bio-Terrorist's secrets, and can go back in the game's history."""

    sight: PublicSight

    def __init__(self, sight: PublicSight) -> None:
        super().__init__(sight)
        self.announcer = narration.Announcer(sight)
        self.checking: int | None = None
        """The page that Check the table has reached, or None if no check is running."""
        self.compute: Callable[[Callable[[], Any], Callable[[Any], None]], None] = lambda job, then: then(job())
        """Runs a slow job and passes its result on. A hub moves the job to another thread."""
        self.with_consent: Callable[[str, Callable[[], None]], None] = lambda _why, act: act()
        """Does something that shows the Bio-Terrorist's secrets. A hub first asks for his PIN."""


class Mode:
    """One way to read input, such as a player's actions or a question. It builds the prompt that is shown."""

    topic = ""
    """The key of this mode's help topic, if it has one."""
    tray = ""
    """A name for the tray's layout. If it is set, buttons keep their places while the step and the name last."""
    has_shortcuts = False
    """Whether the tray has shortcuts that come and go during the step."""
    closes_for_cards = False
    """Whether showing a card that the game waits for closes this mode, so that the card counts."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @property
    def state(self) -> State:
        return self.table.state

    @property
    def is_asking(self) -> bool:
        """Whether this mode, once opened, is making one entry. An overruling lasts only for as long as it is."""
        return True

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def tap_city(self, city: str) -> None:
        raise not_now(self.state)

    def scan(self, shown: ScannedCard) -> bool:
        """Act on a card, or return False if it means nothing special here."""
        return False

    def takes_over(self, verb: Verb) -> bool:
        """Deal with an event or an action that a player starts, or return False to let it start as usual."""
        return False

    def show_or_tap(self, with_camera: str, without: str) -> str:
        """Choose the hint that fits this table's devices."""
        return with_camera if self.table.reads_cards else without

    def cancel(self) -> Choice:
        return Choice("cancel", tr("Cancel"), self.table.close)


class Menu(Mode):
    """A question with a fixed list of answers."""

    def __init__(
        self,
        table: Table,
        headline: str,
        choices: list[Choice],
        text: str = "",
        *,
        as_grid: bool = False,
        closes_for_cards: bool = False,
    ) -> None:
        super().__init__(table)
        self.headline, self.choices, self.text, self.as_grid = headline, choices, text, as_grid
        self.closes_for_cards = closes_for_cards
        self.buttons: list[Choice] = []
        self.deck = ""

    def prompt(self) -> Prompt:
        prompt = Prompt(self.headline, buttons=[*self.buttons, self.cancel()], deck=self.deck)
        if self.as_grid or len(self.choices) > TRAY_SIZE:
            prompt.grid = ChoiceGrid(self.choices, self.text)
        else:
            prompt.cards, prompt.detail = self.choices, self.text
        return prompt

    def tap_city(self, city: str) -> None:
        for choice in self.choices:
            if choice.kind == "card" and choice.value == city and choice.act:
                choice.act()
                return
        self.table.close()
        self.table.mode.tap_city(city)
