"""The curtain before a secret screen, and what such screens share."""

from __future__ import annotations

from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from companion.referee import pins
from companion.referee.lock import PIN_LENGTH, Lock
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.controls import Act, choice_button
from companion.screen.surface import RADIUS, Surface, TouchButton
from companion.screen.view import View
from companion.table.prompt import Choice
from companion.text import Declined, tr

if TYPE_CHECKING:
    from companion.screen.shell import Shell

IDLE_SECONDS = 45


class CurtainView(View):
    """Asks for the PIN, or has one chosen; without a lock, only for a tap. It shows nothing secret."""

    def __init__(self, shell: Shell, lock: Lock | None, heading: str, text: str, on_open: Act) -> None:
        super().__init__(shell)
        self.lock, self.heading, self.text, self.on_open = lock, heading, text, on_open
        self.digits, self.first_try = "", ""
        self.choosing = bool(lock and not lock.has_pin)

    def _press(self, digit: str) -> None:
        assert self.lock
        self.digits += digit
        if len(self.digits) < PIN_LENGTH:
            return
        pin, self.digits = self.digits, ""
        if not self.choosing:
            self.lock.check_pin(pin)
            self._lift()
        elif not self.first_try:
            self.first_try = pin
        else:
            first, self.first_try = self.first_try, ""
            if pin != first:
                raise Declined(tr("The two PINs differ. Choose one again."))
            self._choose(self.lock, pin)

    def _choose(self, lock: Lock, pin: str) -> None:
        referee, forgotten = self.shell.referee, lock.has_pin
        if referee and lock.guards(referee):
            pins.set_pin(referee, lock, pin)
        else:
            lock.choose_pin(pin)
        if forgotten:
            # The table is told before the new PIN opens anything.
            self.shell.show_game()
        else:
            self._lift()

    def _ask_to_reset(self) -> None:
        text = tr("Only its owner should do this. The whole table is told, and the log keeps a note.")
        self.shell.ask(tr("Replace the PIN?"), text, tr("Choose a new PIN"), self._begin_reset)

    def _begin_reset(self) -> None:
        self.choosing, self.digits = True, ""

    def _lift(self) -> None:
        self.shell.back()
        self.on_open()

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, self.heading, closes=False)
        pad, words = body.inset(20).cut_right(330, 24)
        back, words = words.cut_bottom(60, 10)
        ways = [Choice("close", tr("Back to the table"), self.shell.back)]
        if self.lock and not self.choosing and self.lock.guards(self.shell.referee):
            ways.append(Choice("forgot", tr("Forgot the PIN"), self._ask_to_reset))
        for cell, way in zip(back.columns(len(ways)), ways, strict=True):
            page.add_widget(choice_button(cell, way, self.shell.run))
        emblem, words = words.cut_top(96)
        page.icon("incognito", *emblem.center, 84, theme.SECRET)
        dots, words = words.cut_bottom(40)
        asked, words = words.cut_bottom(34)
        page.text(self.text, words, 19, centered=True)
        if not self.lock:
            look = Choice("look", tr("Show us"), self._lift, primary=True)
            page.add_widget(choice_button(pad.sized(260, 110), look, self.shell.run))
            return page
        if not self.choosing:
            ask = tr("The PIN")
        elif self.first_try:
            ask = tr("The same PIN again")
        else:
            ask = tr("Choose a PIN, and remember it")
        page.text(ask, asked, 20, theme.SECRET, bold=True, centered=True)
        for number, cell in enumerate(dots.sized(160, 40).columns(PIN_LENGTH, 0)):
            page.icon("circle" if number < len(self.digits) else "circle-outline", *cell.center, 26)
        for cell, digit in zip(pad.grid(3, 4, 8), "123456789 0<", strict=True):
            if digit != " ":
                act = partial(setattr, self, "digits", "") if digit == "<" else partial(self._press, digit)
                key = TouchButton(cell, f"pin:{digit}", partial(self.shell.run, act))
                key.fill(cell, theme.BUTTON, RADIUS)
                if digit == "<":
                    key.icon("backspace-outline", *cell.center, 30)
                else:
                    key.word(digit, *cell.center, 32, theme.TEXT, bold=False)
                page.add_widget(key)
        return page


class SecretView(View):
    """A view that the curtain closes when it has been left idle for a while."""

    secret = True
    patience = IDLE_SECONDS

    def draw_curtain(self) -> None:
        raise NotImplementedError

    def tick(self) -> None:
        if monotonic() - self.shell.touched > self.patience:
            self.draw_curtain()
