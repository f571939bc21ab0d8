"""A team's Goal card, behind its PIN."""

from collections.abc import Callable
from functools import partial

from companion.referee import pins
from companion.referee.lock import Lock
from companion.rules import Entry, Viewer, view
from companion.rules.model.cards import GOALS
from companion.rules.play.my_box import FIELDS, value
from companion.scene.parts import Text, Tiles, Weight
from companion.scene.scenes import Sheet
from companion.table.app.lock_page import LockPage, SecretPage
from companion.table.host import Act
from companion.table.page import Page, Session
from companion.text import Declined, title, tr


def goal_text(values: Callable[[str, str], str | None], goal: str) -> str:
    entered = ", ".join(f"{title(field)} {points}" for field in FIELDS[goal] if (points := values(goal, field)))
    return tr("Prestige: {values}", values=entered) if entered else tr("Prestige: not entered")


def team_lock_page(session: Session, team: str, lock: Lock | None, on_open: Act) -> Page:
    return LockPage(session, lock, tr("For {team} only", team=title(team)), tr("The other teams, look away."), on_open)


def goal_lock_page(session: Session, team: str) -> Page:
    assert session.referee
    lock = Lock(session.referee, team)
    if not lock.has_pin:
        if lock.has_phone:
            raise Declined(tr("{team}'s Goal is on its phones.", team=title(team)))
        pins.check_handover(session.referee.state, team)
    return team_lock_page(session, team, lock, partial(session.open, GoalPage(session, team)))


class GoalPage(SecretPage):
    def __init__(self, session: Session, team: str) -> None:
        super().__init__(session)
        self.team, self.changing = team, False

    def hide(self) -> None:
        self.session.show_game()

    def _name(self, goal: str) -> None:
        table = self.session.table
        assert table
        self.session.play(table, partial(table.note, Entry("goal", (self.team, goal))))
        self.changing = False

    def content(self) -> Sheet:
        assert self.session.referee
        state = view(self.session.referee.state, Viewer(self.team))
        values = partial(value, state)
        if not self.changing and state.teams and (goal := state.teams.goals.get(self.team)):
            actions = []
            if not state.teams.goals_dealt:
                actions.append(self.button("change", tr("Not our card"), partial(setattr, self, "changing", True)))
            heading = tr("{team} has {goal}", team=title(self.team), goal=title(goal))
            return self.sheet(heading, Text(goal_text(values, goal), Weight.LEAD), actions=tuple(actions))
        goals = (
            self.button(f"pick:{goal}", title(goal), partial(self._name, goal), detail=goal_text(values, goal))
            for goal in GOALS
        )
        if self.changing:
            return self.sheet(tr("Which Goal card do you have? Everyone is told of a change"), Tiles(tuple(goals)))
        return self.sheet(tr("Which Goal card do you have? It can also wait until scoring"), Tiles(tuple(goals)))
