"""The printed ruler, and the page that says where labels go. The canvas is scaled to millimetres."""

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from vision.sheets import PAPERS, LabelSheet

PLACEMENT_TIPS = (
    "Put labels on card faces only. Anything on a back marks the card and gives the deck away.",
    "Keep clear of the card's name, its color and any rules text. High on the left, it shows in a fanned hand.",
    "Set each label upright, the way the card is read. That is how the camera tells the order of cards in rows.",
    "Leave the white border around the code: it is part of the code.",
    "Each city has two labels. The small line says which is for the player card and which for the infection card.",
    "Label a whole deck or none of it, so that no card feels thicker than the rest.",
)
SLIP_INSTRUCTIONS = (
    "Cut along the gray lines and slide each slip into the sleeve, in front of the card. Matte sleeves read best."
)
STICKER_INSTRUCTIONS = (
    "Print this page first, on plain paper, and hold it against a sticker sheet in front of a light. "
    "The gray boxes must line up with the stickers."
)


def draw_ruler(canvas: Canvas, left: float, bottom: float) -> None:
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.15)
    canvas.line(left, bottom, left + 100, bottom)
    for tick in range(0, 101, 5):
        canvas.line(left + tick, bottom, left + tick, bottom + (1.2 if tick % 10 else 2.4))
    canvas.setFont("Helvetica", 2.6)
    canvas.drawString(left + 103, bottom, "Not 100 mm long? Print at actual size, not “fit to page”.")


def draw_guide(canvas: Canvas, sheet: LabelSheet) -> None:
    width, height = PAPERS[sheet.paper]
    if sheet.sticky:
        canvas.setStrokeGray(0.8)
        canvas.setLineWidth(0.15)
        for slot in range(sheet.capacity):
            left, top = sheet.corner(slot)
            canvas.rect(left, height - top - sheet.label[1], *sheet.label)
    draw_ruler(canvas, width / 2 - 90, height - sheet.margin[1] + 1)
    y = height - 36
    canvas.setFont("Helvetica-Bold", 7)
    canvas.drawString(22, y, "Where the labels go")
    y -= 5
    canvas.setFont("Helvetica", 3.8)
    for paragraph in (STICKER_INSTRUCTIONS if sheet.sticky else SLIP_INSTRUCTIONS, *PLACEMENT_TIPS):
        y -= 2.5
        for line in simpleSplit(paragraph, "Helvetica", 3.8, width - 44):
            y -= 5
            canvas.drawString(22, y, line)
    _draw_card(canvas, sheet, 22, y - 103, (63, 88), "An upright card")
    _draw_card(canvas, sheet, 98, y - 103, (88, 63), "A card that is read sideways")


def _draw_card(
    canvas: Canvas, sheet: LabelSheet, left: float, bottom: float, size: tuple[int, int], title: str
) -> None:
    width, height = size
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.3)
    canvas.setFillGray(1)
    canvas.roundRect(left, bottom, width, height, 3, fill=1)
    label_bottom = bottom + height - 15 - sheet.label[1]
    canvas.setFillGray(0.85)
    canvas.rect(left + 2, label_bottom, *sheet.label, stroke=0, fill=1)
    canvas.setFillGray(0)
    canvas.setFont("Helvetica-Bold", 5)
    canvas.drawString(left + 5, bottom + height - 10, "Card name")
    canvas.setFont("Helvetica", 3.8)
    canvas.drawCentredString(left + 2 + sheet.label[0] / 2, label_bottom + sheet.label[1] / 2 - 1, "label")
    canvas.drawCentredString(left + width / 2, bottom - 6, title)
