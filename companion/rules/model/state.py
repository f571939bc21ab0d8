"""Everything that is true of a game at one moment, with the steps and powers that it holds and that act on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from inspect import isfunction
from typing import ClassVar, NamedTuple, NoReturn

from msgspec import Struct

from companion.rules.model.cards import EVENT_CARDS
from companion.rules.model.cities import CITIES, COLORS, PURPLE
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Ending, EndReason, GameEnded, Happening, Kind, Note
from companion.rules.model.infection_deck import InfectionDeck
from companion.rules.model.lab import Lab, ResearchLine
from companion.rules.model.level import Level
from companion.rules.model.message import Message, Phrase
from companion.rules.model.player_deck import PlayerDeck
from companion.rules.model.price import Price
from companion.rules.model.refusal import Forbidden, Refusal
from companion.rules.model.seats import BT, CDC, SEATS, TEAMS, team_of
from companion.rules.model.slot import Slot
from companion.rules.model.solo import Solo
from companion.rules.model.teams import Teams
from companion.rules.model.terms import Player
from companion.rules.model.terrorist import CHALLENGE, Terrorist
from companion.rules.model.viewer import TABLE, Viewer

RATE_TRACK = (2, 2, 2, 3, 3, 4, 4)
LAST_RATE_SPACE = len(RATE_TRACK) - 1
MAX_OUTBREAKS = 8
MAX_STATIONS = 6
CUBES = 24
"""The supply of each of the four colors."""
MAX_CUBES = 3
HAND_LIMIT = 7
ACTIONS = 4
ROLES: dict[str, type[Role]] = {}
CHALLENGES: dict[str, Challenge] = {}
UNITS: dict[str, type[Power]] = {}


_UNNAMED = {seat: Player(seat) for seat in (*SEATS, *TEAMS, "")}


class GameOver(Exception):
    """This is raised to stop whatever was being resolved, because a game ends at once."""


class Step(Struct, frozen=True):
    """Something still to do. The top step either waits for an entry or runs by itself."""

    awaits: ClassVar[str] = ""
    in_setup: ClassVar[bool] = False
    no_events: ClassVar[str] = ""
    """Why events are barred, if not because a card is being resolved."""
    by_lot: ClassVar[bool] = False
    """Its entry is picked at random among the legal ones."""

    def run(self, state: State) -> bool:
        """Do what needs no entry. Return True if that changed the steps, and False if an entry is awaited."""
        return False

    def prompt(self, state: State) -> Phrase:
        """Return what the table is to do next."""
        raise NotImplementedError

    def allows_events(self) -> bool:
        return False


class CardListener:
    """The flow of cards announces here what has come up. The board answers with cubes and outbreaks."""

    def on_new_game(self, state: State) -> None:
        """The seats, challenges and decks are known."""

    def on_setup_card(self, state: State, city: str, number: int) -> None:
        """The `number`th infection card of setup, counted from 1, has come up."""

    def on_infection_card(self, state: State, card: str) -> None:
        """A card of the infect step has come up."""

    def on_bottom_card(self, state: State, city: str, color: str, amount: int) -> None:
        """An epidemic or a Mutation has turned up this city from the bottom, for so many cubes of this color."""

    def on_card_effect(self, state: State, card: Power) -> None:
        """A drawn player card has an immediate effect on the board, which is its `change_board`."""


class Pieces(NamedTuple):
    """What stands on the map."""

    pawns: Mapping[str, str]
    stations: tuple[str, ...]
    cubes: Mapping[tuple[str, str], int]
    outbreaks: int


Hook = Callable[..., object]
"""A method of `Power`."""


@dataclass
class State:
    """Only `apply` changes a state, and only the copy that it is about to return."""

    steps: list[Step] = field(default_factory=list)
    level: Level = Level.ACTIONS
    board: CardListener | None = None
    """It is None at the level of cards. Then there are no pawns, stations or supply, and no cubes outside the lab."""
    last_pieces: Pieces | None = None
    """The map as it stood when the game dropped to the level of cards."""
    boxes: tuple[str, ...] = ()
    difficulty: int = 0
    without: tuple[str, ...] = ()
    """The roles and events that a house rule bans."""
    chosen_events: tuple[str, ...] = ()
    """The events of the player deck, if the table picked them."""
    hidden_hands: bool = False
    own_hands: tuple[str, ...] = ()
    """In a seat's own view, the hidden hands that lie open to it."""
    names: Mapping[str, str] = field(default_factory=dict)

    pawns: Mapping[str, str] = field(default_factory=dict)
    stations: tuple[str, ...] = ()
    cubes: dict[tuple[str, str], int] = field(default_factory=dict)
    """The cubes by place and color, without zeros. A place is a city, a seat, a dish or a research line."""
    supply: dict[str, int] = field(default_factory=dict)
    boxed_cubes: Mapping[str, int] = field(default_factory=dict)
    diseases: dict[str, str] = field(default_factory=dict)
    outbreaks: int = 0
    epidemics: int = 0
    strain: str | None = None
    terrorist: Terrorist | None = None
    lab: Lab | None = None
    teams: Teams | None = None
    solo: Solo | None = None
    appeared: frozenset[str] = frozenset()
    """The colors that have ever left the supply."""
    rate_start: int = 0
    card_values: Mapping[tuple[str, str], str] = field(default_factory=dict)

    player_deck: PlayerDeck = field(default_factory=PlayerDeck)
    hands: dict[str, tuple[str, ...]] = field(default_factory=dict)
    stored: Mapping[str, str] = field(default_factory=dict)
    player_discard: tuple[str, ...] = ()
    player_removed: tuple[str, ...] = ()
    infection_deck: InfectionDeck = field(default_factory=InfectionDeck)
    infection_discard: tuple[str, ...] = ()
    infection_removed: tuple[str, ...] = ()

    _roles: Mapping[str, Role] = field(default_factory=dict)
    _effects: tuple[Power, ...] = ()
    _challenges: tuple[Challenge, ...] = ()
    # Setting `roles`, `effects` or `challenges` brings these up to date.
    powers: tuple[Power, ...] = field(default=(), compare=False, repr=False)
    power_ids: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    altering_powers: tuple[Power, ...] = field(default=(), compare=False, repr=False)
    powers_with: Mapping[Hook, tuple[Power, ...]] = field(default_factory=lambda: _NO_POWERS, compare=False, repr=False)
    """For each hook, the powers that override it. Asking only those saves most calls."""

    turn: str = ""
    turns: int = 0
    allowance: int = 0
    actions_left: int = 0
    unspent: int = 0
    """The actions that were left when the actions step last ended."""
    acting: str = ""
    """Who gets the credit for the latest entry: an event's player, or else the current one."""
    marks: frozenset[str] = frozenset()
    """What has been done this turn, for rules that ask."""
    result: str | None = None
    ending: Ending | None = None

    overruling: bool = False
    """The next entry may break rules, as far as the pieces allow."""
    previous: Entry | None = None
    happenings: list[Happening] = field(default_factory=list, compare=False)
    """What the latest entry caused."""

    def copy(self) -> State:
        """Return a state that can be changed. A field typed `Mapping` is shared, and is replaced to change it."""
        twin = object.__new__(State)
        twin.__dict__ = self.__dict__.copy()
        twin.steps = self.steps.copy()
        twin.cubes = self.cubes.copy()
        twin.supply = self.supply.copy()
        twin.diseases = self.diseases.copy()
        twin.hands = self.hands.copy()
        twin.happenings = []
        if self.lab:
            twin.lab = self.lab.copy()
        if self.teams:
            twin.teams = self.teams.copy()
        return twin

    @property
    def roles(self) -> Mapping[str, Role]:
        return self._roles

    @roles.setter
    def roles(self, roles: Mapping[str, Role]) -> None:
        self._roles = roles
        self._list_powers()

    @property
    def effects(self) -> tuple[Power, ...]:
        """The lasting events and continuing epidemics, in the order in which they were played."""
        return self._effects

    @effects.setter
    def effects(self, effects: tuple[Power, ...]) -> None:
        self._effects = effects
        self._list_powers()

    @property
    def challenges(self) -> tuple[Challenge, ...]:
        return self._challenges

    @challenges.setter
    def challenges(self, challenges: tuple[Challenge, ...]) -> None:
        self._challenges = challenges
        self._list_powers()

    def _list_powers(self) -> None:
        self.powers = (*self._roles.values(), *self._effects, *self._challenges)
        self.power_ids = frozenset([power.id for power in self.powers])
        self.altering_powers = tuple([power for power in self.powers if power.may_alter])
        self.powers_with = powers_with = _NO_POWERS.copy()
        for power in self.powers:
            for hook in power.hooks:
                powers_with[hook] += (power,)

    @property
    def step(self) -> Step:
        return self.steps[-1]

    @property
    def awaiting(self) -> str:
        return self.steps[-1].awaits

    @property
    def is_acting(self) -> bool:
        """Whether someone may be taking actions. Without a board, the players act while their draw is awaited."""
        return self.awaiting == "action" or (not self.board and self.awaiting == "draw")

    @property
    def seats(self) -> list[str]:
        return list(self.roles)

    @property
    def rate_marker(self) -> int:
        marker = self.rate_start + self.epidemics
        return marker if marker < LAST_RATE_SPACE else LAST_RATE_SPACE

    @property
    def infection_rate(self) -> int:
        rate = RATE_TRACK[self.rate_marker]
        for power in self.powers_with[Power.infection_rate]:
            rate = power.infection_rate(rate)
        return rate

    @property
    def bt(self) -> Terrorist:
        if not self.terrorist:
            raise Refusal("no-terrorist", Message("This game has no Bio-Terrorist."))
        return self.terrorist

    @property
    def terrorist_status(self) -> str:
        if self.diseases[PURPLE] == "eradicated":
            return "out"
        return "captured" if self.bt.captured else "spotted" if self.bt.city in self.pawns.values() else "hidden"

    @property
    def lines(self) -> dict[str, ResearchLine]:
        """The open research lines. A game without the lab has none."""
        return self.lab.lines if self.lab else {}

    def player(self, seat: str) -> Player:
        """Return a seat as a value of a message."""
        if not self.names:
            return _UNNAMED[seat]
        seats = (*self.hands, BT) if self.terrorist else self.hands
        return Player(seat, tuple([(each, self.names.get(each, "")) for each in seats]))

    def terrorist_name(self, *, mid_sentence: bool = False) -> Phrase:
        """Return the Bio-Terrorist as the subject of a message: by name, if the player has one."""
        if self.names.get(BT):
            return self.player(BT)
        return Message("the Bio-Terrorist") if mid_sentence else Message("The Bio-Terrorist")

    def role_name(self, seat: str) -> str:
        return {BT: CHALLENGE, CDC: "solo"}.get(seat) or self.roles[seat].id

    @property
    def people(self) -> list[str]:
        """Every seat, the Bio-Terrorist's too."""
        return [*self.roles, BT] if self.terrorist else list(self.roles)

    @property
    def places(self) -> dict[str, str]:
        """The cities of the pawns on the board, with the Bio-Terrorist's if it is known and he is at large."""
        at_large = self.terrorist and self.terrorist_status in ("hidden", "spotted")
        if self.teams and self.step.in_setup:
            return {seat: city for seat, city in self.pawns.items() if team_of(seat) in self.teams.stations}
        return {**self.pawns, BT: self.bt.city} if at_large and self.bt.city else dict(self.pawns)

    def has(self, unit: Power | type[Power]) -> bool:
        """Return whether a role or card is part of this game."""
        if unit.id in self.without or (
            self.chosen_events and unit.id in EVENT_CARDS and unit.id not in self.chosen_events
        ):
            return False
        for challenge in self._challenges:
            if unit.id in challenge.bars:
                return False
        return unit.box in self.boxes

    def hides(self, seat: str) -> bool:
        """Return whether the rules' sentences keep quiet about what is in this hand."""
        return self.hidden_hands and seat != CDC and seat not in self.own_hands

    def stations_for(self, seat: str) -> tuple[str, ...]:
        stations = self.stations
        for power in self.powers_with[Power.stations_for]:
            stations += tuple(power.stations_for(self, seat))
        return stations

    def cubes_at(self, place: str, color: str) -> int:
        return self.cubes.get((place, color), 0)

    def colors_at(self, place: str) -> list[str]:
        colors = []
        for color in self.diseases:
            if (place, color) in self.cubes:
                colors.append(color)
        return colors

    def infected(self, color: str) -> dict[str, int]:
        """Return the cities that have cubes of a color, with how many."""
        return {place: n for (place, cube), n in self.cubes.items() if cube == color and place in CITIES}

    def holder(self, card: str) -> str | None:
        """Return who has a player card, in hand or stored."""
        for seat, hand in self.hands.items():
            if card in hand or (self.stored and self.stored.get(seat) == card):
                return seat
        return None

    def city_cards(self, seat: str) -> list[str]:
        return [card for card in self.hands[seat] if card in CITIES]

    def hand_limit(self, seat: str) -> int:
        limit = HAND_LIMIT
        for power in self.powers_with[Power.hand_limit]:
            limit = power.hand_limit(self, seat, limit)
        return limit

    def actions_for(self, seat: str) -> int:
        actions = ACTIONS
        for power in self.powers_with[Power.actions]:
            actions = power.actions(seat, actions)
        return actions

    def is_cured(self, color: str) -> bool:
        return self.diseases[color] != "active"

    def emit(self, happening: Happening) -> None:
        self.happenings.append(happening)

    def note(self, kind: Kind, message: Phrase, color: str = "", audience: Viewer = TABLE) -> None:
        """Emit a happening that has no class of its own."""
        self.happenings.append(Note(kind, message, color, audience))

    def push(self, *steps: Step) -> None:
        """Do these steps next, in the order given."""
        self.steps += steps[::-1]

    def end(self, result: str, ending: Ending) -> NoReturn:
        for power in self.powers_with[Power.outcome]:
            result = power.outcome(self, result)
        self.result, self.ending = result, ending
        self.steps = [Over()]
        self.emit(GameEnded(result, ending))
        raise GameOver

    def check_for_win(self) -> None:
        won = all(map(self.is_cured, COLORS))
        for power in self.powers_with[Power.is_won]:
            won = power.is_won(self, won)
        if won:
            uncured = tuple(color for color in self.diseases if not self.is_cured(color))
            self.end("win", Ending(EndReason.FOUR_CURED if uncured else EndReason.ALL_CURED, colors=uncured))
        for power in self.powers_with[Power.also_wins]:
            if ending := power.also_wins(self):
                self.end("win", ending)


