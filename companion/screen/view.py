"""A view builds one screen. The shell keeps a stack of them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from companion.screen import theme
from companion.screen.box import GAP, TOUCH, Box
from companion.screen.controls import Tool, choice_button, icon_button
from companion.screen.surface import Surface
from companion.table.play.help import Topic
from companion.table.prompt import Choice
from companion.text import tr
from vision.codes import Scan

if TYPE_CHECKING:
    from companion.screen.shell import Shell

HEADER = 52
FOOTER = 64


class View:
    secret = False
    """It shows what only the Bio-Terrorist may see."""
    help = ""
    """What this screen is for, where its own words do not say."""
    tab = ""
    gives_way = False
    """Nothing is lost by closing it, so a card that the game waits for does."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def build(self, box: Box) -> Surface:
        raise NotImplementedError

    def on_scan(self, scan: Scan) -> bool:
        """Take a scan, or return False to let it through to the game."""
        return False

    def context(self) -> object:
        """What decides the meaning of a tap, besides the key of the control."""
        return type(self)

    def tick(self) -> None:
        """Called several times a second while on top, for what changes without an input."""

    def on_close(self) -> None:
        pass

    def add_tabs(self, page: Surface, box: Box, labels: Mapping[str, str], gap: float = GAP) -> None:
        """A row of buttons that set `tab`. The labels are still to be translated."""
        for cell, (tab, label) in zip(box.columns(len(labels), gap), labels.items(), strict=True):
            choice = Choice(f"tab:{tab}", tr(label), partial(setattr, self, "tab", tab), primary=tab == self.tab)
            page.add_widget(choice_button(cell, choice, self.shell.run))

    def topics(self, heading: str) -> list[Topic]:
        return [Topic("screen", heading, tr(self.help))] if self.help else []

    def page(
        self, box: Box, heading: str, *, closes: bool = True, corner: Tool | None = None
    ) -> tuple[Surface, Box, Box]:
        """A blank page with a heading. Gives the page, the room beside the heading, and the room below."""
        page = Surface(box, theme.SEA, solid=True)
        header, body = box.cut_top(HEADER)
        page.fill(header, theme.BAR)
        tools = [corner] if corner else [Tool("close", "close", "", self.shell.back)] * closes
        if topics := self.topics(heading):
            tools.append(Tool("help", "help-circle-outline", "", partial(self.shell.help, topics)))
        for tool in tools:
            cell, header = header.cut_right(TOUCH + 12)
            page.add_widget(icon_button(cell, *tool))
        words, beside = header.inset(14, 4).cut_left(min(header.w - 28, page.width_of(heading, 22, bold=True) + 16))
        page.text(heading, words, 22, bold=True)
        return page, beside, body
