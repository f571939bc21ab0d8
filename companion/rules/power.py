"""The named points where roles, events and challenges change the rules.

The core asks every power in play, in this order: roles by seat, then events and continuing effects as they were
played, then challenges. A unit overrides only the points that it changes, and registers itself by having an `id`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from companion.rules.language import later

if TYPE_CHECKING:
    from companion.rules.actions.cure import Price
    from companion.rules.entry import Entry
    from companion.rules.event import Event
    from companion.rules.form import Slot
    from companion.rules.state import State, Step

BOXES = {"base": later("Pandemic"), "brink": later("On the Brink"), "lab": later("In the Lab")}

ROLES: dict[str, type[Role]] = {}
EVENTS: dict[str, Event] = {}
CHALLENGES: dict[str, Challenge] = {}
EPIDEMICS: dict[str, Epidemic] = {}
MUTATIONS: dict[str, MutationEvent] = {}
UNITS: dict[str, type[Power]] = {}


@dataclass(frozen=True)
class Power:
    seat: str = ""
    """The seat that this power is about: a role's player, or the one that an event was played for."""

    id: ClassVar[str]
    box: ClassVar[str] = "base"
    text: ClassVar[str]
    """What it does, in our words."""
    adds_options: ClassVar[Mapping[str, Slot]] = {}
    """By verb, an option that entries may carry only while this power is in play."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "id" in vars(cls):
            UNITS[cls.id] = cls
            cls.register()

    @classmethod
    def register(cls) -> None:
        pass

    def lasts(self, state: State) -> str:
        """When this effect ends, for the reminder on the screen; empty if it never does."""
        return ""

    # Any entry

    def check_entry(self, state: State, entry: Entry) -> None:
        """Refuse an action that the core would allow."""

    def vary(self, state: State, entry: Entry) -> Iterable[Entry]:
        """Further ways to write an action, with the options that this power adds."""
        return ()

    def after_entry(self, state: State, entry: Entry) -> None:
        """An action has been carried out."""

    def observe(self, state: State) -> None:
        """Any entry has been carried out, a correction included."""

    # Setup and turns

    def on_new_game(self, state: State) -> None:
        pass

    def on_setup_infection(self, state: State, city: str, number: int) -> None:
        """The `number`th setup card, counted from 1, has had its cubes."""

    def awaits_deal(self, state: State) -> str:
        """The prompt for a hand that is still to be dealt, besides the players'."""
        return ""

    def cards_set_aside(self, state: State) -> int:
        """How many player cards, besides the hands, come off the deck before it is cut."""
        return 0

    def before_piles(self, state: State) -> None:
        """The hands are dealt, and the player deck is about to be cut."""

    def before_turn(self, state: State) -> None:
        """`state.turn` has just changed: the moment for effects to run out."""

    def on_turn_start(self, state: State) -> None:
        pass

    def on_turn_end(self, state: State) -> None:
        pass

    def takes_turn(self, state: State) -> bool:
        """A player's turn has ended. True if this power has set up a turn of its own to come next."""
        return False

    def plan_turn(self, state: State, steps: list[Step]) -> list[Step]:
        """The steps of `state.turn`'s turn, in order."""
        return steps

    def next_seat(self, state: State, seat: str) -> str:
        return seat

    def actions(self, seat: str, actions: int) -> int:
        return actions

    def action_cost(self, state: State, entry: Entry, cost: int) -> int:
        return cost

    def hand_limit(self, state: State, seat: str, limit: int) -> int:
        """A power may only raise it."""
        return limit

    # Moving

    def alters_moves(self, state: State) -> bool:
        """Whether it may now refuse, vary or price a move, so that moves cannot be listed without judging each."""
        return False

    def lends_pawns(self, state: State, seat: str) -> Iterable[str]:
        """Other players' pawns that `seat` may move as if they were their own."""
        return ()

    def keeps_flight_card(self, seat: str) -> bool:
        return False

    def check_leaving(self, state: State, pawn: str) -> None:
        """Refuse to let a pawn leave its city, whoever moves it."""

    def on_enter(self, state: State, pawn: str) -> None:
        pass

    # The other actions

    def stations_for(self, state: State, seat: str) -> Iterable[str]:
        """Stations that `seat` may use, besides the ordinary ones."""
        return ()

    def on_sabotage(self, state: State) -> None:
        pass

    def builds_free(self, seat: str) -> bool:
        return False

    def gives_any_card(self, seat: str) -> bool:
        return False

    def treats_in(self, state: State, seat: str) -> Iterable[str]:
        """Cities other than their own where `seat` may Treat."""
        return ()

    def cubes_treated(self, state: State, seat: str, cubes: int) -> int:
        return cubes

    def price_cure(self, state: State, entry: Entry, price: Price) -> None:
        pass

    def on_cure(self, state: State, entry: Entry) -> None:
        pass

    def on_eradication(self, state: State, color: str) -> None:
        pass

    def is_won(self, state: State, won: bool) -> bool:
        return won

    def also_wins(self, state: State) -> str:
        """Why the game is won now without the usual cures, if it is."""
        return ""

    def wins_without_cards(self, state: State) -> str:
        """Why running out of player cards is a win, if it is."""
        return ""

    def outcome(self, state: State, result: str) -> str:
        return result

    # Infections

    def infection_rate(self, rate: int) -> int:
        return rate

    def infection_cards(self, state: State, drawn: tuple[str, ...], cards: int) -> int:
        """How many cards the infect step takes, given those that it has had."""
        return cards

    def skips_infections(self, state: State) -> bool:
        """Asked until the infect step's first card is drawn. A power that says yes is spent."""
        return False

    def infection_cubes(self, state: State, city: str, cubes: int) -> int:
        return cubes

    def after_infection(self, state: State, card: str) -> None:
        """A card of the infect step has had its own color's cubes."""

    def shields(self, state: State, city: str, color: str) -> bool:
        return False

    def outbreak_count(self, state: State, color: str, steps: int) -> int:
        return steps

    def on_outbreak(self, state: State, city: str, color: str) -> None:
        """Before its cubes spread."""

    def first_outbreak_cubes(self, state: State, color: str, cubes: int) -> int:
        return cubes

    def stops_chains(self) -> bool:
        return False

    def may_be_strain(self, color: str, allowed: bool) -> bool:
        return allowed


