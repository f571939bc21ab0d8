"""A mode is what taps and scans mean for the moment."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from companion.rules import State
from companion.rules.play.verb import not_now
from companion.table.scene import TRAY_SIZE, Choice, Scene, Sheet
from companion.text import tr

if TYPE_CHECKING:
    from companion.table.table import Table


class Shown(NamedTuple):
    """A card that was scanned."""

    deck: str
    card: str
    copy: str = ""
    """The card's own id, where the box has several alike."""
    confirmed: bool = False
    """The players have said that it is not a card that they had already named."""

    @classmethod
    def of(cls, card_id: str) -> Shown:
        deck, _, name = card_id.partition("-")
        stem = name.rpartition("-")[0]
        return cls(deck, stem, card_id) if stem in ("epidemic", "mutation") else cls(deck, name)


class Mode:
    topic = ""
    """The help that is about this mode, if there is one."""
    tray = ""
    """If set, choices keep their places for as long as the step lasts and a mode has this tray."""
    has_shortcuts = False
    """Shortcuts come and go within the step."""
    gives_way = False
    """While it is open, a card that the game waits for closes it and counts."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @property
    def state(self) -> State:
        return self.table.state

    def scene(self) -> Scene:
        raise NotImplementedError

    def tap_city(self, city: str) -> None:
        raise not_now(self.state)

    def scan(self, shown: Shown) -> bool:
        """Act on a card, or return False if it means nothing special here."""
        return False

    def cancel(self) -> Choice:
        return Choice("cancel", tr("Cancel"), self.table.close)


class Menu(Mode):
    """A question with a fixed list of answers."""

    def __init__(
        self,
        table: Table,
        headline: str,
        choices: list[Choice],
        text: str = "",
        *,
        on_sheet: bool = False,
        gives_way: bool = False,
    ) -> None:
        super().__init__(table)
        self.headline, self.choices, self.text, self.on_sheet = headline, choices, text, on_sheet
        self.gives_way = gives_way
        self.buttons: list[Choice] = []

    def scene(self) -> Scene:
        scene = Scene(self.headline, buttons=[*self.buttons, self.cancel()])
        if self.on_sheet or len(self.choices) > TRAY_SIZE:
            scene.sheet = Sheet(self.choices, self.text)
        else:
            scene.cards, scene.detail = self.choices, self.text
        return scene

    def tap_city(self, city: str) -> None:
        for choice in self.choices:
            if choice.kind == "card" and choice.value == city and choice.act:
                choice.act()
                return
        self.table.close()
        self.table.mode.tap_city(city)
