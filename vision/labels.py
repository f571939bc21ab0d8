"""Write the cards' labels as PDF sheets, or as one PNG for each card."""

from collections.abc import Sequence
from io import BytesIO
from itertools import groupby
from pathlib import Path

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from device_sentences import Sentence as _
from vision.codes import Card, text_of
from vision.guide import Translate, draw_guide, draw_outlines, draw_ruler
from vision.qr.patterns import MODULES, QUIET_ZONE, modules, picture
from vision.sheets import PAPERS, LabelSheet

CAPTION_MM = 5.0

_KINDS = {
    "player": _("Player card"),
    "infection": _("Infection card"),
    "role": _("Role card"),
    "sequence": _("Sequence card"),
    "goal": _("Goal card"),
}


def write_pngs(folder: Path, cards: Sequence[Card], code_mm: float) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for card in cards:
        image = picture(text_of(card.id))
        dpi = image.width / code_mm * 25.4
        image.save(folder / f"{card.id}.png", dpi=(dpi, dpi))


def make_pdf(cards: Sequence[Card], sheet: LabelSheet, skip: int = 0, translate: Translate = str) -> bytes:
    """Return the guide and then the labels, with the first `skip` places empty. A card's name is printed as it is."""
    width, height = PAPERS[sheet.paper]
    data = BytesIO()
    canvas = Canvas(data, pagesize=(width * mm, height * mm), invariant=True)
    canvas.setTitle(translate(_("Card labels")))
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.scale(mm, mm)
    if sheet.sticky:
        draw_outlines(canvas, sheet)
    draw_ruler(canvas, sheet, translate)
    draw_guide(canvas, sheet, cards, translate)
    for _page, placed in groupby(enumerate(cards, skip), key=lambda item: item[0] // sheet.capacity):
        canvas.showPage()
        canvas.scale(mm, mm)
        draw_ruler(canvas, sheet, translate)
        for slot, card in placed:
            left, top = sheet.corner(slot % sheet.capacity)
            canvas.saveState()
            canvas.translate(left, height - top - sheet.label[1])
            _draw_label(canvas, card, sheet, translate)
            canvas.restoreState()
    canvas.save()
    return data.getvalue()


def _draw_label(canvas: Canvas, card: Card, sheet: LabelSheet, translate: Translate) -> None:
    (width, height), code = sheet.label, sheet.code
    if not sheet.sticky:
        canvas.setStrokeGray(0.75)
        canvas.setLineWidth(0.1)
        canvas.rect(0, 0, width, height)
    if height >= code + CAPTION_MM:
        bottom = (height - code + CAPTION_MM) / 2
        _draw_code(canvas, card, (width - code) / 2, bottom, code)
        canvas.translate(width / 2, bottom)
    else:
        left = (width - code - CAPTION_MM) / 2
        _draw_code(canvas, card, left, (height - code) / 2, code)
        canvas.translate(left + code, height / 2)
        canvas.rotate(90)
    _draw_caption(canvas, card, code, translate)


def _draw_code(canvas: Canvas, card: Card, left: float, bottom: float, width: float) -> None:
    module = width / (MODULES + 2 * QUIET_ZONE)
    # The whole symbol is one path, because some viewers show hairlines between separate rectangles.
    path = canvas.beginPath()
    for y, row in enumerate(reversed(modules(text_of(card.id))), QUIET_ZONE):
        for x, dark in enumerate(row, QUIET_ZONE):
            if dark:
                path.rect(left + x * module, bottom + y * module, module, module)
    canvas.drawPath(path, stroke=0, fill=1)


def _draw_caption(canvas: Canvas, card: Card, width: float, translate: Translate) -> None:
    """Draw the card's name and details below the origin. An infection card's are white on dark green."""
    kind = card.id.partition("-")[0]
    if kind == "infection":
        canvas.setFillColorRGB(0.05, 0.3, 0.15)
        canvas.roundRect(-width / 2, -CAPTION_MM, width, CAPTION_MM, 0.8, stroke=0, fill=1)
        canvas.setFillGray(1)
    details = " · ".join(filter(None, (translate(_KINDS[kind]), card.color)))
    for text, font, size, y in ((card.name, "Helvetica-Bold", 2.6, -2.4), (details, "Helvetica", 1.8, -4.4)):
        canvas.setFont(font, min(size, (width - 1) / canvas.stringWidth(text, font, 1)))
        canvas.drawCentredString(0, y, text)
