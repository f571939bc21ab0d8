"""The choices made before a game: the level, boxes, difficulty, challenges, players, and who deals."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from companion.referee.move import Move
from companion.rules import Entry, Refusal
from companion.rules.model.cards import BOXES
from companion.rules.model.level import Level
from companion.rules.model.seats import BT
from companion.rules.model.state import CHALLENGES, ROLES, UNITS
from companion.rules.play.event import EVENTS
from companion.rules.play.game import Options
from companion.text import Declined, count, say, title, told_apart, tr

_SEATS = 6
_BLANKS = ("",) * _SEATS
ROLES_DEALT = 3
"""How many role cards each team is dealt."""


def _toggled(items: Iterable[str], item: str, order: Iterable[str]) -> tuple[str, ...]:
    chosen = set(items) ^ {item}
    return tuple(each for each in order if each in chosen)


@dataclass(frozen=True)
class Lineup:
    boxes: tuple[str, ...] = ("base",)
    epidemics: int = 4
    challenges: tuple[str, ...] = ()
    players: int = 2
    names: tuple[str, ...] = _BLANKS
    roles: tuple[str, ...] = _BLANKS
    """An empty role is dealt at random."""
    dealt: frozenset[str] = frozenset()
    goals: int = 0
    """How many Goal cards the app deals to each team; none if they are dealt on the table."""
    without: tuple[str, ...] = ()
    events: tuple[str, ...] = ()
    hidden_hands: bool = False
    level: Level = Level.ACTIONS
    joining: bool = False
    """The game is already under way on the table."""

    @classmethod
    def like(cls, moves: Sequence[Move], dealt: frozenset[str]) -> "Lineup":
        """The lineup of an earlier game, at the level that it began with. The roles are left to be dealt again."""
        state = moves[-1].state
        seats = state.people
        names = (*(state.names.get(seat, "") for seat in seats), *_BLANKS[len(seats) :])
        challenges = tuple(challenge.id for challenge in state.challenges)
        lineup = cls(
            state.boxes,
            state.difficulty,
            challenges,
            len(seats),
            names,
            dealt=dealt,
            level=moves[0].state.level,
            goals=state.teams.goals_dealt if state.teams else 0,
        )
        return replace(lineup, without=state.without, events=state.chosen_events, hidden_hands=state.hidden_hands)

    @property
    def opponent(self) -> str:
        """The challenge that one person plays instead of a role, which is the Bio-Terrorist, or else ""."""
        return next((each for each in self.challenges if CHALLENGES[each].extra_seat), "")

    @property
    def role_count(self) -> int:
        """How many of the people have a role card."""
        return self.players - 1 if self.opponent else self.players

    def _in_boxes(self, units: Iterable[str]) -> list[str]:
        barred = {unit for each in self.challenges for unit in CHALLENGES[each].bars}
        return sorted(unit for unit in units if UNITS[unit].box in self.boxes and unit not in barred)

    def roles_in_boxes(self) -> list[str]:
        return self._in_boxes(ROLES)

    def events_in_boxes(self) -> list[str]:
        return self._in_boxes(EVENTS)

    def available_roles(self) -> list[str]:
        roles = [role for role in self.roles_in_boxes() if role not in self.without]
        return [self.opponent, *roles] if self.opponent else roles

    @property
    def has_house_rules(self) -> bool:
        return bool(self.without or self.events or self.hidden_hands)

    def sizes(self) -> list[int]:
        """The numbers of people who could play."""
        return [players for players in range(1, _SEATS + 1) if replace(self, players=players).allowed()]

    def decks(self) -> list[str]:
        return ["player", "infection", "sequence"] if "lab" in self.challenges else ["player", "infection"]

    def available_challenges(self) -> list[str]:
        needs = {each.id: {each.box, *each.also_needs} for each in CHALLENGES.values()}
        return [challenge for challenge in needs if needs[challenge] <= set(self.boxes)]

    def _assign_roles(self, deck: list[str]) -> list[str]:
        """A role for each person, with the unpicked ones dealt from the deck in order."""
        roles = list(self.roles[: self.players])
        spare = (role for role in deck if role not in self.roles[: self.players])
        if self.opponent and self.opponent not in roles and all(roles):
            raise Declined(
                tr("One of you must be the {role}: pick that role, or leave one to chance.", role=title(self.opponent))
            )
        return [role or next(spare) for role in roles]

    def _options(self, assigned: list[str]) -> Options:
        roles = tuple(role for role in assigned if role != self.opponent)
        return Options(
            roles,
            self.epidemics,
            self.boxes,
            self.challenges,
            self.without,
            self.events,
            self.hidden_hands,
            self.goals,
            self.level,
        )

    def checked(self) -> "Lineup":
        """Return this lineup, or raise a refusal if it cannot be played."""
        needed = self.players // 2 * ROLES_DEALT if "team" in self.challenges else self.players
        if len(self.available_roles()) < needed:
            raise Declined(tr("Too few roles would be left for {players}.", players=count(self.players, "player")))
        unpicked = replace(self, roles=_BLANKS)
        self._options(unpicked._assign_roles(self.available_roles())).check()
        return self

    def check_roles(self) -> None:
        self._assign_roles(self.available_roles())

    def allowed(self) -> bool:
        try:
            self.checked()
        except Refusal:
            return False
        return True

    def toggle_box(self, box: str) -> "Lineup":
        """Putting a box away also drops what needed it."""
        if box == "base":
            raise Declined(tr("Every game needs the {box} box.", box=tr(BOXES[box])))
        changed = replace(self, boxes=_toggled(self.boxes, box, BOXES))
        if not Lineup(changed.boxes, self.epidemics).allowed():
            changed = replace(changed, epidemics=self.epidemics - 1)
        return changed._with_challenges(each for each in self.challenges if each in changed.available_challenges())

    def toggle_challenge(self, challenge: str) -> "Lineup":
        """A challenge brings the boxes that it needs."""
        unit = CHALLENGES[challenge]
        changed = self if challenge in self.challenges else self._with_boxes(unit.box, *unit.also_needs)
        return changed._with_challenges(_toggled(self.challenges, challenge, CHALLENGES)).checked()

    def _with_boxes(self, *boxes: str) -> "Lineup":
        return replace(self, boxes=tuple(box for box in BOXES if box in (*self.boxes, *boxes)))

    def seating(self, index: int, role: str) -> "Lineup":
        """Give a seat the role whose card was shown, with whatever box, challenge or further seat that takes."""
        changed = self._with_boxes(UNITS[role].box)
        if role in CHALLENGES and role not in self.challenges:
            changed = changed.toggle_challenge(role)
        if role not in changed.available_roles():
            raise Declined(tr("The {role} is left out of this game.", role=title(role)))
        if index >= changed.players:
            if not any(size > index for size in changed.sizes()):
                changed = changed._with_boxes("brink")
            if not (larger := [size for size in changed.sizes() if size > index]):
                raise Declined(tr("Every seat has a role."))
            changed = replace(changed, players=larger[0])
        return changed.with_role(index, role)

    def for_joining(self) -> "Lineup":
        """A game under way has its cards and roles on the table. Only a cards-only game can do without the roles."""
        picked = self.roles[: self.players]
        if self.opponent and self.opponent not in picked:
            raise Declined(tr("Pick the role of whoever is the {role}.", role=title(self.opponent)))
        if self.level is not Level.CARDS and not all(picked):
            raise Declined(tr("Pick each player's role, as it lies on the table."))
        # No role of the base game looks at a deck, so none of them can make the app give a wrong prompt.
        roles = self._assign_roles(sorted(self.available_roles(), key=lambda role: UNITS[role].box != "base"))
        return replace(self, roles=(*roles, *_BLANKS[len(roles) :]), dealt=frozenset(), goals=0)

    def _with_challenges(self, challenges: Iterable[str]) -> "Lineup":
        challenges = tuple(challenges)
        changed = replace(self, challenges=challenges, goals=self.goals if "team" in challenges else 0)
        changed = replace(
            changed, without=(*changed._in_boxes(self.without),), events=(*changed._in_boxes(self.events),)
        )
        roles = tuple(role if role in changed.available_roles() else "" for role in self.roles)
        players = min(changed.sizes() or [3], key=lambda size: abs(size - self.players))
        return replace(changed, roles=roles, players=players)

    def toggle_ban(self, unit: str) -> "Lineup":
        roles = tuple("" if role == unit else role for role in self.roles)
        events = tuple(event for event in self.events if event != unit)
        return replace(self, without=_toggled(self.without, unit, sorted(UNITS)), roles=roles, events=events)

    def toggle_event(self, unit: str) -> "Lineup":
        without = tuple(other for other in self.without if other != unit)
        return replace(self, events=_toggled(self.events, unit, sorted(EVENTS)), without=without)

    def with_role(self, index: int, role: str) -> "Lineup":
        """Give a player a role. Another player who had picked it gets a random one instead."""
        roles = ["" if other == role else other for other in self.roles]
        roles[index] = role
        return replace(self, roles=tuple(roles))

    def who(self, index: int) -> str:
        names = enumerate(self.names[: self.players], 1)
        return told_apart({str(n): name or tr("Player {number}", number=n) for n, name in names})[str(index + 1)]

    def with_name(self, index: int, name: str) -> "Lineup":
        return replace(self, names=(*self.names[:index], " ".join(name.split()), *self.names[index + 1 :]))

    def advice(self) -> str:
        if not set(self.challenges) - {"solo", "team"}:
            return ""
        if self.epidemics == 4:
            return tr("4 epidemics suit a first try at a challenge.")
        return tr(
            "First try at this challenge? It is harder, so consider {epidemics} epidemics.",
            epidemics=self.epidemics - 1,
        )

    def warning(self) -> str:
        return "".join(say(CHALLENGES[each].advice(self.role_count)) for each in self.challenges)

    def entries(self, chance: random.Random) -> list[Entry]:
        deck = [role for role in self.available_roles() if role != self.opponent]
        chance.shuffle(deck)
        picked = self.roles[: self.players]
        if self.opponent:
            # The Bio-Terrorist goes among the roles that will be dealt, so that someone is sure to get him.
            deck = [role for role in deck if role not in picked]
            deck.insert(chance.randrange(picked.count("") or 1), self.opponent)
        assigned = self._assign_roles(deck)
        entries, numbers = [self._options(assigned).entry()], iter(range(1, _SEATS + 1))
        for place, (role, name) in enumerate(zip(assigned, self.names, strict=False), 1):
            seat = BT if role == self.opponent else f"p{next(numbers)}"
            # The Bio-Terrorist takes no numbered seat, so an unnamed player is named after their place in the form.
            if name or (self.opponent and assigned[-1] != self.opponent):
                entries.append(Entry("name", (seat, name or tr("Player {number}", number=place))))
        return entries


class LineupForm:
    """The lineup that the pages of a new game change together."""

    def __init__(self, lineup: Lineup) -> None:
        self.lineup = lineup
        self.seated: list[str] = []
        """The roles whose cards were shown, in order."""

    def seat(self, role: str) -> None:
        """Give the next seat a role whose card was shown."""
        if role not in self.seated:
            self.lineup = self.lineup.seating(len(self.seated), role)
            self.seated.append(role)

    def change(self, how: Callable[[Lineup], Lineup]) -> None:
        self.lineup = how(self.lineup)
