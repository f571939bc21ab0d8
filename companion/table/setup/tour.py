"""The first-run tour: a choice of language, then the main screen part by part, on a made-up game."""

from functools import partial

from msgspec.structs import replace

from companion.record import parse_entry
from companion.record.journal import Journal
from companion.referee.referee import Referee
from companion.scene.parts import Emblem, Text, Weight
from companion.scene.pieces import Buttons, Tone
from companion.scene.scenes import Game, Region, Sheet, Tip
from companion.table.app.settings import languages
from companion.table.page import Page
from companion.table.public import PublicTable
from companion.table.table_page import TablePage
from companion.text import N_, tr

_GAME = (
    "game roles=medic,scientist boxes=base; position; set cubes atlanta blue 2; set cubes miami yellow 1;"
    "set cubes paris blue 3; set cubes cairo black 2; set cubes tokyo red 2; set hand p1 chicago lima osaka airlift"
)
_TIPS = (
    (Region.PROMPT, N_("This line says what to do next, and what to change on the board. Undo is always one tap.")),
    (Region.BOARD, N_("Tap a city to go there, even several links away. The app asks only if the way costs a card.")),
    (Region.TRAY, N_("Your cards and likeliest actions. With a camera, showing a card does the same as tapping it.")),
    (
        Region.STATUS,
        N_("Hands, tracks and cures. If the app and the table ever differ, the menu can check and correct it."),
    ),
)


class TourPage(Page):
    number = 0
    """The tip that is shown, counted from 1. The welcome page is 0."""

    def on_close(self) -> None:
        self.session.host.change(toured=True)

    def _buttons(self) -> Buttons:
        if self.number == len(_TIPS):
            return (self.button("next", tr("Done"), self.session.back, primary=True),)
        onward = self.button("next", tr("Next"), partial(setattr, self, "number", self.number + 1), primary=True)
        return self.button("close", tr("Skip the tour"), self.session.back), onward

    def content(self) -> Game | Sheet:
        if not self.number:
            about = tr(
                "Play Pandemic on your own board, and tell this screen what happens. It keeps track, "
                "says what to do, and checks the rules."
            )
            parts = Emblem("biohazard", Tone.GOOD), Text(about, Weight.LEAD), languages(self)
            return self.sheet(tr("Welcome"), *parts, closes=False, buttons=self._buttons())
        table = PublicTable(Referee.start(Journal(None), [parse_entry(line) for line in _GAME.split(";")]))
        table.recent.start_over(table.state)
        region, text = _TIPS[self.number - 1]
        tip = Tip(region, tr(text), f"{self.number}/{len(_TIPS)}", self._buttons())
        return replace(TablePage(self.session, table).game(table.prompt()), tip=tip)
