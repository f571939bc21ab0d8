"""House rules for a new game: hidden hands, and roles and events that are banned or chosen."""

from dataclasses import replace
from functools import partial

from companion.scene.parts import Row, Text, Weight
from companion.scene.pieces import Tone
from companion.scene.scenes import Sheet
from companion.table.page import Page, Session
from companion.table.setup.lineup import Lineup, LineupForm
from companion.text import N_, title, tr

_TABS = {
    "hands": (N_("Hands"), N_("Hidden hands stay off the screen until their owner taps to look.")),
    "roles": (N_("Banned roles"), N_("A ticked role is never dealt or offered.")),
    "events": (N_("Banned events"), N_("A ticked event stays in the box.")),
    "chosen": (N_("Chosen events"), N_("The deck gets just the ticked events. With none ticked, the usual ones.")),
}


class HouseRulesPage(Page):
    tab = "hands"

    def __init__(self, session: Session, form: LineupForm) -> None:
        super().__init__(session)
        self.form = form

    def _hands(self) -> Row:
        ways = (("open", tr("Open hands"), False), ("hidden", tr("Hidden hands"), True))
        buttons = (
            self.button(
                f"hands:{key}",
                label,
                partial(self.form.change, partial(replace, hidden_hands=hidden)),
                chosen=hidden == self.form.lineup.hidden_hands,
            )
            for key, label, hidden in ways
        )
        return Row(tuple(buttons))

    def _units(self) -> Row:
        lineup = self.form.lineup
        units = lineup.roles_in_boxes() if self.tab == "roles" else lineup.events_in_boxes()
        toggle, ticked = (
            (Lineup.toggle_event, lineup.events) if self.tab == "chosen" else (Lineup.toggle_ban, lineup.without)
        )
        buttons = (
            self.button(
                f"pick:{unit}",
                title(unit),
                partial(self.form.change, partial(toggle, unit=unit)),
                chosen=unit in ticked,
            )
            for unit in units
        )
        return Row(tuple(buttons), columns=4)

    def content(self) -> Sheet:
        tabs = Row(self.tabs({tab: label for tab, (label, _about) in _TABS.items()}))
        about = Text(tr(_TABS[self.tab][1]), Weight.NOTE, Tone.MUTED)
        return self.sheet(tr("House rules"), tabs, about, self._hands() if self.tab == "hands" else self._units())
