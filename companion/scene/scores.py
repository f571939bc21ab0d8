"""The part of a scene that counts each team's prestige."""

from companion.scene.pieces import Button, Data, Pawn


class ScoreValue(Data, frozen=True):
    text: str
    asked: bool = False


class ScoreLine(Data, frozen=True):
    name: str
    values: tuple[ScoreValue, ...]
    """They are added up."""
    times: int | None
    points: int | None
    """None while a value is unknown."""


class Score(Data, frozen=True):
    team: int
    button: Button
    """The team's name, with its Goal as the detail."""
    pawns: tuple[Pawn, ...]
    lines: tuple[ScoreLine, ...]
    total_name: str
    total: int | None
    wins: bool = False


class Scores(Data, frozen=True, tag=True):
    teams: tuple[Score, ...]
