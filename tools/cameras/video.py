"""Labels cut from the real PDF, and videos of them lying on a table."""

import subprocess
from pathlib import Path

import cv2
import numpy as np

from tools.programs import need
from vision.codes import CARDS
from vision.labels import make_pdf
from vision.sheets import SLIPS

FPS = 15
WIDTH, HEIGHT = 960, 540


def render_pages(pdf, dpi):
    need("pdftoppm")
    subprocess.run(["pdftoppm", "-gray", "-r", str(dpi), pdf, pdf.with_suffix("")], check=True)
    return [cv2.imread(str(page), cv2.IMREAD_GRAYSCALE) for page in sorted(pdf.parent.glob(f"{pdf.stem}-*.pgm"))]


def printed_labels(tmp_dir):
    """Return each card's slip as a gray image, cut out by its place on the sheet and not by reading it."""
    pdf, sheet, dpi = Path(tmp_dir) / "labels.pdf", SLIPS["a4"], 150
    pdf.write_bytes(make_pdf(CARDS, sheet))
    _guide, *pages = render_pages(pdf, dpi)
    labels = {}
    for index, card in enumerate(CARDS):
        page, slot = divmod(index, sheet.capacity)
        left, top, width, height = (round(mm * dpi / 25.4) for mm in (*sheet.corner(slot), *sheet.label))
        labels[card.id] = pages[page][top : top + height, left : left + width]
    return labels


def table_with(labels):
    """Return a BGR frame with up to nine labels in rows of three."""
    if len(labels) > 9:
        raise ValueError("The table has room for nine labels.")
    frame = np.full((HEIGHT, WIDTH, 3), (60, 95, 130), np.uint8)
    for index, label in enumerate(labels):
        size = (130, round(130 * label.shape[0] / label.shape[1]))
        small = np.atleast_3d(cv2.resize(label, size, interpolation=cv2.INTER_AREA))
        left, top = 170 + index % 3 * 240, 20 + index // 3 * 175
        frame[top : top + size[1], left : left + size[0]] = 30 + small * 0.8
    return frame


def write_video(path, shots):
    """Write (labels, seconds) shots to an .avi or .mp4. Half a second of `[]` takes the cards away."""
    codec = "mp4v" if Path(path).suffix == ".mp4" else "MJPG"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), FPS, (WIDTH, HEIGHT))
    assert writer.isOpened(), f"cannot write {path}"
    for labels, seconds in shots:
        frame = table_with(labels)
        for _ in range(round(seconds * FPS)):
            writer.write(frame)
    writer.release()
