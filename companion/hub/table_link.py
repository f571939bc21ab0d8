"""Where the app has no window, one link for a table screen is always on offer. Each works once."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.hub.web_service import WebService, code_in
from companion.record.disk import write_whole
from companion.rules import Refusal

FILE = "table-link"


class TableLink:
    def __init__(self, web: WebService, folder: Path | None, announce: Callable[[str], None]) -> None:
        """The link is kept in a file, for `companion link`. It outlasts a restart for as long as it is unused."""
        self._web, self._path, self._announce = web, folder and folder / FILE, announce
        self._link, kept = "", ""
        with suppress(OSError, ValueError):
            if self._path:
                kept = self._path.read_text(encoding="utf-8").strip()
        self._code = web.guests.door.invite("", "" if web.is_used(kept) else code_in(kept))

    def renew(self) -> None:
        """Announce a new link if the last one has been used, or if this computer's address has changed."""
        door = self._web.guests.door
        if door.is_spent(self._code):
            self._code = door.invite("")
        try:
            address = self._web.address()
        except Refusal:
            address = f"http://localhost:{self._web.port}/"
        if (link := f"{address}#{self._code}") != self._link and not self._web.problem:
            self._link = link
            with suppress(OSError):
                if self._path:
                    write_whole(self._path, link.encode())
            self._announce(link)