class Role(Power):
    keeps_samples: ClassVar[bool] = False
    keeps_event: ClassVar[bool] = False
    free_lab_actions: ClassVar[tuple[str, ...]] = ()
    """One of these is free once a turn."""

    @classmethod
    def register(cls) -> None:
        ROLES[cls.id] = cls

    def on_assign(self, state: State) -> None:
        """A player has taken this role in mid-game."""

    def on_retire(self, state: State) -> None:
        """A player is giving this role up."""


class Challenge(Power):
    also_needs: ClassVar[tuple[str, ...]] = ()
    """Boxes besides its own."""
    excludes: ClassVar[Mapping[str, str]] = {}
    """Challenges that it cannot be combined with, each with the reason."""
    players: ClassVar[tuple[int, ...]] = ()
    """The numbers of roles that it is played with, if not the usual ones."""
    bars: ClassVar[tuple[str, ...]] = ()
    """Roles and cards that are left out."""
    tests_need_purple: ClassVar[bool] = False
    extra_seat: ClassVar[bool] = False
    """One of the people at the table plays it, and has no role."""

    @classmethod
    def register(cls) -> None:
        CHALLENGES[cls.id] = cls()

    def starters(self, state: State) -> dict[str, str]:
        """If it is not the most populous city that starts: whom `first` may name, with the seat that then begins."""
        return {}

    def advice(self, players: int) -> str:
        """A warning for a game with so many roles."""
        return ""

    def setup_notes(self, state: State) -> list[tuple[str, str]]:
        """What to do with this challenge's pieces before the first infections, each after the deck it is about."""
        return []


class Epidemic(Power):
    continuing: ClassVar[bool] = False

    @classmethod
    def register(cls) -> None:
        EPIDEMICS[cls.id] = cls()

    def after_infecting(self, state: State) -> None:
        """Between the epidemic's infection and its intensify step."""


class MutationEvent(Power):
    @classmethod
    def register(cls) -> None:
        MUTATIONS[cls.id] = cls()

    def resolve(self, state: State) -> None:
        raise NotImplementedError
