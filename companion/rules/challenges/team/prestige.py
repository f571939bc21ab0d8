"""Goal cards and the final count. A number that nobody has entered is asked for, never guessed."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.rules.challenges.team.challenge import Team, teams_of
from companion.rules.model.cards import BONUSES
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.seats import partners
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.model.terms import Title
from companion.rules.model.viewer import TABLE, Viewer
from companion.rules.play.my_box import AWARDS, SPECIAL_AWARDS, value
from companion.rules.play.verb import Verb


class Item(NamedTuple):
    """A team scores the number in one field of one card, so many times."""

    card: str
    field: str
    times: int


class Goal(Verb):
    name = "goal"
    challenge = Team.id
    incidental = True
    after_the_end = True
    slots = (Slot("team"), Slot("goal"))

    def seats(self, state: State) -> Iterable[str]:
        return ()

    def check_moment(self, state: State, entry: Entry) -> None:
        pass

    def check(self, state: State, entry: Entry) -> None:
        team, goal = entry.args
        # Before the end, a refusal would tell one team what another has.
        if state.result and any(goal == other for holder, other in teams_of(state).goals.items() if holder != team):
            raise Refusal("goal-taken", Message("Another team has that Goal card."))

    def perform(self, state: State, entry: Entry) -> None:
        team, goal = entry.args
        teams_of(state).goals[team] = goal
        kind, audience = (Kind.CORRECTION, TABLE) if state.result else (Kind.SETUP, Viewer(team))
        state.note(kind, Message("{team} has {goal}.", team=Title(team), goal=Title(goal)), audience=audience)


def items(state: State, team: str) -> list[Item]:
    """Return what scores for a team whose Goal card is known."""
    goal, awards = teams_of(state).goals[team], teams_of(state).awards[team]
    earned = [award.partition("-")[0] for award in awards if award.partition("-")[2] in state.diseases]
    found = [
        Item(goal, "cure", earned.count("cure")),
        Item(goal, "eradication", earned.count("eradicate")),
        Item(goal, "station", len(state.stations)),
        *(Item(card, award, 1) for award in awards if award in SPECIAL_AWARDS for card in (AWARDS, goal)),
        *(Item(card, "prestige", 1) for seat in partners(team) for card in state.hands[seat] if card in BONUSES),
    ]
    return [item for item in found if item.times]


def unnamed(state: State) -> list[str]:
    """Return the teams whose Goal card is not known, which includes two that have claimed the same one."""
    claimed = list(teams_of(state).goals.values())
    return [team for team in teams_of(state).awards if claimed.count(teams_of(state).goals.get(team, "")) != 1]


def missing(state: State) -> list[Item]:
    return [
        item for team in teams_of(state).goals for item in items(state, team) if not value(state, item.card, item.field)
    ]


def totals(state: State) -> dict[str, int] | None:
    """Return each team's prestige, once the game is won and every number is known."""
    if state.result != "win" or not state.teams or not state.board or unnamed(state) or missing(state):
        return None
    return {
        team: sum(item.times * int(value(state, item.card, item.field) or 0) for item in items(state, team))
        for team in teams_of(state).awards
    }


def winners(prestige: dict[str, int]) -> list[str]:
    return [team for team, points in prestige.items() if points == max(prestige.values())]
