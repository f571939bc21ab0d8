"""The private pages before a team game, on which each team chooses its Goal card and its roles."""

from collections.abc import Callable
from functools import partial

from companion.referee.lock import Lock
from companion.rules.model.seats import TEAMS
from companion.scene.parts import Text, Tiles, Weight
from companion.scene.pieces import Button, Tone
from companion.scene.scenes import Sheet
from companion.table.app.lock_page import SecretPage
from companion.table.host import Act
from companion.table.page import Page, Session
from companion.table.setup.role_cards import role_style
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
        self._made_before = setup.choices_made
        """Back takes back only the choices that were made on this page."""

    def hide(self) -> None:
        self.go_on()

    def context(self) -> str:
        return str(self.setup.choices_made)

    def _back(self) -> None:
        if self.setup.choices_made > self._made_before:
            self.setup.take_back()
        else:
            self.go_on()

    def _goals(self) -> tuple[str, list[Button], str]:
        setup, team, values = self.setup, self.team, self.session.library.box.value
        tiles = [
            self.button(
                f"pick:{goal}", title(goal), partial(setup.keep_goal, team, goal), detail=goal_text(values, goal)
            )
            for goal in setup.goal_choices(team)
        ]
        roles = tr("Your role cards: {roles}.", roles=titles(setup.dealt_roles(team)))
        note = " ".join((roles, tr("Menu shows your Goal again, behind your PIN.")))
        return tr("Tap the Goal card that you keep"), tiles, note

    def _role(self, role: str, act: Act | None, owner: str = "") -> Button:
        style = role_style(role, self.setup.lineup.challenges)
        return self.button(f"{'pick' if act else 'kept'}:{role}", title(role), act, owner=owner, **style)

    def _goal_note(self) -> str:
        if goal := self.setup.goals.get(self.team):
            return f"{title(goal)}. {goal_text(self.session.library.box.value, goal)}."
        return tr("Look at your Goal card first.")

    def content(self) -> Sheet:
        setup, team = self.setup, self.team
        back, buttons = self.button("back", tr("Back"), self._back), []
        if setup.goal_choices(team):
            heading, tiles, note = self._goals()
        elif wanted := setup.role_choices(team):
            index, left = wanted
            heading, note = tr("Which role does {player} keep?", player=setup.lineup.who(index)), self._goal_note()
            tiles = [self._role(role, partial(setup.keep_role, index, role)) for role in left]
        else:
            first = 2 * TEAMS.index(team)
            tiles = [self._role(setup.lineup.roles[n], None, setup.lineup.who(n)) for n in (first, first + 1)]
            heading, note = title(team), self._goal_note() if team in setup.goals else ""
            buttons.append(self.button("done", tr("Done"), self.go_on, primary=True))
        return self.sheet(
            heading, Tiles(tuple(tiles)), closes=False, footer_tools=(back,), note=note, buttons=tuple(buttons)
        )
