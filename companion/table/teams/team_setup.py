"""Before a team game: each team is dealt its Goal cards and three roles in private, and chooses."""

import random
import secrets

from companion.rules import Entry
from companion.rules.model.cards import GOALS
from companion.rules.model.seats import TEAMS
from companion.table.setup.lineup import ROLES_DEALT, Lineup


class TeamSetup:
    """The cards dealt to the teams, and their choices so far. It also holds their PINs until the game exists."""

    def __init__(self, lineup: Lineup, chance: random.Random) -> None:
        self.lineup, self.seed = lineup, secrets.token_hex(16)
        self.lock: dict[str, str] = {}
        self.goals: dict[str, str] = {}
        self._choices: list[tuple[Lineup, dict[str, str]]] = []
        """The lineup and the Goals before each choice."""
        teams = TEAMS[: lineup.players // 2]
        free = [role for role in lineup.available_roles() if role not in lineup.roles[: lineup.players]]
        roles, goals = chance.sample(free, len(free)), chance.sample(GOALS, len(GOALS))
        self._roles = {
            team: [roles.pop() for _ in range(ROLES_DEALT if self._without_role(team) else 0)] for team in teams
        }
        self._goals = {team: [goals.pop() for _ in range(lineup.goals)] for team in teams}
        self.awaits_table = not lineup.goals and self.team is not None
        """Whether real Goal cards must be dealt first, since a team chooses its roles to suit its Goal."""

    @property
    def choices_made(self) -> int:
        return len(self._choices)

    def keep_lock(self, lock: dict[str, str]) -> None:
        self.lock = lock

    def _without_role(self, team: str) -> list[int]:
        first = 2 * TEAMS.index(team)
        return [index for index in (first, first + 1) if not self.lineup.roles[index]]

    @property
    def team(self) -> str | None:
        """The team that is to choose."""
        return next((team for team in self._roles if self._without_role(team) or self.goal_choices(team)), None)

    def goal_choices(self, team: str) -> list[str]:
        return [] if team in self.goals else self._goals[team]

    def dealt_goals(self, team: str) -> list[str]:
        return self._goals[team]

    def dealt_roles(self, team: str) -> list[str]:
        return self._roles[team] or [self.lineup.roles[2 * TEAMS.index(team) + partner] for partner in (0, 1)]

    def role_choices(self, team: str) -> tuple[int, list[str]] | None:
        """The player who is to get a role, and the roles that are left for it."""
        left = [role for role in self._roles[team] if role not in self.lineup.roles[: self.lineup.players]]
        return (self._without_role(team)[0], left) if self._without_role(team) else None

    def keep_role(self, index: int, role: str) -> None:
        self._choices.append((self.lineup, dict(self.goals)))
        self.lineup = self.lineup.with_role(index, role)

    def keep_goal(self, team: str, goal: str) -> None:
        self._choices.append((self.lineup, dict(self.goals)))
        self.goals[team] = goal

    def take_back(self) -> None:
        self.lineup, self.goals = self._choices.pop()

    def entries(self) -> list[Entry]:
        return [Entry("goal", (team, goal)) for team, goal in self.goals.items()]
