"""Wins by difficulty, challenge and role, over all saved games."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil
from typing import TYPE_CHECKING

from companion.record.journal import Summary
from companion.referee.tally import Tally, finished, tally, tally_roles
from companion.rules.play.game import DIFFICULTIES
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.surface import Surface
from companion.screen.view import View
from companion.text import N_, title, tr

if TYPE_CHECKING:
    from companion.screen.shell import Shell

_GROUPS: dict[str, Callable[[Sequence[Summary]], list[Tally]]] = {
    N_("Difficulty"): lambda games: tally(games, lambda game: [tr(DIFFICULTIES[game.epidemics])]),
    N_("Challenge"): lambda games: tally(games, lambda game: [*map(title, game.challenges)] or [tr("No challenge")]),
    N_("Role"): lambda games: [each._replace(group=title(each.group)) for each in tally_roles(games)],
}


class WinsView(View):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.games, self.tab = finished(shell.journal), next(iter(_GROUPS))

    def build(self, box: Box) -> Surface:
        total = tally(self.games, lambda _game: [""])
        if not total:
            page, _, body = self.page(box, tr("Wins"))
            page.text(tr("No game has been finished yet."), body, 20, centered=True)
            return page
        page, _, body = self.page(box, tr("Won: {wins} of {games}", wins=total[0].wins, games=total[0].games))
        tabs, body = body.inset(12, 8).cut_top(46, 8)
        self.add_tabs(page, tabs, {tab: tab for tab in _GROUPS})
        groups = _GROUPS[self.tab](self.games)
        if not groups:
            return page
        columns = body.columns(ceil(len(groups) / 10), 24)
        cells = [row for column in columns for row in column.rows(ceil(len(groups) / len(columns)), 2, 56)]
        for cell, group in zip(cells, groups, strict=False):
            name, cell = cell.cut_left(cell.w * 0.42, 6)
            score, bar = cell.cut_right(84, 8)
            page.text(group.group, name, 18)
            bar = bar.sized(bar.w, 14)
            page.fill(bar, theme.BUTTON)
            page.fill(bar._replace(w=bar.w * group.wins / group.games), theme.GO)
            page.text(tr("{wins} of {games}", wins=group.wins, games=group.games), score, 17, bold=True)
        return page