def forbid(state: State, rule: str, message: Phrase) -> None:
    """Refuse, unless the table is overruling. Nothing is waived in the Bio-Terrorist's turn."""
    if state.turn == BT:
        raise Refusal(rule, message)
    if not state.overruling:
        raise Forbidden(rule, message)


class WinCheck(Step, frozen=True):
    """This step checks for a win after the rest of its entry, so that no game ends with an event half done."""

    def run(self, state: State) -> bool:
        state.steps.pop()
        state.check_for_win()
        return True


class Over(Step, frozen=True):
    awaits = "over"

    def prompt(self, state: State) -> Phrase:
        return Message("The game is over")


@dataclass(frozen=True)
class Power:
    """The named points where roles, events and challenges change the rules.

    The core asks every power in play, in this order: roles by seat, then events and continuing effects as they were
    played, then challenges. A unit overrides only the points that it changes, and registers itself by having an `id`.
    """

    seat: str = ""
    """The seat that this power is about: a role's player, or the one that an event was played for."""

    id: ClassVar[str]
    box: ClassVar[str] = "base"
    text: ClassVar[str]
    """What it does, in our words."""
    face_up: ClassVar[bool] = False
    """An event card that stays on the table, out of the discard, while its effect lasts."""
    adds_options: ClassVar[Mapping[str, Slot]] = {}
    """By verb, an option that entries may carry only while this power is in play."""
    hooks: ClassVar[tuple[Hook, ...]] = ()
    """The hooks that it overrides. This and `may_alter` are worked out for each subclass."""
    may_alter: ClassVar[bool] = False
    """It overrides one of the hooks that `alters` names."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.hooks = tuple(hook for hook in _NO_POWERS if getattr(cls, hook.__name__) is not hook)
        cls.may_alter = not {Power.check_entry, Power.vary, Power.action_cost, Power.check_leaving}.isdisjoint(
            cls.hooks
        )
        if "id" in vars(cls):
            UNITS[cls.id] = cls
            cls.register()

    @classmethod
    def register(cls) -> None:
        pass

    def lasts(self, state: State) -> Phrase | None:
        """Say when this effect ends, for the reminder on the screen. Return None if it never does."""
        return None

    # Any entry

    def alters(self, state: State, verb: str) -> bool:
        """Return False only if `check_entry`, `vary`, `action_cost` and `check_leaving` now leave this verb alone.

        That lets `legal` list the verb's entries without judging each. Overriding it changes nothing but the speed.
        """
        return True

    def rules_out(self, state: State, verb: str) -> bool:
        """Return True if `check_entry` would now refuse every entry of this verb. This too only saves time."""
        return False

    def check_entry(self, state: State, entry: Entry) -> None:
        """Refuse an action that the core would allow."""

    def vary(self, state: State, entry: Entry) -> Iterable[Entry]:
        """Return further ways to write an action, with the options that this power adds."""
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

    def awaits_deal(self, state: State) -> Phrase | None:
        """Return the prompt for a hand that is still to be dealt, besides the players'."""
        return None

    def cards_set_aside(self, state: State) -> int:
        """Return how many player cards, besides the hands, come off the deck before it is cut."""
        return 0

    def before_piles(self, state: State) -> None:
        """The hands are dealt, and the player deck is about to be cut."""

    def before_turn(self, state: State) -> None:
        """`state.turn` has just changed. Effects that last for a round end here."""

    def on_turn_start(self, state: State) -> None:
        pass

    def on_turn_end(self, state: State) -> None:
        pass

    def takes_turn(self, state: State) -> bool:
        """A player's turn has ended. Return True if this power has set up a turn of its own to come next."""
        return False

    def plan_turn(self, state: State, steps: list[Step]) -> list[Step]:
        """Return the steps of `state.turn`'s turn, in order."""
        return steps

    def next_seat(self, state: State, seat: str) -> str:
        return seat

    def actions(self, seat: str, actions: int) -> int:
        return actions

    def action_cost(self, state: State, entry: Entry, cost: int) -> int:
        return cost

    def hand_limit(self, state: State, seat: str, limit: int) -> int:
        """Return a seat's hand limit. A power may only raise it."""
        return limit

    # Moving

    def lends_pawns(self, state: State, seat: str) -> Iterable[str]:
        """Return other players' pawns that `seat` may move as if they were their own."""
        return ()

    def keeps_flight_card(self, seat: str) -> bool:
        return False

    def check_leaving(self, state: State, pawn: str) -> None:
        """Refuse to let a pawn leave its city, whoever moves it."""

    def on_enter(self, state: State, pawn: str) -> None:
        pass

    # The other actions

    def stations_for(self, state: State, seat: str) -> Iterable[str]:
        """Return stations that `seat` may use, besides the ordinary ones."""
        return ()

    def on_sabotage(self, state: State) -> None:
        pass

    def builds_free(self, seat: str) -> bool:
        return False

    def gives_any_card(self, seat: str) -> bool:
        return False

    def treats_in(self, state: State, seat: str) -> Iterable[str]:
        """Return cities other than their own where `seat` may Treat."""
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

    def also_wins(self, state: State) -> Ending | None:
        """Return why the game is won now without the usual cures, if it is."""
        return None

    def wins_without_cards(self, state: State) -> Ending | None:
        """Return why running out of player cards is a win, if it is."""
        return None

    def outcome(self, state: State, result: str) -> str:
        return result

    # Infection cards

    def infection_rate(self, rate: int) -> int:
        return rate

    def infection_cards(self, state: State, drawn: tuple[str, ...], cards: int) -> int:
        """Return how many cards the infect step takes, given those that it has had."""
        return cards

    def skips_infections(self, state: State) -> bool:
        """Return True to skip an infect step that has not begun. A power that does so must also end its effect."""
        return False

    def on_infection_card(self, state: State, card: str) -> None:
        """A card of the infect step has come up, and the board has answered if there is one."""

    # Cubes. Only the board calls these.

    def change_board(self, state: State) -> None:
        """Carry out what this card does to the board when it is drawn."""

    def infection_cubes(self, state: State, city: str, cubes: int) -> int:
        return cubes

    def after_infection(self, state: State, card: str) -> None:
        """A card of the infect step has had its own color's cubes."""

    def shields(self, state: State, city: str, color: str) -> bool:
        return False

    def outbreak_count(self, state: State, color: str, steps: int) -> int:
        return steps

    def on_outbreak(self, state: State, city: str, color: str) -> None:
        """A city has broken out, and its cubes are about to spread."""

    def first_outbreak_cubes(self, state: State, color: str, cubes: int) -> int:
        return cubes

    def stops_chains(self) -> bool:
        return False

    def may_be_strain(self, color: str, allowed: bool) -> bool:
        return allowed


