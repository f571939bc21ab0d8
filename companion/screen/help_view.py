"""Help for whatever is on the screen."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.screen import theme
from companion.screen.box import GAP, Box
from companion.screen.controls import choice_button
from companion.screen.surface import RADIUS, Surface
from companion.screen.view import View
from companion.table.play.help import Topic
from companion.table.prompt import Choice
from companion.text import tr

if TYPE_CHECKING:
    from companion.screen.shell import Shell

_ROWS = 8


class HelpView(View):
    gives_way = True

    def __init__(self, shell: Shell, topics: Sequence[Topic]) -> None:
        super().__init__(shell)
        self.listed, self.shown = topics, topics[0]
        # Over a secret screen it is as secret, and the curtain falls on both.
        self._beneath = shell.views[-1]
        self.secret = self._beneath.secret

    def tick(self) -> None:
        if self.secret:
            self._beneath.tick()

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Help"))
        body = body.inset(10)
        if len(self.listed) > 1:
            columns = 1 + (len(self.listed) > _ROWS)
            index, body = body.cut_left(230 if columns == 1 else 380, 12)
            cells = [cell for column in index.columns(columns) for cell in column.rows(_ROWS, 4)]
            for cell, topic in zip(cells, self.listed, strict=False):
                choice = Choice(f"topic:{topic.key}", topic.heading, partial(setattr, self, "shown", topic))
                page.add_widget(choice_button(cell, choice._replace(primary=topic == self.shown), self.shell.run))
        page.fill(body, theme.PANEL, RADIUS)
        heading, words = body.inset(20, 14).cut_top(40, GAP)
        page.text(self.shown.heading, heading, 24, bold=True)
        page.text(self.shown.text, words, 22, top=True)
        return page
