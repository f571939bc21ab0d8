"""A feed reads one source on its own thread, because opening or reading a camera can hang forever."""

import contextlib
import logging
import queue
import threading

from vision.sighting import Pixels
from vision.sources import LostError, SourceError, open_source

log = logging.getLogger(__name__)

Item = tuple[Pixels, float] | SourceError | None


class Feed:
    """`items` holds frames with their times. The last item is the error that ended them, or None after a video."""

    def __init__(self, source: int | str | None) -> None:
        self.items: queue.Queue[Item] = queue.Queue(maxsize=1)
        self.closed = threading.Event()
        self._source = source
        self.thread = threading.Thread(target=self._run, name="camera feed", daemon=True)
        self.thread.start()

    def _run(self) -> None:
        try:
            with contextlib.closing(open_source(self._source)) as source:
                while not self.closed.is_set() and (frame := source.read()):
                    self._put(frame)
            self._put(None)
        except SourceError as error:
            self._put(error)
        except Exception:  # A camera driver can raise anything, and the game must go on.
            log.debug("The camera failed", exc_info=True)
            self._put(LostError())

    def _put(self, item: Item) -> None:
        # A camera's new frame replaces an unread one. A video waits instead, so that a slow machine sees every frame.
        if not isinstance(self._source, str):
            with contextlib.suppress(queue.Empty):
                self.items.get_nowait()
        while not self.closed.is_set():
            with contextlib.suppress(queue.Full):
                self.items.put(item, timeout=0.05)
                return
