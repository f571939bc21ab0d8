"""The printed ruler, and the first page, which says where labels go. The canvas is scaled to millimetres."""

from collections.abc import Callable, Iterator, Sequence

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from device_sentences import Sentence as _
from vision.codes import Card
from vision.sheets import PAPERS, LabelSheet

Translate = Callable[[str], str]

_TEXT_MM = 3.6


def _instructions(sheet: LabelSheet, cards: Sequence[Card]) -> Iterator[str]:
    if sheet.sticky:
        yield _(
            "Print this page on plain paper, and hold it against a sticker sheet in front of a light. "
            "The gray boxes must line up with the stickers."
        )
    else:
        yield _(
            "Cut along the gray lines, and slide each slip into its card's sleeve, in front of the card. "
            "Without sleeves, use a little removable glue."
        )
    yield _("Labels go on card faces only, upright and clear of the name. Keep the white border around the code.")
    yield _("A label with a dark green band is for an infection card. A city's player card gets the white one.")
    if any("epidemic" in card.id for card in cards):
        yield _(
            "Put the Epidemic labels on the Epidemic cards in any order. "
            "If you can feel them in the deck, leave them off and tap Epidemic instead."
        )
    if any(card.id.startswith(("goal-", "player-bonus-")) for card in cards):
        yield _(
            "Goal and Bonus cards get their numbers from you. Label them in any order, "
            "and enter what each says under its label's number in Menu, My box."
        )
    yield _("You need not label every card. Show the camera those that have a label, and tap the others.")


def draw_ruler(canvas: Canvas, sheet: LabelSheet, translate: Translate) -> None:
    width, height = PAPERS[sheet.paper]
    left, bottom = width / 2 - 90, height - sheet.margin[1] + 1
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.15)
    canvas.line(left, bottom, left + 100, bottom)
    for tick in range(0, 101, 5):
        canvas.line(left + tick, bottom, left + tick, bottom + (1.2 if tick % 10 else 2.4))
    canvas.setFont("Helvetica", 2.6)
    canvas.drawString(left + 103, bottom, translate(_("Not 100 mm long? Print at actual size.")))


def draw_outlines(canvas: Canvas, sheet: LabelSheet) -> None:
    canvas.setStrokeGray(0.8)
    canvas.setLineWidth(0.15)
    for slot in range(sheet.capacity):
        left, top = sheet.corner(slot)
        canvas.rect(left, PAPERS[sheet.paper][1] - top - sheet.label[1], *sheet.label)


def draw_guide(canvas: Canvas, sheet: LabelSheet, cards: Sequence[Card], translate: Translate) -> None:
    width, height = PAPERS[sheet.paper]
    y = height - sheet.margin[1] - 14
    canvas.setFont("Helvetica-Bold", 7)
    canvas.drawString(22, y, translate(_("Where the labels go")))
    y -= 4
    canvas.setFont("Helvetica", _TEXT_MM)
    for number, paragraph in enumerate(_instructions(sheet, cards), 1):
        y -= 2.5
        canvas.drawString(22, y - 5, f"{number}.")
        for line in simpleSplit(translate(paragraph), "Helvetica", _TEXT_MM, width - 50):
            y -= 5
            canvas.drawString(28, y, line)
    _draw_card(canvas, sheet, (22, y - 100), (63, 88), translate(_("Player card")))
    _draw_card(canvas, sheet, (98, y - 100), (88, 63), translate(_("Infection card")))


def _draw_card(
    canvas: Canvas, sheet: LabelSheet, corner: tuple[float, float], size: tuple[int, int], title: str
) -> None:
    """Draw a card at its true size, with a gray box where its label goes."""
    (left, bottom), (width, height) = corner, size
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.3)
    canvas.setFillGray(1)
    canvas.roundRect(left, bottom, width, height, 3, fill=1)
    canvas.setFillGray(0.85)
    canvas.rect(left + 2, bottom + height - 15 - sheet.label[1], *sheet.label, stroke=0, fill=1)
    canvas.setFillGray(0)
    canvas.setFont("Helvetica-Bold", 5)
    canvas.drawString(left + 5, bottom + height - 10, "Atlanta")
    canvas.setFont("Helvetica", _TEXT_MM)
    canvas.drawCentredString(left + width / 2, bottom - 6, title)
