"""What the players say that a turn changed."""

from collections import Counter
from collections.abc import Hashable, Mapping

from msgspec import Struct

from companion.rules import State
from companion.rules.challenges.lab.actions import LabAction
from companion.rules.challenges.solo import CdcAction
from companion.rules.model.cities import CITIES
from companion.rules.play.event import Event
from companion.rules.play.verb import Action, Verb

GONE = "gone"
"""The card is no longer where it was. It may have been spent or passed on."""
SPENT = "spent"
STORED = "stored"
BOXED = "boxed"
"""The event was played from the Contingency Planner's store."""

Cube = tuple[str, str]
"""A place and a color."""

_ON_THE_BOARD = ("seat", "city", "cube")


class Result(Struct, frozen=True):
    """Whatever it leaves out is taken to be unchanged, unless no legal way leaves it so."""

    pawns: Mapping[str, str] = {}
    cubes: Mapping[Cube, int] = {}
    """How many cubes left each city. A power may take more of them."""
    samples: Mapping[Cube, int] = {}
    """How many of those cubes went to a dish or a role card. In corrections, a city can gain cubes too."""
    cards: Mapping[str, str] = {}
    """For each card that moved: the seat that holds it now, `GONE`, `SPENT`, `STORED` or `BOXED`."""
    stations: frozenset[str] = frozenset()
    """The cities that got a station."""
    cures: frozenset[str] = frozenset()
    captured: bool = False
    passed: frozenset[str] = frozenset()
    """Cities that a pawn entered. They count only while the Bio-Terrorist is hidden."""
    closed: frozenset[str] = frozenset()
    """The cities whose station was moved away."""

    @classmethod
    def between(cls, before: State, after: State) -> "Result":
        """Return all that differs between two states of one actions step."""
        was, now = Counter(before.cubes), Counter(after.cubes)
        cards = {}
        for card in sorted(moved_cards(before, after)):
            cards[card] = place_of(after, card) or (GONE if before.holder(card) == before.turn else SPENT)
        cards |= dict.fromkeys(sorted(played_from_store(after) - played_from_store(before)), BOXED)
        return cls(
            {seat: city for seat, city in after.pawns.items() if city != before.pawns[seat]},
            {cube: number for cube, number in (was - now).items() if cube[0] in CITIES},
            dict(now - was),
            cards,
            frozenset(after.stations).difference(before.stations),
            frozenset(color for color in after.diseases if after.is_cured(color) and not before.is_cured(color)),
            is_captured(after) and not is_captured(before),
            closed=frozenset(before.stations).difference(after.stations),
        )

    def then(self, later: "Result") -> "Result":
        """Return the result of this one followed by another."""
        return Result(
            {**self.pawns, **later.pawns},
            Counter(self.cubes) + Counter(later.cubes),
            Counter(self.samples) + Counter(later.samples),
            {**self.cards, **later.cards},
            self.stations | later.stations,
            self.cures | later.cures,
            self.captured or later.captured,
            self.passed | later.passed,
            self.closed | later.closed,
        )


def place_of(state: State, card: str) -> str:
    """Return the seat whose hand has a card, or `STORED`, or "" if nobody holds it."""
    seat = state.holder(card)
    if not seat:
        return ""
    return seat if card in state.hands[seat] else STORED


def played_from_store(state: State) -> set[str]:
    face_up = (effect.id for effect in state.effects if isinstance(effect, Event) and effect.was_stored)
    return {*state.player_removed, *face_up}


def moved_cards(before: State, after: State) -> set[str]:
    moved: set[str] = set()
    for seat, hand in before.hands.items():
        if hand is not after.hands[seat]:
            moved |= set(hand) ^ set(after.hands[seat])
    if before.stored is not after.stored:
        moved |= set(before.stored.values()) ^ set(after.stored.values())
    return moved


def is_captured(state: State) -> bool:
    return bool(state.terrorist and state.terrorist.captured)


def is_hunted(state: State) -> bool:
    """Return whether the Bio-Terrorist is hidden, so that each city on a pawn's way could give him away."""
    return bool(state.terrorist) and state.terrorist_status == "hidden"


def can_be_stated(verb: Verb) -> bool:
    """Return whether a result can stand for this verb's entries. The others name things that the map does not show."""
    if isinstance(verb, Event):
        return all(slot.kind in _ON_THE_BOARD for slot in verb.slots)
    if isinstance(verb, Action):
        return verb.name != "end" and not isinstance(verb, LabAction | CdcAction)
    return verb.name == "discard"


def outcome(state: State) -> Hashable:
    """Return what is left after some actions. Two ways with the same outcome need no question."""
    return (
        tuple(state.pawns.values()),
        frozenset(state.cubes.items()),
        tuple(map(frozenset, state.hands.values())),
        tuple(state.stored.values()),
        frozenset(state.player_removed),
        frozenset(state.stations),
        tuple(state.diseases.values()),
        frozenset(effect.id for effect in state.effects),
        tuple(map(frozenset, state.teams.awards.values())) if state.teams else (),
        is_captured(state),
        state.result,
    )
