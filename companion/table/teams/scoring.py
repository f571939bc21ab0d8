"""The end of a won team game: asking for whatever the count of prestige still lacks."""

from functools import partial

from companion.rules import Entry, State
from companion.rules.challenges.team import prestige
from companion.rules.challenges.team.bonus import bonus_name
from companion.rules.challenges.team.challenge import teams_of
from companion.rules.model.cards import GOALS
from companion.rules.play.my_box import AWARDS, value
from companion.table.prompt import Choice
from companion.table.table import Menu, Table
from companion.text import N_, listing, title, titles, tr, trn, who

_MOST_PRESTIGE = 23
_SUMMARIES = {
    "cure": N_("{points} a cure"),
    "eradication": N_("{points} an eradication"),
    "station": N_("{points} a station"),
}
_QUESTIONS = {
    "cure": N_("What does {team}'s Goal give for each cure?"),
    "eradication": N_("What does {team}'s Goal give for each eradication?"),
    "station": N_("What does {team}'s Goal give for each station?"),
}


def goal_summary(state: State, goal: str) -> str:
    return ", ".join(
        tr(text, points=points) for field, text in _SUMMARIES.items() if (points := value(state, goal, field))
    )


def standings(state: State) -> str:
    totals = prestige.totals(state)
    if not totals:
        return ""
    winners = prestige.winners(totals)
    points = listing(tr("{team} has {points}", team=title(team), points=total) for team, total in totals.items())
    if len(winners) == 1:
        return tr("{team} wins! In prestige, {points}.", team=titles(winners), points=points)
    return tr("{teams} share the victory! In prestige, {points}.", teams=titles(winners), points=points)


def _question(state: State, item: prestige.Item) -> str:
    if item.card == AWARDS:
        return tr("What prestige does the {award} award show?", award=title(item.field))
    if item.field == "prestige":
        return tr(
            "What prestige does {player}'s {card} show?",
            player=who(state, state.holder(item.card) or ""),
            card=bonus_name(state, item.card),
        )
    team = next(team for team, goal in teams_of(state).goals.items() if goal == item.card)
    if item.field in _QUESTIONS:
        return tr(_QUESTIONS[item.field], team=title(team))
    return tr(
        "What does {team}'s Goal give for the {award} award, on top of its own?",
        team=title(team),
        award=title(item.field),
    )


def ask_next(table: Table, entry: Entry | None = None) -> None:
    """Make the entry that answers the last question, if any, and ask the next one."""
    if entry:
        table.enter(entry)
    state = table.state
    if team := next(iter(prestige.unnamed(state)), None):
        choices = [
            Choice(
                f"pick:{goal}",
                title(goal),
                partial(ask_next, table, Entry("goal", (team, goal))),
                detail=goal_summary(state, goal) or tr("Not entered"),
            )
            for goal in GOALS
            if all(goal != other for holder, other in teams_of(state).goals.items() if holder != team)
        ]
        text = tr("If their card is not among these, take any that is not entered.")
        table.open(Menu(table, tr("Which Goal card does {team} have?", team=title(team)), choices, text, as_grid=True))
    elif missing := prestige.missing(state):
        item = missing[0]
        choices = [
            Choice(f"pick:{n}", str(n), partial(ask_next, table, Entry("card", (item.card, item.field, str(n)))))
            for n in range(_MOST_PRESTIGE + 1)
        ]
        table.open(Menu(table, _question(state, item), choices))


def reminders(state: State) -> list[str]:
    if not state.teams:
        return []
    won = {team: len(awards) for team, awards in state.teams.awards.items() if awards}
    return [trn("{team}: {n} award", "{team}: {n} awards", awards, team=title(team)) for team, awards in won.items()]
