"""Learning a card that rests under the camera when someone names it by touch.

A card learned under a wrong name would later make a wrong move. So a card is learned only if it alone was put down
since the last card was named, and it is unlearned when its naming is taken back or put in doubt.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from companion.referee.move import Move
from companion.referee.referee import Referee
from companion.rules import Entry
from companion.rules.model.cities import CITIES
from companion.table.learning.named_cards import Named, NamedCards
from companion.table.play.camera_gate import CameraGate
from companion.table.public import PublicTable
from companion.table.table import ScannedCard
from vision.codes import are_copies
from vision.in_view import InView, LyingCard
from vision.learned.lesson import Lesson, Refused
from vision.learned.store import MOST_VIEWS, Store, View

SECONDS_TO_REST = 0.3
SECONDS_TO_NAME = 20.0
"""A card must be named this soon after it was put down."""
SECONDS_TO_FOLLOW = 20.0
"""A card that was named unseen may still be put down in the same turn, and for this long in any case."""


class _Arrival(NamedTuple):
    at: float
    card: LyingCard


class _Unseen(NamedTuple):
    """A card that was named while the camera did not see it."""

    named: Named
    at: float


class _Taught(NamedTuple):
    named: Named
    view: View
    card: LyingCard


def _kind(card_id: str) -> tuple[str, bool]:
    card = ScannedCard.of(card_id)
    return card.deck, card.card in CITIES


class Tutor:
    """One game's tutor. It watches the players' table, and so never learns the Bio-Terrorist's secret cards."""

    def __init__(
        self, store: Store, referee: Referee, table: PublicTable, gate: CameraGate, clock: Callable[[], float]
    ) -> None:
        self._store, self._referee, self._table, self._gate, self._clock = store, referee, table, gate, clock
        # A deleted game's number can be given to another.
        self._game = f"{referee.game}-{crc32(referee.seed.encode()) % 10_000}"
        self._named = NamedCards()
        self._played: tuple[list[Move], Entry | None] = self._so_far()
        self._undone = referee.moves[referee.cursor :]
        self._view = InView(0)
        self._noticed: set[int] = set()
        self._arrivals: dict[int, _Arrival] = {}
        """The unknown cards that have come to rest since a card was last named, by their showings."""
        self._unseen: dict[str, _Unseen] = {}
        """The latest of each deck. Some groups tap a card first, and then lay it on a pile under the camera."""
        self._taught: _Taught | None = None
        self._read: Named | None = None
        self._misread = ""
        """A card that the camera read and the players have just taken back."""

    def see(self, view: InView, *, in_play: bool) -> None:
        """A card that is put down while another page covers the game is not meant for the game."""
        self._view = view
        for card in view.unknown:
            if card.seconds >= SECONDS_TO_REST and card.showing not in self._noticed:
                self._noticed.add(card.showing)
                if in_play and not self._follows_its_name(card):
                    self._arrivals[card.showing] = _Arrival(self._clock(), card)
        for card in view.cards:
            self._arrivals.pop(card.showing, None)
            for deck, unseen in list(self._unseen.items()):
                if card.seconds < SECONDS_TO_REST and are_copies(card.id, unseen.named.card):
                    del self._unseen[deck]

    def overlook(self) -> None:
        """The next card that is named is none of those that have been put down."""
        self._arrivals.clear()

    def follow(self) -> None:
        """Learn or unlearn what the game's latest change calls for. This raises `OSError` if the store cannot."""
        before, now = self._played, self._so_far()
        if self._referee.fix:
            self.overlook()
            return
        if (len(before[0]), before[1]) == (len(now[0]), now[1]) and before[0][-1] is now[0][-1]:
            return
        referee = self._referee
        is_redo = any(move is referee.last for move in self._undone)
        self._played, self._undone = now, referee.moves[referee.cursor :]
        earlier, named = set(self._named.of(*before)), self._named.of(*now)
        added = [each for each in named if each not in earlier]
        if removed := earlier.difference(named):
            self._take_back(removed)
        if len(added) == 1 and not removed and not is_redo:
            self._name(added[0])
        elif added or not all(map(_leads_to_a_draw, now[0][len(before[0]) :])):
            self.overlook()
            for each in added:
                self._expect(each)

    def _so_far(self) -> tuple[list[Move], Entry | None]:
        return self._table.sight.moves[:], self._table.draft

    def _origin(self, named: Named) -> str:
        return f"{self._game}-{named.turn}-{named.number}"

    def _expect(self, named: Named) -> None:
        """A spent card that is learned already will be recognized if it is put down, so it confuses nothing."""
        if named.drawn or named.card not in self._store.cards:
            self._unseen[ScannedCard.of(named.card).deck] = _Unseen(named, self._clock())

    def _follows_its_name(self, card: LyingCard) -> bool:
        """Whether this may be a card that has been named already. It then settles that one."""
        resembles = card.lesson.resembles if card.lesson else ""
        for deck, unseen in list(self._unseen.items()):
            if unseen.named.turn != self._table.state.turns and self._clock() - unseen.at > SECONDS_TO_FOLLOW:
                del self._unseen[deck]
            elif not card.candidates and (not resembles or ScannedCard.of(resembles).deck == deck):
                del self._unseen[deck]
                return True
        return False

    def _take_back(self, removed: set[Named]) -> None:
        origins = {self._origin(each) for each in removed}
        self._unseen = {deck: each for deck, each in self._unseen.items() if each.named not in removed}
        self._misread = self._read.card if self._read and removed == {self._read} else ""
        self.overlook()
        if self._taught and removed == {self._taught.named}:
            # A finger has slipped, and the right name is about to follow.
            self._arrivals[self._taught.card.showing] = _Arrival(self._clock(), self._taught.card)
        self._taught = self._read = None
        for view in self._store.views:
            if view.origin in origins:
                self._store.unlearn(view)

    def _name(self, named: Named) -> None:
        arrivals, self._arrivals = list(self._arrivals.values()), {}
        taught, misread = self._taught, self._misread
        self._taught, self._read, self._misread = None, None, ""
        deck = ScannedCard.of(named.card).deck
        if deck in self._table.sight.dealt:
            return
        if shown := next((card for card in self._view.cards if are_copies(card.id, named.card)), None):
            self._confirm(named, shown)
            return
        if misread and misread != named.card and ScannedCard.of(misread).deck == deck:
            self._forget_if_learned_in_play(misread)
        if not arrivals:
            self._expect(named)
            # Two names for one card: it may have been the top of a stack.
            if taught and taught.named.turn == named.turn and self._lying(taught.card):
                self._store.unlearn(taught.view)
        elif len(arrivals) == 1 and named.drawn and (card := self._lying(arrivals[0].card)):
            self._gate.count_as_named(card)
            if self._clock() - arrivals[0].at <= SECONDS_TO_NAME:
                self._learn(named, card if not card.id else arrivals[0].card)

    def _lying(self, card: LyingCard) -> LyingCard | None:
        return next((each for each in (*self._view.unknown, *self._view.cards) if each.showing == card.showing), None)

    def _learn(self, named: Named, card: LyingCard) -> None:
        lesson = card.lesson
        if not lesson or (lesson.resembles and _kind(lesson.resembles) != _kind(named.card)):
            return
        if card.candidates and not any(are_copies(each, named.card) for each in card.candidates):
            return
        # A picture that was learned in play and has never been read since may be a poor one.
        earlier = self._store.views_of(named.card)
        unproven = len(earlier) == 1 and bool(earlier[0].origin) and not ScannedCard.of(named.card).copy
        if view := self._teach(named, lesson, replace=unproven):
            self._taught = _Taught(named, view, card)

    def _confirm(self, named: Named, card: LyingCard) -> None:
        """A sighting that the game has accepted improves the card."""
        self._unseen.clear()
        if card.lesson and named.drawn:
            self._read = named
            if len(self._store.views_of(card.lesson.matches)) < MOST_VIEWS:
                self._teach(named, card.lesson)

    def _teach(self, named: Named, lesson: Lesson, *, replace: bool = False) -> View | None:
        # The list of learned cards would show what a hidden hand holds.
        if not (self._table.state.hidden_hands and named.card.startswith("player-")):
            with suppress(Refused):
                return lesson.teach(self._store, named.card, self._origin(named), replace=replace)
        return None

    def _forget_if_learned_in_play(self, card: str) -> None:
        for view in self._store.views_of(card)[:1]:
            if view.origin:
                self._store.unlearn(view)


def _leads_to_a_draw(move: Move) -> bool:
    return [entry.verb for entry in move.entries] in (["end"], ["intensify"])
