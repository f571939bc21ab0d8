"""Everything that is true of a game at one moment."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import ClassVar, NamedTuple, NoReturn

from companion.rules.cities import CITIES, COLORS, PURPLE
from companion.rules.entry import Entry, Forbidden, Refusal
from companion.rules.form import CDC
from companion.rules.infection_deck import InfectionDeck
from companion.rules.lab import Line
from companion.rules.language import later, tr
from companion.rules.player_deck import PlayerDeck
from companion.rules.power import EVENTS, Challenge, Power, Role
from companion.rules.terrorist import BT, CHALLENGE, Terrorist
from companion.rules.words import hue, title, told_apart

RATE_TRACK = (2, 2, 2, 3, 3, 4, 4)
MAX_OUTBREAKS = 8
MAX_STATIONS = 6
MAX_CUBES = 3
HAND_LIMIT = 7
ACTIONS = 4
VERDICTS = {
    "win": later("You win!"),
    "loss": later("The game is lost."),
    "terrorist-win": later("The Bio-Terrorist wins!"),
}


class Happening(NamedTuple):
    """One sentence of the log. Where it changes cubes, it also says how, for the map."""

    kind: str
    text: str
    color: str = ""
    changes: tuple[tuple[str, int], ...] = ()
    source: str = ""


class GameOver(Exception):
    """Unwinds whatever was being resolved, since a game ends at once."""


@dataclass(frozen=True)
class Step:
    """Something still to do. The top step either waits for an entry or runs by itself."""

    awaits: ClassVar[str] = ""
    in_setup: ClassVar[bool] = False
    no_events: ClassVar[str] = ""
    """Why events are barred, if not because a card is being resolved."""
    by_lot: ClassVar[bool] = False
    """Its entry is picked at random among the legal ones."""

    def run(self, state: State) -> bool:
        """Do what needs no entry. True if that changed the steps, False if an entry is awaited."""
        return False

    def prompt(self, state: State) -> str:
        """What the table is to do next."""
        raise NotImplementedError

    def allows_events(self) -> bool:
        return False


@dataclass(slots=True)
class State:
    """Only `apply` changes a state, and only the copy that it is about to return."""

    steps: list[Step] = field(default_factory=list)
    boxes: tuple[str, ...] = ()
    difficulty: int = 0
    challenges: tuple[Challenge, ...] = ()
    without: tuple[str, ...] = ()
    """The roles and events that a house rule bans."""
    chosen_events: tuple[str, ...] = ()
    """The events of the player deck, if the table picked them."""
    hidden_hands: bool = False
    goals_dealt: int = field(default=0, compare=False)
    """How many Goal cards the app dealt to each team. This changes no rule."""
    roles: dict[str, Role] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)

    pawns: dict[str, str] = field(default_factory=dict)
    stations: tuple[str, ...] = ()
    cubes: dict[tuple[str, str], int] = field(default_factory=dict)
    """By place and color, without zeros. A place is a city, a seat, a dish or a research line."""
    supply: dict[str, int] = field(default_factory=dict)
    boxed_cubes: dict[str, int] = field(default_factory=dict)
    diseases: dict[str, str] = field(default_factory=dict)
    outbreaks: int = 0
    epidemics: int = 0
    strain: str | None = None
    terrorist: Terrorist | None = None
    appeared: frozenset[str] = frozenset()
    """The colors that have ever left the supply."""
    rate_start: int = 0
    retired: tuple[str, ...] = ()

    lines: dict[str, Line] = field(default_factory=dict)
    sequence_discard: tuple[str, ...] = ()
    sequence_shuffles: int = 0
    team_stations: dict[str, str] = field(default_factory=dict)
    awards: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By team, so empty unless this is a team game."""
    goals: dict[str, str] = field(default_factory=dict)
    card_values: dict[tuple[str, str], str] = field(default_factory=dict)

    player_deck: PlayerDeck = field(default_factory=PlayerDeck)
    hands: dict[str, tuple[str, ...]] = field(default_factory=dict)
    stored: dict[str, str] = field(default_factory=dict)
    player_discard: tuple[str, ...] = ()
    player_removed: tuple[str, ...] = ()
    infection_deck: InfectionDeck = field(default_factory=InfectionDeck)
    infection_discard: tuple[str, ...] = ()
    infection_removed: tuple[str, ...] = ()
    effects: tuple[Power, ...] = ()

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
    ending: str = ""

    overruling: bool = False
    """The next entry may break rules, as far as the pieces allow."""
    previous: Entry | None = None
    happenings: list[Happening] = field(default_factory=list, compare=False)
    """What the latest entry caused."""

    def copy(self) -> State:
        values = list(_values(self))
        for index in _MUTABLE:
            values[index] = values[index].copy()
        twin = State(*values)
        twin.happenings = []
        return twin

    @property
    def powers(self) -> tuple[Power, ...]:
        return (*self.roles.values(), *self.effects, *self.challenges)

    @property
    def step(self) -> Step:
        return self.steps[-1]

    @property
    def awaiting(self) -> str:
        return self.steps[-1].awaits

    @property
    def seats(self) -> list[str]:
        return list(self.roles)

    @property
    def rate_marker(self) -> int:
        return min(self.rate_start + self.epidemics, len(RATE_TRACK) - 1)

    @property
    def infection_rate(self) -> int:
        rate = RATE_TRACK[self.rate_marker]
        for power in self.powers:
            rate = power.infection_rate(rate)
        return rate

    @property
    def bt(self) -> Terrorist:
        if not self.terrorist:
            raise Refusal(tr("This game has no Bio-Terrorist."))
        return self.terrorist

    @property
    def terrorist_status(self) -> str:
        if self.diseases[PURPLE] == "eradicated":
            return "out"
        return "captured" if self.bt.captured else "spotted" if self.bt.city in self.pawns.values() else "hidden"

    def who(self, seat: str) -> str:
        """A name that nobody else at the table has. Namesakes get the number that their pawns show."""
        seats = (*self.hands, BT) if self.terrorist else tuple(self.hands)
        if not self.names or seat not in seats:
            return self._name(seat)
        marks = {each: each[1:] if each in self.roles else title(CHALLENGE if each == BT else each) for each in seats}
        return told_apart({marks[each]: self._name(each) for each in seats})[marks[seat]]

    def _name(self, seat: str) -> str:
        if seat in self.names:
            return self.names[seat]
        if seat.startswith("p"):
            return tr("Player {n}", n=seat[1:])
        return title(CHALLENGE if seat == BT else seat)

    def role_name(self, seat: str) -> str:
        return {BT: CHALLENGE, CDC: "solo"}.get(seat) or self.roles[seat].id

    @property
    def people(self) -> list[str]:
        """Every seat, the Bio-Terrorist's too."""
        return [*self.roles, BT] if self.terrorist else list(self.roles)

    @property
    def places(self) -> dict[str, str]:
        """The pawns' cities, with the Bio-Terrorist's if it is known and he is at large."""
        at_large = self.terrorist and self.terrorist_status in ("hidden", "spotted")
        return self.pawns | ({BT: self.bt.city} if at_large and self.bt.city else {})

    def has(self, unit: Power | type[Power]) -> bool:
        """Whether a role or card is part of this game."""
        if unit.id in self.without or (self.chosen_events and unit.id in EVENTS and unit.id not in self.chosen_events):
            return False
        return unit.box in self.boxes and not any(unit.id in challenge.bars for challenge in self.challenges)

    def hides(self, seat: str) -> bool:
        """Whether the rules' sentences keep quiet about what is in this hand."""
        return self.hidden_hands and seat != CDC

    def stations_for(self, seat: str) -> list[str]:
        stations = list(self.stations)
        for power in self.powers:
            stations += power.stations_for(self, seat)
        return stations

    def cubes_at(self, place: str, color: str) -> int:
        return self.cubes.get((place, color), 0)

    def colors_at(self, place: str) -> list[str]:
        return [color for color in self.diseases if (place, color) in self.cubes]

    def infected(self, color: str) -> dict[str, int]:
        """The cities that have cubes of a color, with how many."""
        return {place: n for (place, cube), n in self.cubes.items() if cube == color and place in CITIES}

    def holder(self, card: str) -> str | None:
        """Who has a player card, in hand or stored."""
        for seat, hand in self.hands.items():
            if card in hand or self.stored.get(seat) == card:
                return seat
        return None

    def city_cards(self, seat: str) -> list[str]:
        return [card for card in self.hands[seat] if card in CITIES]

    def hand_limit(self, seat: str) -> int:
        limit = HAND_LIMIT
        for power in self.powers:
            limit = power.hand_limit(self, seat, limit)
        return limit

    def actions_for(self, seat: str) -> int:
        actions = ACTIONS
        for power in self.powers:
            actions = power.actions(seat, actions)
        return actions

    def is_cured(self, color: str) -> bool:
        return self.diseases[color] != "active"

    def say(
        self, kind: str, text: str, color: str = "", changes: Iterable[tuple[str, int]] = (), source: str = ""
    ) -> None:
        self.happenings.append(Happening(kind, text, color, tuple(changes), source))

    def push(self, *steps: Step) -> None:
        """Do these steps next, in the order given."""
        self.steps.extend(reversed(steps))

    def end(self, result: str, why: str) -> NoReturn:
        for power in self.powers:
            result = power.outcome(self, result)
        self.result, self.ending = result, why
        self.steps = [Over()]
        self.say("ending", f"{why} {tr(VERDICTS[result])}")
        raise GameOver

    def check_for_win(self) -> None:
        won = all(map(self.is_cured, COLORS))
        for power in self.powers:
            won = power.is_won(self, won)
        if won:
            uncured = [color for color in self.diseases if not self.is_cured(color)]
            self.end(
                "win",
                tr("Four diseases are cured and no {color} is left.", color=hue(uncured[0]))
                if uncured
                else tr("Every disease is cured."),
            )
        for power in self.powers:
            if why := power.also_wins(self):
                self.end("win", why)


_values = attrgetter(*(each.name for each in fields(State)))
_MUTABLE = [index for index, each in enumerate(fields(State)) if each.default_factory in (dict, list)]


def forbid(state: State, text: str) -> None:
    """Refuse, unless the table is overruling. Nothing is waived in the Bio-Terrorist's turn."""
    if state.turn == BT:
        raise Refusal(text)
    if not state.overruling:
        raise Forbidden(text)


class WinCheck(Step):
    """Waits for the rest of its entry, so that a game is not won with an event or a cure half done."""

    def run(self, state: State) -> bool:
        state.steps.pop()
        state.check_for_win()
        return True


class Over(Step):
    awaits = "over"

    def prompt(self, state: State) -> str:
        return tr("The game is over")
