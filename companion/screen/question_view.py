"""A question before something that cannot be undone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.screen import theme
from companion.screen.box import Box
from companion.screen.controls import Act, choice_button
from companion.screen.surface import Surface
from companion.screen.view import View
from companion.table.prompt import Choice
from companion.text import N_, tr

if TYPE_CHECKING:
    from companion.screen.shell import Shell

UNSAVED_WARNING = N_(
    "Some steps could not be saved, and they would be lost. Make room on the disk, or export the game first."
)


class QuestionView(View):
    def __init__(self, shell: Shell, question: str, text: str, label: str, act: Act) -> None:
        super().__init__(shell)
        self.question, self.text, self.label, self.act = question, text, label, act

    def _agree(self) -> None:
        self.shell.back()
        self.act()

    def build(self, box: Box) -> Surface:
        page = Surface(box, theme.SEA, solid=True)
        card = box.sized(640, 360)
        page.framed(card, theme.PANEL, theme.ALERT, 14)
        buttons, words = card.inset(24, 20).cut_bottom(60, 12)
        emblem, words = words.cut_top(52)
        heading, words = words.cut_top(64)
        page.icon("alert", *emblem.center, 48, theme.ALERT)
        page.text(self.question, heading, 26, bold=True, centered=True)
        page.text(self.text, words, 20, centered=True)
        answers = (
            Choice("cancel", tr("Cancel"), self.shell.back, primary=True),
            Choice("agree", self.label, self._agree),
        )
        for cell, answer in zip(buttons.columns(2, 24), answers, strict=True):
            page.add_widget(choice_button(cell, answer, self.shell.run))
        return page
