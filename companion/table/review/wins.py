"""Wins by difficulty, challenge and role, over all saved games."""

from collections.abc import Callable, Sequence

from companion.record.saved_game import Summary
from companion.referee.tally import Tally, finished, tally, tally_roles
from companion.rules.play.game import DIFFICULTIES
from companion.scene.parts import Bar, Bars, Row, Text
from companion.scene.scenes import Sheet
from companion.table.page import Page, Session
from companion.text import N_, title, tr

_GROUPS: dict[str, Callable[[Sequence[Summary]], list[Tally]]] = {
    N_("Difficulty"): lambda games: tally(games, lambda game: [tr(DIFFICULTIES[game.epidemics])]),
    N_("Challenge"): lambda games: tally(games, lambda game: [*map(title, game.challenges)] or [tr("No challenge")]),
    N_("Role"): lambda games: [each._replace(group=title(each.group)) for each in tally_roles(games)],
}


class WinsPage(Page):
    tab = "Difficulty"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.games = finished(session.library.journal)

    def content(self) -> Sheet:
        if not (total := tally(self.games, lambda _game: [""])):
            return self.sheet(tr("Wins"), Text(tr("No game has been finished yet.")))
        bars = (
            Bar(each.group, each.wins / each.games, tr("{wins} of {games}", wins=each.wins, games=each.games))
            for each in _GROUPS[self.tab](self.games)
        )
        heading = tr("Won: {wins} of {games}", wins=total[0].wins, games=total[0].games)
        return self.sheet(heading, Row(self.tabs({tab: tab for tab in _GROUPS})), Bars(tuple(bars)))
