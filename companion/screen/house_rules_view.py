"""House rules for a new game: hidden hands, and roles and events that are banned or chosen."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion.screen import theme
from companion.screen.box import Box
from companion.screen.controls import choice_button
from companion.screen.surface import Surface
from companion.screen.view import View
from companion.table.prompt import Choice
from companion.table.setup.lineup import Lineup
from companion.text import N_, title, tr

if TYPE_CHECKING:
    from companion.screen.lineup_view import LineupView
    from companion.screen.shell import Shell

_TABS = {
    "hands": (N_("Hands"), N_("Hidden hands stay off the screen until their owner taps to look.")),
    "roles": (N_("Banned roles"), N_("A ticked role is never dealt or offered.")),
    "events": (N_("Banned events"), N_("A ticked event stays in the box.")),
    "chosen": (
        N_("Chosen events"),
        N_("The deck gets just the ticked events. With none ticked, the usual ones."),
    ),
}


class HouseRulesView(View):
    def __init__(self, shell: Shell, form: LineupView) -> None:
        super().__init__(shell)
        self.form, self.tab = form, "hands"

    def _choices(self) -> list[Choice]:
        lineup, change = self.form.lineup, self.form.change
        if self.tab == "hands":
            ways = (("open", tr("Open hands"), False), ("hidden", tr("Hidden hands"), True))
            return [
                Choice(
                    f"hands:{key}",
                    label,
                    partial(change, partial(replace, hidden_hands=hidden)),
                    chosen=hidden == lineup.hidden_hands,
                )
                for key, label, hidden in ways
            ]
        units = lineup.roles_in_boxes() if self.tab == "roles" else lineup.events_in_boxes()
        toggle, ticked = (
            (Lineup.toggle_event, lineup.events) if self.tab == "chosen" else (Lineup.toggle_ban, lineup.without)
        )
        return [
            Choice(f"pick:{unit}", title(unit), partial(change, partial(toggle, unit=unit)), chosen=unit in ticked)
            for unit in units
        ]

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("House rules"))
        tabs, body = body.inset(12, 8).cut_top(46, 4)
        self.add_tabs(page, tabs, {tab: label for tab, (label, _about) in _TABS.items()})
        about, body = body.cut_top(40, 4)
        page.text(tr(_TABS[self.tab][1]), about, 17, theme.MUTED, centered=True)
        cells = body.grid(2, 3, 8) if self.tab == "hands" else body.grid(4, 5)
        for cell, choice in zip(cells, self._choices(), strict=False):
            page.add_widget(choice_button(cell, choice, self.shell.run))
        return page
