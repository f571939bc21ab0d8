"""Deciding which cards under the camera count.

A card counts only if it was put down for the current step and lies still. As in `vision.in_view`, a card's `showing` is
a number that lasts until it leaves the picture, and its `rest` is a number that lasts until it is moved.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from companion.table.play import card_meaning
from companion.table.play.card_meaning import Awaited
from companion.table.public import PublicTable
from companion.table.table import ScannedCard, Table
from companion.table.terrorist.private import PrivateTable
from companion.text import titles, tr, trn
from vision.codes import Scan, without_label
from vision.in_view import InView, LyingCard

# How long a card must rest, in seconds.
SECONDS_TO_PROPOSE = 0.5
SECONDS_TO_DRAW = 1.0
SECONDS_TO_MOVE_ON = 1.6
"""This applies to a draw that also ends the step before it."""
SECONDS_TO_SPEND = 2.8
SECONDS_TO_WAIT = 12.0
"""How long a card that was drawn early waits for its step, and how long a proposal stays open."""


class Proposal(Struct, frozen=True):
    """What the cards in view are about to do."""

    text: str
    cards: tuple[LyingCard, ...]
    ordered: bool
    needs: float | None
    """How many seconds the cards must rest before it happens, or None if it needs a tap."""
    act: Callable[[], None] | None = None
    """What happens, if the cards are not simply entered on the players' table."""
    candidates: tuple[str, ...] = ()
    """If the camera is unsure of the card, these are the ones that it may be."""

    @property
    def rested(self) -> float:
        return min(card.seconds for card in self.cards)


class Effect(NamedTuple):
    text: str
    seconds: float
    act: Callable[[], None]


def _scan(cards: Iterable[LyingCard], ordered: bool = True) -> Scan:
    return Scan(tuple(without_label(card.id) if card.lesson else card.id for card in cards), ordered=ordered)


