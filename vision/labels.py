"""Write the cards' labels as PDF sheets, or as one PNG for each card."""

from collections.abc import Sequence
from io import BytesIO
from itertools import groupby
from pathlib import Path

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from vision.codes import Card, text_of
from vision.guide import draw_guide, draw_ruler
from vision.patterns import MODULES, QUIET_ZONE, modules, picture
from vision.sheets import PAPERS, LabelSheet

CODE_MM = 30.0
MODULE_MM = CODE_MM / (MODULES + 2 * QUIET_ZONE)
CAPTION_MM = 4.0


def write_pngs(folder: Path, cards: Sequence[Card]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for card in cards:
        image = picture(text_of(card.id))
        dpi = image.width / CODE_MM * 25.4
        image.save(folder / f"{card.id}.png", dpi=(dpi, dpi))


def write_pdf(path: Path, cards: Sequence[Card], sheet: LabelSheet, skip: int = 0) -> int:
    """Write the labels, leaving the first `skip` places empty, and the guide. Return the number of label pages."""
    width, height = PAPERS[sheet.paper]
    data = BytesIO()
    canvas = Canvas(data, pagesize=(width * mm, height * mm), invariant=True)
    canvas.setTitle("Card labels")
    canvas.setViewerPreference("PrintScaling", "None")
    pages = 0
    for _, placed in groupby(enumerate(cards, skip), key=lambda item: item[0] // sheet.capacity):
        pages += 1
        canvas.scale(mm, mm)
        draw_ruler(canvas, width / 2 - 90, height - sheet.margin[1] + 1)
        for slot, card in placed:
            left, top = sheet.corner(slot % sheet.capacity)
            canvas.saveState()
            canvas.translate(left, height - top - sheet.label[1])
            _draw_label(canvas, card, sheet)
            canvas.restoreState()
        canvas.showPage()
    canvas.scale(mm, mm)
    draw_guide(canvas, sheet)
    canvas.save()
    path.write_bytes(data.getvalue())
    return pages


def _draw_label(canvas: Canvas, card: Card, sheet: LabelSheet) -> None:
    width, height = sheet.label
    if not sheet.sticky:
        canvas.setStrokeGray(0.75)
        canvas.setLineWidth(0.1)
        canvas.rect(0, 0, width, height)
    if height >= CODE_MM + CAPTION_MM:
        bottom = (height - CODE_MM + CAPTION_MM) / 2
        _draw_code(canvas, card, (width - CODE_MM) / 2, bottom)
        canvas.translate(width / 2, bottom)
    else:
        left = (width - CODE_MM - CAPTION_MM) / 2
        _draw_code(canvas, card, left, (height - CODE_MM) / 2)
        canvas.translate(left + CODE_MM, height / 2)
        canvas.rotate(90)
    _draw_caption(canvas, card)


def _draw_code(canvas: Canvas, card: Card, left: float, bottom: float) -> None:
    # The whole symbol is one path, because some viewers show hairlines between separate rectangles.
    path = canvas.beginPath()
    for y, row in enumerate(reversed(modules(text_of(card.id))), QUIET_ZONE):
        for x, dark in enumerate(row, QUIET_ZONE):
            if dark:
                path.rect(left + x * MODULE_MM, bottom + y * MODULE_MM, MODULE_MM, MODULE_MM)
    canvas.drawPath(path, stroke=0, fill=1)


def _draw_caption(canvas: Canvas, card: Card) -> None:
    """Draw the card's name and details on two lines, centred below the origin."""
    size = min(2.4, (CODE_MM - 1) / canvas.stringWidth(card.name, "Helvetica-Bold", 1))
    canvas.setFont("Helvetica-Bold", size)
    canvas.drawCentredString(0, -1.8, card.name)
    canvas.setFont("Helvetica", 1.7)
    canvas.drawCentredString(0, -3.7, " · ".join(filter(None, (card.id.partition("-")[0], card.color, card.box))))
