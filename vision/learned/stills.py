"""Read both the labels and the learned cards in one picture."""

from collections.abc import Sequence

from vision.codes import copies_of
from vision.learned.recognizer import Found, Recognizer
from vision.learned.search import find_cards
from vision.reader import Reader
from vision.sighting import FaceSighting, Pixels, Sighting


def read_still(reader: Reader, recognizer: Recognizer, frame: Pixels, gray: Pixels) -> list[Sighting]:
    """`gray` is the same picture as the BGR `frame`, and may be larger."""
    search = find_cards(recognizer, frame)
    codes = reader.read(gray, thorough=not search.explains_all)
    zoom = frame.shape[1] / gray.shape[1]
    seen = [Sighting(code.text, code.quad * zoom) for code in codes]
    for found in without_labels(search.cards, seen):
        taken = {each.card for each in seen}
        if found.card and (free := [card for card in (found.card, *copies_of(found.card)) if card not in taken]):
            seen.append(FaceSighting(free[0], found.middle, found.quad, free[0]))
    return seen


def without_labels(cards: Sequence[Found], codes: Sequence[Sighting]) -> list[Found]:
    """Leave out the cards that bear a label, since a label is surer than any likeness."""
    return [found for found in cards if not any(code.card and found.holds(code.centre) for code in codes)]
