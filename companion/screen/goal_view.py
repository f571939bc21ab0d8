"""A team's Goal card, behind the curtain."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.referee import pins
from companion.referee.lock import Lock
from companion.rules import Entry
from companion.rules.model.cards import GOALS
from companion.rules.play.my_box import FIELDS, value
from companion.screen.box import GAP, Box
from companion.screen.controls import Grid, add_from_right
from companion.screen.curtain_view import CurtainView, SecretView
from companion.screen.surface import Surface
from companion.table.prompt import Choice
from companion.text import N_, title, tr

if TYPE_CHECKING:
    from companion.screen.shell import Shell

LOOK_AWAY = N_("The other teams, look away.")


def goal_text(values: Callable[[str, str], str | None], goal: str) -> str:
    entered = ", ".join(f"{title(field)} {points}" for field in FIELDS[goal] if (points := values(goal, field)))
    return tr("Prestige: {values}", values=entered) if entered else tr("Prestige: not entered")


def goal_curtain(shell: Shell, team: str) -> CurtainView:
    assert shell.referee
    lift = partial(shell.open, GoalView(shell, team))
    lock = Lock(shell.referee, team)
    if not lock.has_pin:
        pins.check_handover(shell.referee.state, team)
    return CurtainView(shell, lock, tr("For {team} only", team=title(team)), tr(LOOK_AWAY), lift)


class GoalView(SecretView):
    def __init__(self, shell: Shell, team: str) -> None:
        super().__init__(shell)
        self.team, self.changing = team, False

    def draw_curtain(self) -> None:
        self.shell.show_game()

    def _name(self, goal: str) -> None:
        assert self.shell.table
        self.shell.table.note(Entry("goal", (self.team, goal)))
        self.changing = False

    def build(self, box: Box) -> Surface:
        assert self.shell.referee
        state = self.shell.referee.state
        values = partial(value, state)
        if not self.changing and state.teams and (goal := state.teams.goals.get(self.team)):
            page, beside, body = self.page(box, tr("{team} has {goal}", team=title(self.team), goal=title(goal)))
            change = Choice("change", tr("Not our card"), partial(setattr, self, "changing", True))
            add_from_right(page, beside, [change], self.shell.run)
            page.text(goal_text(values, goal), body.inset(60), 26, centered=True)
            return page
        page, _, body = self.page(box, tr("Which Goal card do you have? It can also wait until scoring"))
        choices = [
            Choice(f"pick:{goal}", title(goal), partial(self._name, goal), detail=goal_text(values, goal))
            for goal in GOALS
        ]
        page.add_widget(Grid(body.inset(GAP), choices, self.shell.run))
        return page
