"""The cards that were read in a photo. A photo may catch cards that nobody meant, so they are shown first."""

from collections.abc import Callable
from functools import partial

from companion.rules.model.cities import CITIES
from companion.scene.parts import Text, Tiles
from companion.scene.pieces import Button, Tone
from companion.scene.scenes import Sheet
from companion.table.page import Page, Session
from companion.table.pictures import card_style
from companion.table.table import ScannedCard
from companion.text import title, tr
from vision.codes import Scan


def too_late() -> str:
    return tr("The game has moved on since that photo, so nothing was entered.")


class PhotoPage(Page):
    def __init__(self, session: Session, scan: Scan, moment: str, enter: Callable[[Scan], None]) -> None:
        super().__init__(session)
        self.scan, self.enter, self.left_out = scan, enter, set[int]()
        self._under, self._moment = session.pages[-1], moment
        self.secret = self._under.secret

    def before_showing(self) -> None:
        if self._under.photo_for() != self._moment:
            self.session.back()
            self.session.tell(too_late(), refused=True)

    def tick(self) -> None:
        """A secret page that is left alone hides itself, and this one with it."""
        self._under.tick()
        self.warning = self._under.warning

    def _card(self, number: int, card_id: str) -> Button:
        deck, card, *_ = ScannedCard.of(card_id)
        style = card_style(card) if deck in ("player", "infection") else {}
        return self.button(
            f"card:{number}",
            title(card.removesuffix("-lab")),
            partial(self.left_out.symmetric_difference_update, {number}),
            chosen=number not in self.left_out,
            infection=deck == "infection" and card in CITIES,
            **style,
        )

    def _enter(self) -> None:
        kept = tuple(card for number, card in enumerate(self.scan.cards) if number not in self.left_out)
        self.session.back()
        self.enter(Scan(kept, ordered=self.scan.ordered))

    def content(self) -> Sheet:
        cards = tuple(self._card(*each) for each in enumerate(self.scan.cards))
        enter = self._enter if len(self.left_out) < len(cards) else None
        return self.sheet(
            tr("These cards are in the photo"),
            Text(tr("Tap a card to leave it out."), tone=Tone.MUTED),
            Tiles(cards),
            closes=False,
            buttons=(
                self.button("cancel", tr("Cancel"), self.session.back),
                self.button("enter", tr("Enter them"), enter, primary=True),
            ),
        )
