"""Read the cards in a picture file, whether they bear labels or have been learned."""

from vision.learned.deck import Deck
from vision.learned.stills import read_still
from vision.learned.store import Store
from vision.pictures import Source, load, load_color
from vision.reader import Reader
from vision.sighting import Pixels, Sighting


class PhotoReader:
    def __init__(self, learned: Store) -> None:
        self._reader, self._recognizer = Reader(), Deck(learned).recognizer()
        self._recognizer.prepare()

    def load(self, source: Source) -> tuple[Pixels, Pixels | None]:
        """Return the picture in gray, and in color if any card has been learned. This raises `PictureError`."""
        color = load_color(source) if self._recognizer.faces else None
        return load(source), color

    def read(self, gray: Pixels, color: Pixels | None) -> list[Sighting]:
        return self._reader.read(gray) if color is None else read_still(self._reader, self._recognizer, color, gray)
