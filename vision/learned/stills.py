"""Read both the labels and the learned cards in one picture."""

from collections.abc import Sequence
from dataclasses import replace

from vision.codes import copies_of
from vision.learned.face import contains
from vision.learned.recognizer import Recognizer
from vision.learned.search import find_cards
from vision.reader import Reader
from vision.sighting import FaceSighting, Pixels, Sighting


def read_still(reader: Reader, recognizer: Recognizer, frame: Pixels, gray: Pixels) -> list[Sighting]:
    """`gray` is the same picture as the BGR `frame`, and may be larger."""
    search = find_cards(recognizer, frame)
    zoom = frame.shape[1] / gray.shape[1]
    codes = [Sighting(code.text, code.quad * zoom) for code in reader.read(gray, thorough=not search.explains_all)]
    faces = [FaceSighting(found.card, found.middle, found.quad, found.card) for found in search.cards if found.card]
    return beside_labels(codes, faces)


def beside_labels(codes: Sequence[Sighting], faces: Sequence[FaceSighting]) -> list[Sighting]:
    """Add the faces that bear no label, since a label is surer than any likeness. Copies get ids of their own."""
    seen = list(codes)
    for face in faces:
        if any(code.card and contains(face.outline, code.centre) for code in codes):
            continue
        taken = {each.card for each in seen}
        if not face.name or face.name not in taken:
            seen.append(face)
        elif free := [copy for copy in copies_of(face.name) if copy not in taken]:
            seen.append(replace(face, name=free[0]))
    return seen
