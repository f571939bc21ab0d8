"""The labels' PDFs in the app's language, and the page that saves them."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion.scene.parts import Emblem, Row, Text, Weight
from companion.scene.pieces import Button, Tone
from companion.scene.scenes import Sheet
from companion.table.app import files
from companion.table.page import Page
from companion.text import device_text, tr, trc
from vision.codes import CARDS, Card
from vision.sheets import SLIPS, SMALL_SLIPS, LabelSheet

STARTER = (
    *(card for card in CARDS if card.box == "base" and card.id.startswith("infection-")),
    *(card for card in CARDS if card.id.startswith("player-epidemic-")),
)
"""All that a game of cards only needs."""


def _translated(card: Card) -> Card:
    return replace(card, name=trc("name", card.name), color=trc("color", card.color) if card.color else "")


def label_pdf(cards: Sequence[Card], sheet: LabelSheet, skip: int = 0) -> bytes:
    from vision.labels import make_pdf  # reportlab is slow to import.

    return make_pdf([_translated(card) for card in cards], sheet, skip, device_text)


class LabelsPage(Page):
    small = True

    def _save(self, name: str, cards: Sequence[Card]) -> None:
        sheets = SMALL_SLIPS if self.small else SLIPS

        def job() -> str:
            return files.save({f"{name}-{paper}.pdf": label_pdf(cards, sheet) for paper, sheet in sheets.items()})

        self.session.work_and_tell(job, tr("Saving the labels…"))

    def _saver(self, key: str, label: str, name: str, cards: Sequence[Card]) -> Button:
        return self.button(key, label, partial(self._save, name, cards), primary=cards is STARTER)

    def content(self) -> Sheet:
        sizes = tuple(
            self.button(f"size:{key}", label, partial(setattr, self, "small", small), primary=small == self.small)
            for key, label, small in (("small", tr("Small codes"), True), ("large", tr("Large codes"), False))
        )
        return self.sheet(
            tr("Card labels"),
            Emblem("cards", Tone.MUTED),
            Text(tr("The starter set labels the infection cards and epidemics. You tap any other card.")),
            Row(sizes),
            Text(
                tr("Small codes fit the starter set on one sheet. Large ones can be read from further away."),
                Weight.NOTE,
                Tone.MUTED,
            ),
            buttons=(
                self._saver("all", tr("Save all labels"), "card-labels", CARDS),
                self._saver("starter", tr("Save the starter labels"), "starter-labels", STARTER),
            ),
        )
