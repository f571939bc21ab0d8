"""The team game's part of the state. Its rules are in `challenges.team`."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Teams:
    awards: dict[str, tuple[str, ...]]
    """It has every team of the game, in order."""
    stations: dict[str, str] = field(default_factory=dict)
    goals: dict[str, str] = field(default_factory=dict)
    goals_dealt: int = field(default=0, compare=False)
    """How many Goal cards the app dealt to each team. This changes no rule."""

    def copy(self) -> "Teams":
        return Teams(self.awards.copy(), self.stations.copy(), self.goals.copy(), self.goals_dealt)