_NO_POWERS: dict[Hook, tuple[Power, ...]] = {
    hook: () for name, hook in vars(Power).items() if isfunction(hook) and not name.startswith("_")
}


class Role(Power):
    keeps_samples: ClassVar[bool] = False
    keeps_event: ClassVar[bool] = False
    free_lab_actions: ClassVar[tuple[str, ...]] = ()
    """One of these is free once a turn."""
    lab_text: ClassVar[str] = ""
    """What it also does in a game with the lab."""
    has_lab_card: ClassVar[bool] = False
    """The lab's box has another version of its card."""

    @classmethod
    def register(cls) -> None:
        ROLES[cls.id] = cls

    def on_assign(self, state: State) -> None:
        """A player has taken this role in mid-game."""

    def on_retire(self, state: State) -> None:
        """A player is giving this role up."""


class Challenge(Power):
    also_needs: ClassVar[tuple[str, ...]] = ()
    """The boxes that it needs besides its own."""
    excludes: ClassVar[Mapping[str, str]] = {}
    """Challenges that it cannot be combined with, each with the reason."""
    players: ClassVar[tuple[int, ...]] = ()
    """The numbers of roles that it is played with, if not the usual ones."""
    bars: ClassVar[tuple[str, ...]] = ()
    """Roles and cards that are left out."""
    tests_need_purple: ClassVar[bool] = False
    extra_seat: ClassVar[bool] = False
    """One of the people at the table plays it, and has no role."""
    role_text: ClassVar[str] = ""
    """What that person can do."""

    @classmethod
    def register(cls) -> None:
        CHALLENGES[cls.id] = cls()

    def extra_cubes(self) -> dict[str, int]:
        """Return the supply of each disease that it adds."""
        return {}

    def starters(self, state: State) -> dict[str, str]:
        """Return whom `first` may name, with the seat that then begins. If empty, the most populous city starts."""
        return {}

    def advice(self, players: int) -> Phrase | None:
        """Return a warning for a game with so many roles."""
        return None

    def setup_notes(self, state: State) -> list[tuple[str, Phrase]]:
        """List what to do with this challenge's pieces before the first infections, as (deck, sentence)."""
        return []
