"""The private pages before a team game, on which each team chooses its Goal card and its roles."""

from collections.abc import Callable
from functools import partial

from companion.referee.lock import Lock
from companion.rules.model.state import UNITS
from companion.scene.parts import Text, Tiles, Weight
from companion.scene.pieces import Tone
from companion.scene.scenes import Sheet
from companion.table.app.lock_page import SecretPage
from companion.table.host import Act
from companion.table.page import Page, Session
from companion.table.teams.goal_page import goal_text, team_lock_page
from companion.table.teams.team_setup import TeamSetup
from companion.text import title, titles, tr


def next_team(session: Session, setup: TeamSetup, begin: Callable[[TeamSetup], None]) -> None:
    """Pass the screen to the next team that has a choice to make, or else begin the game."""

    def go_on() -> None:
        session.back()
        next_team(session, setup, begin)

    if setup.awaits_table:
        session.open(GoalsFirstPage(session, setup, go_on))
    elif team := setup.team:
        lock = Lock(setup, team) if setup.dealt_goals(team) else None
        session.open(
            team_lock_page(session, team, lock, partial(session.open, TeamSetupPage(session, setup, team, go_on)))
        )
    else:
        begin(setup)


class GoalsFirstPage(Page):
    def __init__(self, session: Session, setup: TeamSetup, go_on: Act) -> None:
        super().__init__(session)
        self.setup, self.go_on = setup, go_on

    def _dealt(self) -> None:
        self.setup.awaits_table = False
        self.go_on()

    def content(self) -> Sheet:
        how = Text(tr("Deal each team a Goal card face down, or two to keep one of."), Weight.LEAD)
        why = Text(tr("Each team looks at its Goal, and then chooses its roles."), tone=Tone.MUTED)
        dealt = self.button("goals-dealt", tr("They are dealt"), self._dealt, primary=True)
        return self.sheet(tr("Deal the Goal cards first"), how, why, buttons=(dealt,))


class TeamSetupPage(SecretPage):
    def __init__(self, session: Session, setup: TeamSetup, team: str, go_on: Act) -> None:
        super().__init__(session)
        self.setup, self.team, self.go_on = setup, team, go_on

    def hide(self) -> None:
        self.go_on()

    def _keep(self, choose: Act) -> None:
        choose()
        if self.setup.team != self.team:
            self.go_on()

    def content(self) -> Sheet:
        setup, team, values = self.setup, self.team, self.session.library.box.value
        if goals := setup.goal_choices(team):
            heading = tr("Tap the Goal card that you keep")
            options = [(goal, goal_text(values, goal), partial(setup.keep_goal, team, goal)) for goal in goals]
            roles = tr("Your role cards: {roles}.", roles=titles(setup.dealt_roles(team)))
            note = " ".join((roles, tr("Menu shows your Goal again, behind your PIN.")))
        else:
            wanted = setup.role_choices(team)
            assert wanted
            index, left = wanted
            heading = tr("Which role does {player} keep?", player=setup.lineup.who(index))
            options = [(role, tr(UNITS[role].text), partial(setup.keep_role, index, role)) for role in left]
            goal = setup.goals.get(team)
            note = f"{title(goal)}. {goal_text(values, goal)}." if goal else tr("Look at your Goal card first.")
        tiles = (
            self.button(f"pick:{key}", title(key), partial(self._keep, act), detail=text) for key, text, act in options
        )
        return self.sheet(heading, Tiles(tuple(tiles)), Text(note, Weight.NOTE, Tone.MUTED), closes=False)
