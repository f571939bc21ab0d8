"""Choosing one of the files on a USB stick or in Documents. Finding and reading them is slow work."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from companion.scene.parts import Tiles
from companion.scene.scenes import Sheet
from companion.table.app import files
from companion.table.page import Page, Session

Content = TypeVar("Content")


def choose_file(
    session: Session,
    heading: str,
    find: Callable[[], dict[str, bytes]],
    read: Callable[[bytes], Content],
    then: Callable[[Content], None],
) -> None:
    """Find files, let someone pick one, read it and call `then`. It stops if they leave the page meanwhile."""
    asking = session.pages[-1]

    def offer(found: dict[str, bytes]) -> None:
        def take(content: Content) -> None:
            if session.pages[-1] is page:
                then(content)

        page = FilePage(session, heading, found, lambda data: session.work(partial(read, data), take))
        if session.pages[-1] is asking:
            session.open(page)

    session.work(find, offer)


class FilePage(Page):
    def __init__(
        self, session: Session, heading: str, found: dict[str, bytes], on_pick: Callable[[bytes], None]
    ) -> None:
        super().__init__(session)
        self.heading, self.found, self.on_pick = heading, found, on_pick

    def content(self) -> Sheet:
        names = (
            self.button(f"file:{name}", files.short_name(name), partial(self.on_pick, data))
            for name, data in self.found.items()
        )
        return self.sheet(self.heading, Tiles(tuple(names)))
