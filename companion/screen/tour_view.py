"""The first-run tour: a choice of language, then the main screen part by part, on a made-up game."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.record import parse_entry
from companion.record.journal import Journal
from companion.referee.referee import Referee
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.controls import add_from_right
from companion.screen.game_view import GameView, Layout
from companion.screen.settings_view import add_languages
from companion.screen.surface import Surface
from companion.screen.view import FOOTER, View
from companion.table.prompt import Choice
from companion.table.public import PublicTable
from companion.text import N_, tr

if TYPE_CHECKING:
    from companion.screen.shell import Shell

_GAME = (
    "game roles=medic,scientist boxes=base; position; set cubes atlanta blue 2; set cubes miami yellow 1;"
    "set cubes paris blue 3; set cubes cairo black 2; set cubes tokyo red 2; set hand p1 chicago lima osaka airlift"
)
_STOPS = (
    ("next_step", N_("This line says what to do next, and what to change on the board. Undo is always one tap.")),
    ("board", N_("Tap a city to go there, even several links away. The app asks only if the way costs a card.")),
    ("tray", N_("Your cards and likeliest actions. With a camera, showing a card does the same as tapping it.")),
    ("status", N_("Tracks and supplies. If the app and the table ever differ, the menu can check and correct it.")),
)


class TourView(View):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.stop = 0

    def on_close(self) -> None:
        self.shell.change(toured=True)

    def _buttons(self) -> list[Choice]:
        if self.stop == len(_STOPS):
            return [Choice("next", tr("Done"), self.shell.back, primary=True)]
        onward = Choice("next", tr("Next"), partial(setattr, self, "stop", self.stop + 1), primary=True)
        return [Choice("close", tr("Skip the tour"), self.shell.back), onward]

    def build(self, box: Box) -> Surface:
        return self._stop(box) if self.stop else self._welcome(box)

    def _welcome(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Welcome"), closes=False)
        footer, body = body.cut_bottom(FOOTER)
        page.fill(footer, theme.BAR)
        add_from_right(page, footer.inset(8, 6), self._buttons(), self.shell.run)
        languages, words = body.inset(30, 24).cut_bottom(64, 16)
        add_languages(self, page, languages)
        emblem, words = words.cut_top(100)
        page.icon("biohazard", *emblem.center, 90, theme.GO)
        about = tr(
            "Play Pandemic on your own board, and tell this screen what happens. It keeps track, "
            "says what to do, and checks the rules."
        )
        page.text(about, words, 24, centered=True)
        return page

    def _stop(self, box: Box) -> Surface:
        part, text = _STOPS[self.stop - 1]
        referee = Referee.start(Journal(None), [parse_entry(line) for line in _GAME.split(";")])
        table = PublicTable(referee)
        table.recent.start_over(table.state)
        screen = GameView(self.shell, table).build(box)
        screen.disabled = True
        layout = Layout.of(box)
        lit, cover = getattr(layout, part), Surface(box, solid=True)
        for shade in (box.cut_top(lit.y)[0], box.cut_top(lit.bottom)[1]):
            cover.fill(shade, theme.faded(theme.BLACK, 0.6))
        corners = lit.inset(2)
        around = [
            (corners.x, corners.y),
            (corners.right, corners.y),
            (corners.right, corners.bottom),
            (corners.x, corners.bottom),
        ]
        cover.line([*around, around[0]], theme.GO, 2)
        card = (
            layout.board.inset(130, 12).cut_bottom(160)[0]
            if part != "status"
            else layout.board.inset(130, 12).cut_top(160)[0]
        )
        cover.framed(card, theme.PANEL, theme.GO)
        buttons, words = card.inset(16, 12).cut_bottom(46, 6)
        cover.text(tr(text), words, 20)
        room = add_from_right(cover, buttons, self._buttons(), self.shell.run)
        cover.text(f"{self.stop}/{len(_STOPS)}", room, 16, theme.MUTED)
        page = Surface(box)
        page.add_widget(screen)
        page.add_widget(cover)
        return page
