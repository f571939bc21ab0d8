"""The folder that holds the pictures of the learned cards. It needs no OpenCV."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from vision.codes import CARDS

MOST_VIEWS = 3
MOST_BYTES = 200_000
"""No view is as large as this."""

_IDS = {card.id for card in CARDS}
_FILE_NAME = re.compile(r"([a-z0-9-]+)\.(\d{1,9})(?:\.([a-z0-9-]+))?\.jpg")


class View(NamedTuple):
    """One picture of a card, cut out and straightened."""

    card: str
    number: int
    origin: str = ""
    """The moment of a game at which it was learned, so that an undo can unlearn it."""

    @property
    def file_name(self) -> str:
        return ".".join(filter(None, (self.card, str(self.number), self.origin, "jpg")))


def _parse(file_name: str) -> View | None:
    match = _FILE_NAME.fullmatch(file_name)
    return View(match[1], int(match[2]), match[3] or "") if match and match[1] in _IDS else None


def _write(path: Path, data: bytes) -> None:
    """A power cut leaves either the whole file or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name("unfinished")
    with unfinished.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(path)


class Store:
    """Nothing is read until it is asked for. Any thread may use it. Writing raises `OSError`.

    Without a folder, the views last only as long as the store does.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._views: tuple[View, ...] | None = None
        self._last_number = 0
        self._in_memory: dict[View, bytes] = {}
        self._lock = RLock()

    @classmethod
    def beside(cls, games: Path) -> "Store":
        return cls(games.with_name("learned-cards"))

    @property
    def views(self) -> tuple[View, ...]:
        """Each card's views, the oldest first. This is the same object until something changes."""
        with self._lock:
            if self._views is None:
                names = []
                if self._folder:
                    with suppress(OSError):
                        names = [path.name for path in self._folder.iterdir()]
                self._views = tuple(sorted(view for name in names if (view := _parse(name))))
            return self._views

    @property
    def cards(self) -> set[str]:
        return {view.card for view in self.views}

    def views_of(self, card: str) -> list[View]:
        return [view for view in self.views if view.card == card]

    def picture(self, view: View) -> bytes:
        """Return a view's JPEG, which is empty if the file cannot be read."""
        if not self._folder:
            return self._in_memory.get(view, b"")
        try:
            with (self._folder / view.file_name).open("rb") as file:
                return file.read(MOST_BYTES)
        except OSError:
            return b""

    def add(self, card: str, picture: bytes, origin: str = "") -> View:
        """Keep one more view. A card keeps its first view, which its owner named, and its newest ones."""
        with self._lock:
            earlier = self.views_of(card)
            # A number is not used again at once, so whoever has read a view can tell it from its replacement.
            self._last_number = max(self._last_number, *(view.number for view in self.views), 0) + 1
            view = View(card, self._last_number, origin)
            if self._folder:
                _write(self._folder / view.file_name, picture)
            else:
                self._in_memory[view] = picture
            self._views = tuple(sorted((*self.views, view)))
            self.remove(earlier[1 : len(earlier) + 2 - MOST_VIEWS])
            return view

    def remove(self, views: Iterable[View]) -> None:
        with self._lock:
            for view in list(views):
                if self._folder:
                    (self._folder / view.file_name).unlink(missing_ok=True)
                self._in_memory.pop(view, None)
                self._views = tuple(each for each in self.views if each != view)

    def unlearn(self, view: View) -> None:
        """Take back one view. The later views of a card were recognized by its first, so they go with that."""
        views = self.views_of(view.card)
        self.remove(views if views[:1] == [view] else [view])

    def pictures(self) -> dict[str, bytes]:
        """Return every view by its file name, for a backup."""
        return {view._replace(origin="").file_name: data for view in self.views if (data := self.picture(view))}

    def restore(self, pictures: Mapping[str, bytes]) -> int:
        """Add a backup's views of the cards that are not learned here, and return how many cards those are."""
        known = self.cards
        views = {view: data for name, data in pictures.items() if (view := _parse(name)) and view.card not in known}
        for view in sorted(views):
            self.add(view.card, views[view][:MOST_BYTES])
        return len(self.cards - known)
