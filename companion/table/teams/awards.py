"""The awards that the teams have won, for the strip above the map."""

from companion.rules import State
from companion.text import title, titles, trn


def _won(state: State) -> dict[str, tuple[str, ...]]:
    return {team: awards for team, awards in state.teams.awards.items() if awards} if state.teams else {}


def named(state: State) -> list[str]:
    return [
        trn(
            "{team}'s award: {awards}",
            "{team}'s awards: {awards}",
            len(awards),
            team=title(team),
            awards=titles(awards),
        )
        for team, awards in _won(state).items()
    ]


def counted(state: State) -> list[str]:
    return [
        trn("{team}: {n} award", "{team}: {n} awards", len(awards), team=title(team))
        for team, awards in _won(state).items()
    ]
