"""Before a team game, behind the curtain: each team chooses its Goal card and its roles."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.rules.language import tr
from companion.rules.power import UNITS
from companion.rules.words import title
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.controls import Grid
from companion.screen.curtain_view import CurtainView, SecretView
from companion.screen.goal_view import LOOK_AWAY, goal_text
from companion.screen.surface import Surface
from companion.table.draft import Draft
from companion.table.lock import Lock
from companion.table.scene import Choice

if TYPE_CHECKING:
    from companion.screen.shell import Shell


def next_team(shell: Shell, draft: Draft) -> None:
    """Pass the screen to the next team that has a choice to make, or else start the game."""
    if not (team := draft.team):
        shell.begin(draft)
        return
    lock = Lock(draft, team) if draft.dealt_goals(team) else None
    lift = partial(shell.open, DraftView(shell, draft, team))
    shell.open(CurtainView(shell, lock, tr("For {team} only", team=title(team)), tr(LOOK_AWAY), lift))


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
        if wanted := draft.role_choices(team):
            index, roles = wanted
            player = draft.lineup.names[index] or tr("Player {number}", number=index + 1)
            heading = tr("Which role does {player} keep?", player=player)
            options = [(role, tr(UNITS[role].text), partial(draft.keep_role, index, role)) for role in roles]
            note = " ".join(f"{title(goal)}. {goal_text(values, goal)}." for goal in draft.dealt_goals(team))
        else:
            heading, note = tr("Tap the Goal card that you keep"), tr("Menu shows it again, behind your PIN.")
            goals = draft.goal_choices(team)
            options = [(goal, goal_text(values, goal), partial(draft.keep_goal, team, goal)) for goal in goals]
        page, _, body = self.page(box, heading, closes=False)
        words, body = body.inset(10).cut_bottom(90)
        page.text(note, words, 17, theme.MUTED, centered=True)
        choices = [
            Choice(f"pick:{key}", title(key), partial(self._keep, act), detail=text) for key, text, act in options
        ]
        page.add_widget(Grid(body, choices, self.shell.run))
        return page
