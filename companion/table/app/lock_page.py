"""The PIN pad that comes before a secret page, and the base class of secret pages."""

from functools import partial
from math import ceil
from time import monotonic

from companion.referee import pins
from companion.referee.lock import PIN_LENGTH, Lock
from companion.scene.parts import Emblem, Keys, Part, Row, Text
from companion.scene.pieces import Button, Look, Tone
from companion.scene.scenes import Sheet
from companion.table.app.question import ask
from companion.table.host import Act
from companion.table.page import Page, Session
from companion.text import Declined, tr

IDLE_SECONDS = 45
WARNING_SECONDS = 10


class LockPage(Page):
    """Asks for the PIN, or has one chosen. Without a lock it asks only for a tap. It shows nothing secret."""

    def __init__(self, session: Session, lock: Lock | None, heading: str, text: str, on_open: Act) -> None:
        super().__init__(session)
        self.lock, self.heading, self.text, self.on_open = lock, heading, text, on_open
        self.digits, self.first_try = "", ""
        self.choosing = bool(lock and not lock.has_pin)

    def _press(self, lock: Lock, digit: str) -> None:
        self.digits += digit
        if len(self.digits) < PIN_LENGTH:
            return
        pin, self.digits = self.digits, ""
        if not self.choosing:
            lock.check_pin(pin)
            self.unlock()
        elif not self.first_try:
            self.first_try = pin
        else:
            first, self.first_try = self.first_try, ""
            if pin != first:
                raise Declined(tr("The two PINs differ. Choose one again."))
            self._choose(lock, pin)

    def _choose(self, lock: Lock, pin: str) -> None:
        referee, forgotten = self.session.referee, lock.has_pin
        if referee and lock.guards(referee):
            pins.set_pin(referee, lock, pin)
        else:
            lock.choose_pin(pin)
        if forgotten:
            # The table is told before the new PIN opens anything.
            self.session.show_game()
        else:
            self.unlock()

    def _ask_to_reset(self) -> None:
        text = tr("Only its owner should do this. The whole table is told, and the log keeps a note.")
        ask(self.session, tr("Replace the PIN?"), text, tr("Choose a new PIN"), self._begin_reset)

    def _begin_reset(self) -> None:
        self.choosing, self.digits = True, ""

    def unlock(self) -> None:
        self.session.back()
        self.on_open()

    def _key(self, lock: Lock, digit: str) -> Button:
        if digit == "<":
            return self.button(
                "pin:<", "", partial(setattr, self, "digits", ""), look=Look.KEY, icon="backspace-outline"
            )
        return self.button(
            f"pin:{digit}",
            digit,
            partial(self._press, lock, digit) if digit != " " else None,
            look=Look.KEY,
            repeats=True,
        )

    def _request(self) -> str:
        if not self.choosing:
            return (
                tr("Enter the PIN, or show the key card")
                if self.lock and self.lock.has_key_card
                else tr("Enter the PIN")
            )
        return tr("The same PIN again") if self.first_try else tr("Choose a PIN, and remember it")

    def content(self) -> Sheet:
        aside: list[Part] = [Emblem("incognito", Tone.SECRET), Text(self.text)]
        ways = [self.button("close", tr("Back to the table"), self.session.back)]
        body: Part
        if lock := self.lock:
            rows = tuple(tuple(self._key(lock, digit) for digit in row) for row in ("123", "456", "789", " 0<"))
            body = Keys(rows, digits=(len(self.digits), PIN_LENGTH))
            aside.append(Text(self._request(), tone=Tone.SECRET))
            if not self.choosing and lock.guards(self.session.referee):
                ways.append(self.button("forgot", tr("Forgot the PIN"), self._ask_to_reset))
        else:
            body = Row((self.button("look", tr("Show us"), self.unlock, primary=True),), columns=1)
        return self.sheet(self.heading, body, closes=False, aside=(*aside, Row(tuple(ways))))


class SecretPage(Page):
    """A page that hides itself when nobody has touched the screen for `idle_seconds`, after a countdown."""

    secret = True
    idle_seconds = IDLE_SECONDS

    def hide(self) -> None:
        raise NotImplementedError

    def tick(self) -> None:
        left, warning = ceil(self.session.touched + self.idle_seconds - monotonic()), ""
        if left <= 0:
            self.hide()
        elif left <= WARNING_SECONDS:
            warning = tr("This screen closes in {seconds} s. Tap here to keep it open.", seconds=left)
        if warning != self.warning:
            self.warning = warning
            self.session.refresh()