class CameraGate:
    def __init__(self) -> None:
        self.proposal: Proposal | None = None
        self._now = 0.0
        self._counted_showings: set[int] = set()
        """A card that has counted must leave the picture before it can count again."""
        self._ignored_rests: dict[int, float | None] = {}
        """Cards that must be moved before they count.

        The value is None, or for a card that may have been drawn early, the time until which it can still count.
        """
        self._ignored_showings: set[int] = set()
        """A card that was once ignored may only have been nudged since, so spending it or ending a step takes a tap."""
        self._last_situation: object = None

    def for_table(self, view: InView, table: PublicTable) -> Callable[[], None] | None:
        """Return the action that the cards in view call for on the players' table, if any."""
        self._start_frame(view)
        if (situation := _situation(table)) != self._last_situation:
            self._last_situation = situation
            held = (card for card in self._uncounted(view) if not _is_in_a_deck(table, card))
            self._ignore(card for card in held if card.seconds >= SECONDS_TO_PROPOSE)
            self._ignored_showings.update(card.showing for card in view.unknown if card.seconds >= SECONDS_TO_PROPOSE)
        awaited = card_meaning.awaited(table)
        if awaited and (drawn := self._drawn(view, awaited)):
            return self._draw(view, table, awaited, drawn)
        if awaited and (early := self._drawn_too_early(view, awaited)):
            self.proposal = early
            return None
        self.proposal = self._proposal(view, table) or (self._doubt(view, table, awaited) if awaited else None)
        if proposal := self.proposal:
            if proposal.needs and proposal.rested >= proposal.needs:
                return partial(_enter, table, self.accept())
            if proposal.rested > SECONDS_TO_WAIT:
                self.decline()
        return self._explain(view, table)

    def for_private_table(self, view: InView, table: PrivateTable) -> Scan | None:
        """Return the cards that the Bio-Terrorist draws. Nothing is proposed, since the players would see it."""
        self._start_frame(view)
        awaited = card_meaning.awaited(table)
        drawn = self._drawn(view, awaited) if awaited else []
        if awaited and 0 < len(drawn) <= awaited.most and all(card.seconds >= SECONDS_TO_DRAW for card in drawn):
            return self._count(drawn)
        self._ignore(
            card for card in self._newly_at_rest(view) if card not in drawn or card.seconds > SECONDS_TO_MOVE_ON
        )
        return None

    def for_one_card(self, view: InView, table: Table, effects: Callable[[str], Effect | None]) -> bool:
        """Propose the effect of a card that was put down just now, and carry it out once the card has rested.

        Return False if there is no such card, or more than one. `effects` gives the effect for a card's id.
        """
        fresh = (card for card in self._uncounted(view) if card.showing not in self._ignored_showings)
        found = [(card, effect) for card in fresh if card.is_in_the_open and (effect := effects(card.id))]
        if len(found) != 1:
            return False
        self._start_frame(view)
        ((card, effect),), self._last_situation = found, _situation(table)
        if card.seconds >= effect.seconds:
            self._count([card])
            self.forget(view)
            effect.act()
        elif card.seconds >= SECONDS_TO_PROPOSE:
            self.proposal = Proposal(effect.text, (card,), True, effect.seconds, effect.act)
        return True

    def for_other_screen(self, view: InView, table: PublicTable | None) -> Scan | None:
        """Return the cards that have just come to rest while another page covers the game."""
        self._start_frame(view)
        rested = self._newly_at_rest(view)
        self._ignore_for_now(rested, table)
        self._ignore(card for card in view.unknown if card.seconds >= SECONDS_TO_DRAW)
        return _scan(rested) if rested else None

    def sees_a_draw(self, view: InView, table: PublicTable) -> bool:
        """Whether a card that the game waits for has rested long enough to count."""
        awaited = card_meaning.awaited(table)
        drawn = self._drawn(view, awaited) if awaited and not awaited.implies else []
        return any(card.seconds >= SECONDS_TO_DRAW for card in drawn)

    def accept(self) -> Scan:
        assert self.proposal
        proposal, self.proposal = self.proposal, None
        return self._count(proposal.cards, proposal.ordered)

    def choose(self, candidate: str) -> Scan:
        self.accept()
        return Scan((without_label(candidate),))

    def count_as_named(self, card: LyingCard) -> None:
        """A card that was named by touch must not count again when the camera comes to know it."""
        self._count([card])

    def decline(self) -> None:
        self._ignore(self.proposal.cards if self.proposal else ())
        self.proposal = None

    def forget(self, view: InView) -> None:
        """Ignore all the cards in view until they are moved."""
        self._ignore(view.cards)

    def proposal_for(self, table: Table) -> Proposal | None:
        """The proposal, unless a tap has changed the game since the camera last looked."""
        return self.proposal if self._last_situation == _situation(table) else None

    def _start_frame(self, view: InView) -> None:
        self._now, self.proposal = view.now, None

    def _uncounted(self, view: InView) -> list[LyingCard]:
        return [card for card in view.cards if card.showing not in self._counted_showings]

    def _newly_at_rest(self, view: InView) -> list[LyingCard]:
        return [
            card
            for card in self._uncounted(view)
            if card.seconds >= SECONDS_TO_DRAW and card.rest not in self._ignored_rests
        ]

    def _count(self, cards: Sequence[LyingCard], ordered: bool = True) -> Scan:
        self._counted_showings.update(card.showing for card in cards)
        return _scan(cards, ordered)

    def _ignore(self, cards: Iterable[LyingCard]) -> None:
        for card in cards:
            self._ignored_rests[card.rest] = None
            self._ignored_showings.add(card.showing)

    def _were_all_ignored(self, cards: Iterable[LyingCard]) -> bool:
        return all(card.showing in self._ignored_showings for card in cards)

    def _are_alone(self, view: InView, cards: Sequence[LyingCard], seconds: float) -> bool:
        """Whether the cards lie in the open, and no unknown card has come since `seconds` before them."""
        since = max(card.seconds for card in cards) + seconds
        others = (card for card in view.unknown if card.showing not in self._counted_showings)
        return all(card.is_in_the_open for card in cards) and all(card.seconds > since for card in others)

    def _ignore_for_now(self, cards: Iterable[LyingCard], table: PublicTable | None) -> None:
        """Ignore these cards, but let one that may be fresh off a deck count if its step comes soon."""
        for card in cards:
            self._ignore([card])
            if table and _is_in_a_deck(table, card):
                self._ignored_rests[card.rest] = self._now + SECONDS_TO_WAIT

    def _drawn(self, view: InView, awaited: Awaited) -> list[LyingCard]:
        def is_in_time(card: LyingCard) -> bool:
            if card.rest not in self._ignored_rests:
                return True
            until = self._ignored_rests[card.rest]
            return not awaited.implies and until is not None and self._now <= until

        return [card for card in self._uncounted(view) if awaited.takes(ScannedCard.of(card.id)) and is_in_time(card)]

    def _drawn_too_early(self, view: InView, awaited: Awaited) -> Proposal | None:
        """Propose the cards that were put down before their step, and have lain there too long to count unasked."""
        waiting = (card for card in self._uncounted(view) if self._ignored_rests.get(card.rest) is not None)
        cards = tuple(card for card in waiting if awaited.takes(ScannedCard.of(card.id)))
        if not 0 < len(cards) <= awaited.most:
            return None
        text = tr("Drawn: {cards}", cards=titles(ScannedCard.of(card.id).card for card in cards))
        return Proposal(text, cards, False, None)

    def _draw(
        self, view: InView, table: PublicTable, awaited: Awaited, drawn: list[LyingCard]
    ) -> Callable[[], None] | None:
        if sum(ScannedCard.of(card.id).deck == awaited.deck for card in drawn) > awaited.most:
            return self._refuse_too_many(table, awaited, drawn)
        group = next(group for group in view.groups if drawn[0] in group.cards)
        cards = tuple(card for card in drawn if card in group.cards)
        needs: float | None = SECONDS_TO_DRAW
        if awaited.implies:
            alone = self._are_alone(view, cards, SECONDS_TO_PROPOSE)
            evident = awaited.evident and alone and not self._were_all_ignored(cards)
            needs = SECONDS_TO_MOVE_ON if evident else None
        proposal = Proposal(awaited.implies, cards, group.ordered, needs)
        if proposal.needs and proposal.rested >= proposal.needs:
            return partial(_enter, table, self._count(cards, group.ordered))
        if awaited.implies and proposal.rested >= SECONDS_TO_PROPOSE:
            self.proposal = proposal
        return None

    def _refuse_too_many(
        self, table: PublicTable, awaited: Awaited, drawn: list[LyingCard]
    ) -> Callable[[], None] | None:
        if any(card.seconds < SECONDS_TO_DRAW for card in drawn):
            return None
        self._ignore(drawn)
        text = trn(
            "Too many cards are in view: only {n} is due. Take them away, and put down the one that was drawn.",
            "Too many cards are in view: only {n} are due. Take them away, and put down those that were drawn.",
            awaited.most,
        )
        return partial(table.refuse, text)

    def _proposal(self, view: InView, table: PublicTable) -> Proposal | None:
        playable = [card for card in self._uncounted(view) if card_meaning.is_playable(table, ScannedCard.of(card.id))]
        fresh = [card for card in playable if card.rest not in self._ignored_rests]
        if not fresh or any(card.seconds < SECONDS_TO_PROPOSE for card in fresh):
            return None
        candidates = [playable] if fresh == playable else [playable, fresh]
        for cards in candidates:
            shown = [ScannedCard.of(card.id) for card in cards]
            if meaning := card_meaning.meaning(table, shown):
                alone = cards == playable and self._are_alone(view, cards, SECONDS_TO_WAIT)
                evident = meaning.evident and alone and not self._were_all_ignored(cards)
                return Proposal(meaning.text, tuple(cards), True, SECONDS_TO_SPEND if evident else None)
        return None

    def _doubt(self, view: InView, table: PublicTable, awaited: Awaited) -> Proposal | None:
        """Ask about a card that is most like one that is due, but was not read for certain."""
        for card in view.unknown:
            due = tuple(each for each in card.candidates if awaited.takes(ScannedCard.of(each)))
            is_new = card.showing not in self._counted_showings and card.rest not in self._ignored_rests
            is_secret = table.state.hidden_hands and awaited.deck == "player"
            if due and due[0] == card.candidates[0] and is_new and not is_secret and card.seconds >= SECONDS_TO_DRAW:
                return Proposal(tr("Which card is it?"), (card,), True, None, candidates=due)
        return None

    def _explain(self, view: InView, table: PublicTable) -> Callable[[], None] | None:
        """Ignore the resting cards that mean nothing now. If there is just one, say why it does not count."""
        proposed = self.proposal.cards if self.proposal else ()
        idle = [card for card in self._newly_at_rest(view) if card not in proposed]
        self._ignore_for_now(idle, table)
        if (
            len(idle) == 1
            and idle[0].is_in_the_open
            and card_meaning.needs_explaining(table, ScannedCard.of(idle[0].id))
        ):
            return partial(_enter, table, _scan(idle))
        if view.foreign:
            return partial(table.refuse, tr("That code is not one of this app's card labels."))
        return None


def _situation(table: Table) -> object:
    """A value that changes whenever the cards in view could come to mean something else."""
    return id(table), id(table.sight.last), table.opened, table.draft


def _is_in_a_deck(table: PublicTable, card: LyingCard) -> bool:
    shown, state = ScannedCard.of(card.id), table.state
    if shown.deck == "player":
        return state.player_deck.holds(shown.card)
    return shown.deck == "sequence" or (shown.deck == "infection" and shown.card in state.infection_deck.cards)


def _enter(table: PublicTable, scan: Scan) -> None:
    table.scan(scan.cards, ordered=scan.ordered)
