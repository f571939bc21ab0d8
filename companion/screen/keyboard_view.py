"""An on-screen keyboard for names. Kivy's own has keys too small for a finger at 800x480."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.rules.play.game import LONGEST_NAME
from companion.screen import lettering, theme
from companion.screen.box import Box
from companion.screen.controls import choice_button
from companion.screen.letters import letters
from companion.screen.surface import RADIUS, Surface, TouchButton
from companion.screen.view import View
from companion.table.prompt import Choice
from companion.text import tr, trc, trn

if TYPE_CHECKING:
    from companion.screen.shell import Shell

LAYOUTS = (
    ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm-."),
    ("àáâãäåæçčð", "èéêëěìíîïł", "ñòóôõöøœřß", "šùúûüýžşğ"),
)
_MOST_KNOWN = 6
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


class KeyboardView(View):
    def __init__(
        self, shell: Shell, heading: str, text: str, on_done: Callable[[str], None], known: Sequence[str] = ()
    ) -> None:
        super().__init__(shell)
        self.heading, self.text, self.on_done, self.known = heading, text, on_done, known
        self.capital, self.layout = not text, 0

    def on_typed(self, text: str) -> None:
        """A newline stands for Enter and \\b for Backspace."""
        for letter in text:
            if letter == "\n":
                self._finish()
                return
            if letter == "\b":
                self.text = "".join(letters(self.text)[:-1])
            elif (letter.isprintable() or letter in _JOINERS) and len(self.text) < LONGEST_NAME:
                self.text = (self.text + letter).lstrip()
        self.capital = self.text[-1:] in ("", " ")

    def _finish(self) -> None:
        self.shell.back()
        self.on_done(" ".join(self.text.split()))

    def _take(self, name: str) -> None:
        self.text = name
        self._finish()

    def _key(self, box: Box, key: str, icon: str, act: Callable[[], None], *, lit: bool = False) -> TouchButton:
        button = TouchButton(box, key, partial(self.shell.run, act))
        button.fill(box, theme.GO if lit else theme.BUTTON, RADIUS)
        button.icon(icon, *box.center, 28, theme.INK if lit else theme.TEXT)
        return button

    def _draw_field(self, page: Surface, field: Box) -> None:
        missing = lettering.undrawable(self.text)
        page.framed(field, theme.BAR, theme.ALERT if missing else theme.GO)
        line = field.inset(14, 4)
        if missing:
            note, line = line.cut_right(300, 8)
            said = trn(
                "This screen cannot draw {n} character of this name.",
                "This screen cannot draw {n} characters of this name.",
                len(missing),
            )
            page.text(said, note, 16, theme.ALERT)
        page.text(f"{self.text}|", line, 28)

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, self.heading)
        field, keys = body.inset(10).cut_top(52 if self.known else 60, 8)
        if self.known:
            row, keys = keys.cut_top(46, 8)
            for cell, name in zip(row.columns(_MOST_KNOWN), self.known, strict=False):
                page.add_widget(
                    choice_button(
                        cell, Choice(f"known:{name}", name, partial(self._take, name), primary=True), self.shell.run
                    )
                )
        erase, field = field.cut_right(96, 8)
        self._draw_field(page, field)
        page.add_widget(self._key(erase, "erase", "backspace-outline", partial(self.on_typed, "\b")))
        *rows, last = keys.rows(5)
        for row, row_letters in zip(rows, LAYOUTS[self.layout], strict=True):
            cells = row.columns(10)
            if len(row_letters) < len(cells):
                shift = partial(setattr, self, "capital", not self.capital)
                page.add_widget(self._key(cells.pop(0), "shift", "apple-keyboard-shift", shift, lit=self.capital))
            for cell, letter in zip(cells, row_letters, strict=True):
                typed = letter.upper() if self.capital and len(letter.upper()) == 1 else letter
                key = TouchButton(cell, f"key:{typed}", partial(self.shell.run, partial(self.on_typed, typed)))
                key.fill(cell, theme.BUTTON, RADIUS)
                key.word(typed, *cell.center, 24, theme.TEXT, bold=False)
                page.add_widget(key)
        layout, last = last.cut_left(150, 6)
        done, space = last.cut_right(150, 6)
        for cell, choice in (
            (layout, Choice("layout", ("àéü", "abc")[self.layout], partial(setattr, self, "layout", 1 - self.layout))),
            (space, Choice("key: ", trc("keyboard", "Space"), partial(self.on_typed, " "))),
            (done, Choice("done", tr("Done"), self._finish, primary=True)),
        ):
            page.add_widget(choice_button(cell, choice, self.shell.run))
        return page
