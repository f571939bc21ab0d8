"""An on-screen keyboard for names."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.rules.play.game import LONGEST_NAME
from companion.rules.play.my_box import LONGEST_TEXT
from companion.scene.letters import letters
from companion.scene.parts import Keys, Part, Row
from companion.scene.pieces import Button, Buttons, Look
from companion.scene.scenes import Sheet
from companion.table.page import Page, Session
from companion.text import tr, trc, trn

LAYOUTS = (
    ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm-."),
    ("àáâãäåæçčð", "èéêëěìíîïł", "ñòóôõöøœřß", "šùúûüýžşğ"),
)
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_MOST_KNOWN = 6


class KeyboardPage(Page):
    longest = LONGEST_NAME

    def __init__(
        self, session: Session, heading: str, text: str, on_done: Callable[[str], None], known: Sequence[str] = ()
    ) -> None:
        super().__init__(session)
        self.heading, self.text, self.on_done, self.known = heading, text, on_done, known[:_MOST_KNOWN]
        self.capital, self.layout = not text, 0

    def on_typed(self, text: str) -> bool:
        self.session.run(partial(self._type, text))
        return True

    def on_written(self, text: str) -> None:
        self.text = ""
        self._type(text)

    def _type(self, text: str) -> None:
        """A newline stands for Enter and \\b for Backspace."""
        for letter in text:
            if letter == "\n":
                self._finish(self.text)
                return
            if letter == "\b":
                self.text = "".join(letters(self.text)[:-1])
            elif (letter.isprintable() or letter in _JOINERS) and len(self.text) < self.longest:
                self.text = (self.text + letter).lstrip()
        self.capital = self._wants_capital()

    def _wants_capital(self) -> bool:
        return self.text[-1:] in ("", " ")

    def _finish(self, text: str) -> None:
        self.session.back()
        self.on_done(" ".join(text.split()))

    def _letter(self, letter: str) -> Button:
        typed = letter.upper() if self.capital and len(letter.upper()) == 1 else letter
        return self.button(f"key:{letter}", typed, partial(self._type, typed), look=Look.KEY, repeats=True)

    def _rows(self) -> tuple[Buttons, ...]:
        *upper, lowest = (tuple(map(self._letter, row)) for row in LAYOUTS[self.layout])
        shift = self.button(
            "shift",
            "",
            partial(setattr, self, "capital", not self.capital),
            look=Look.KEY,
            icon="apple-keyboard-shift",
            chosen=self.capital,
        )
        last = (
            self.button("layout", ("àéü", "abc")[self.layout], partial(setattr, self, "layout", 1 - self.layout)),
            self.button("key: ", trc("keyboard", "Space"), partial(self._type, " "), repeats=True),
            self.button("done", tr("Done"), partial(self._finish, self.text), primary=True),
        )
        return *upper, (shift, *lowest), last

    def content(self) -> Sheet:
        warning = ""
        if missing := self.session.undrawable(self.text):
            warning = trn(
                "This screen cannot draw {n} character of this name.",
                "This screen cannot draw {n} characters of this name.",
                len(missing),
            )
        erase = self.button(
            "erase", "", partial(self._type, "\b"), look=Look.KEY, icon="backspace-outline", repeats=True
        )
        parts: list[Part] = [Keys(self._rows(), self.text, warning, erase=erase, longest=self.longest)]
        if self.known:
            names = (
                self.button(f"known:{name}", name, partial(self._finish, name), primary=True) for name in self.known
            )
            parts.insert(0, Row(tuple(names), columns=_MOST_KNOWN))
        return self.sheet(self.heading, *parts)


class SentenceKeyboardPage(KeyboardPage):
    longest = LONGEST_TEXT

    def _wants_capital(self) -> bool:
        return not self.text or self.text.endswith(". ")
