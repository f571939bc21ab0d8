"""Before a team game, behind the curtain: each team chooses its Goal card and its roles."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.referee.lock import Lock
from companion.rules.model.state import UNITS
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.controls import Grid, add_from_right
from companion.screen.curtain_view import CurtainView, SecretView
from companion.screen.goal_view import LOOK_AWAY, goal_text
from companion.screen.surface import Surface
from companion.screen.view import FOOTER, View
from companion.table.prompt import Choice
from companion.table.teams.draft import Draft
from companion.text import title, titles, tr

if TYPE_CHECKING:
    from companion.screen.shell import Shell


def next_team(shell: Shell, draft: Draft) -> None:
    """Pass the screen to the next team that has a choice to make, or else start the game."""
    if draft.awaits_table:
        shell.open(GoalsFirstView(shell, draft))
        return
    if not (team := draft.team):
        shell.begin(draft)
        return
    lock = Lock(draft, team) if draft.dealt_goals(team) else None
    lift = partial(shell.open, DraftView(shell, draft, team))
    shell.open(CurtainView(shell, lock, tr("For {team} only", team=title(team)), tr(LOOK_AWAY), lift))


class GoalsFirstView(View):
    def __init__(self, shell: Shell, draft: Draft) -> None:
        super().__init__(shell)
        self.draft = draft

    def _dealt(self) -> None:
        self.draft.awaits_table = False
        self.shell.back()
        next_team(self.shell, self.draft)

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Deal the Goal cards first"))
        footer, body = body.cut_bottom(FOOTER)
        page.fill(footer, theme.BAR)
        dealt = Choice("goals-dealt", tr("They are dealt"), self._dealt, primary=True)
        add_from_right(page, footer.inset(8, 6), [dealt], self.shell.run)
        how, why = body.inset(130, 80).rows(2, 10)
        page.text(tr("Deal each team a Goal card face down, or two to keep one of."), how, 26, centered=True)
        page.text(tr("Each team looks at its Goal, and then chooses its roles."), why, 20, theme.MUTED, centered=True)
        return page


class DraftView(SecretView):
    def __init__(self, shell: Shell, draft: Draft, team: str) -> None:
        super().__init__(shell)
        self.draft, self.team = draft, team

    def draw_curtain(self) -> None:
        self.shell.back()
        next_team(self.shell, self.draft)

    def _keep(self, choose: Callable[[], None]) -> None:
        choose()
        if self.draft.team != self.team:
            self.draw_curtain()

    def build(self, box: Box) -> Surface:
        draft, team, values = self.draft, self.team, self.shell.box.value
        if goals := draft.goal_choices(team):
            heading = tr("Tap the Goal card that you keep")
            options = [(goal, goal_text(values, goal), partial(draft.keep_goal, team, goal)) for goal in goals]
            roles = tr("Your role cards: {roles}.", roles=titles(draft.dealt_roles(team)))
            note = " ".join((roles, tr("Menu shows your Goal again, behind your PIN.")))
        else:
            wanted = draft.role_choices(team)
            assert wanted
            index, left = wanted
            heading = tr("Which role does {player} keep?", player=draft.lineup.who(index))
            options = [(role, tr(UNITS[role].text), partial(draft.keep_role, index, role)) for role in left]
            goal = draft.goals.get(team)
            note = f"{title(goal)}. {goal_text(values, goal)}." if goal else tr("Look at your Goal card first.")
        page, _, body = self.page(box, heading, closes=False)
        words, body = body.inset(10).cut_bottom(90)
        page.text(note, words, 17, theme.MUTED, centered=True)
        choices = [
            Choice(f"pick:{key}", title(key), partial(self._keep, act), detail=text) for key, text, act in options
        ]
        page.add_widget(Grid(body, choices, self.shell.run))
        return page
