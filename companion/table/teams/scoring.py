"""The end of a won team game: what the count of prestige asks, and its breakdown."""

from typing import NamedTuple

from companion.rules import State
from companion.rules.challenges.team import prestige
from companion.rules.challenges.team.bonus import bonus_name
from companion.rules.challenges.team.challenge import teams_of
from companion.rules.model.cards import BONUSES
from companion.rules.play.my_box import AWARDS, value
from companion.scene.scores import ScoreLine, ScoreValue
from companion.text import N_, listing, title, titles, tr, who

_COUNTED = {"cure": N_("Cures"), "eradication": N_("Eradications"), "station": N_("Stations")}
_QUESTIONS = {
    "cure": N_("What does {team}'s Goal give for each cure?"),
    "eradication": N_("What does {team}'s Goal give for each eradication?"),
    "station": N_("What does {team}'s Goal give for each station?"),
}


class Question(NamedTuple):
    """One number that a team scores. Without a card, it asks which Goal card the team has."""

    team: str
    card: str = ""
    field: str = ""


def _items(state: State, team: str) -> list[prestige.Item]:
    return [] if team in prestige.unnamed(state) else prestige.items(state, team)


def questions(state: State) -> list[Question]:
    """All that the count rests on, answered or not, in the order of the sheet."""
    teams, found = teams_of(state), []
    for team in teams.awards:
        if not teams.goals_dealt or team in prestige.unnamed(state):
            found.append(Question(team))
        found += (Question(team, item.card, item.field) for item in _items(state, team))
    return found


def answer(state: State, question: Question) -> str | None:
    if question.card:
        return value(state, question.card, question.field)
    return None if question.team in prestige.unnamed(state) else teams_of(state).goals[question.team]


def goal_summary(state: State, goal: str) -> str:
    """What a Goal gives for a cure, an eradication and a station, if any of that is known."""
    points = [value(state, goal, field) for field in _COUNTED]
    return " · ".join(each or "?" for each in points) if any(points) else ""


def _line_name(item: prestige.Item) -> str:
    if item.card in BONUSES:
        return tr("Bonus cards")
    return tr(_COUNTED[item.field]) if item.field in _COUNTED else title(item.field)


def _line(state: State, name: str, items: list[prestige.Item], asked: Question | None) -> ScoreLine:
    numbers = [value(state, item.card, item.field) for item in items]
    values = tuple(
        ScoreValue(number or "?", asked is not None and asked[1:] == item[:2])
        for item, number in zip(items, numbers, strict=True)
    )
    points = sum(item.times * int(number or 0) for item, number in zip(items, numbers, strict=True))
    times = items[0].times if items[0].field in _COUNTED else None
    return ScoreLine(name, values, times, points if all(numbers) else None)


def lines(state: State, team: str, asked: Question | None) -> tuple[ScoreLine, ...]:
    """An award shares a line with the Goal's extra for it, and all Bonus cards share one."""
    groups: dict[str, list[prestige.Item]] = {}
    for item in _items(state, team):
        groups.setdefault(_line_name(item), []).append(item)
    return tuple(_line(state, name, items, asked) for name, items in groups.items())


def standings(state: State) -> str:
    totals = prestige.totals(state)
    if not totals:
        return ""
    winners = prestige.winners(totals)
    points = listing(tr("{team} has {points}", team=title(team), points=total) for team, total in totals.items())
    if len(winners) == 1:
        return tr("{team} wins! In prestige, {points}.", team=titles(winners), points=points)
    return tr("{teams} share the victory! In prestige, {points}.", teams=titles(winners), points=points)


def wording(state: State, question: Question) -> str:
    team = question.team
    if not question.card:
        return tr("Which Goal card does {team} have?", team=title(team))
    if question.card == AWARDS:
        return tr("What prestige does the {award} award show?", award=title(question.field))
    if question.field == "prestige":
        return tr(
            "What prestige does {player}'s {card} show?",
            player=who(state, state.holder(question.card) or ""),
            card=bonus_name(state, question.card),
        )
    if question.field in _QUESTIONS:
        return tr(_QUESTIONS[question.field], team=title(team))
    return tr(
        "What does {team}'s Goal give for the {award} award, on top of its own?",
        team=title(team),
        award=title(question.field),
    )
