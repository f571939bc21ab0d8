"""A camera that reports the cards shown to it, and reconnects by itself."""

import logging
import queue
import threading
import time
from collections.abc import Callable

import cv2
import numpy as np

from device_sentences import Sentence as _
from vision.advice import advise, measure
from vision.feed import Feed
from vision.in_view import InView, Preview
from vision.learned.store import Store
from vision.order import arrange
from vision.quality import Quality
from vision.sighting import Pixels, Sighting
from vision.sources import NoCameraError, SourceError
from vision.watcher import Watcher

log = logging.getLogger(__name__)

MAX_HUNG_FEEDS = 4


class Camera:
    """`source` is a webcam's index, a video's path, or None to look for a camera. Callbacks come from another thread.

    A camera counts as frozen after `patience` seconds without a new picture, and is tried again every `retry` seconds.
    """

    def __init__(
        self,
        source: int | str | None,
        on_cards: Callable[[InView], None],
        on_status: Callable[[str], None],
        *,
        learned: Store | None = None,
        patience: float = 3.0,
        retry: float = 2.0,
    ) -> None:
        self._source = source
        self._on_cards = on_cards
        self._on_status = on_status
        self._patience = patience
        self._retry = retry
        self._watcher = Watcher(learned)
        self._stopped = threading.Event()
        self._thread: threading.Thread | None = None
        self._status = ""
        self._frame_count = 0
        self._preview: Preview | None = None
        self._still_frame: tuple[Pixels, tuple[Sighting, ...]] | None = None
        self._sample: Pixels = np.empty(0)

    def start(self) -> None:
        if self._thread and self._thread.is_alive() and not self._stopped.is_set():
            return
        self._stopped = threading.Event()
        self._thread = threading.Thread(
            target=self._run, args=(self._stopped, self._thread), name="camera", daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._thread and self._thread is not threading.current_thread():
            self._thread.join(timeout=0.5)

    def preview(self) -> Preview | None:
        """Return the newest frame, or None while there is no picture."""
        return self._preview

    def in_view(self) -> tuple[str, ...]:
        """Return every card that can be read now, new or not, in reading order."""
        return arrange(self._watcher.in_view).cards

    def advice(self) -> str:
        """Return advice on light, distance or focus, or "". It is about the last still frame, as motion blurs too."""
        still = self._still_frame
        return advise(*still) if still else ""

    def quality(self) -> Quality | None:
        """Return the figures behind that advice."""
        still = self._still_frame
        return measure(*still) if still else None

    def _run(self, stopped: threading.Event, previous_thread: threading.Thread | None) -> None:
        if previous_thread:
            previous_thread.join()
        feeds: list[Feed] = []
        while not stopped.is_set():
            feeds = [feed for feed in feeds if feed.thread.is_alive()]
            if len(feeds) < MAX_HUNG_FEEDS:
                feeds.append(Feed(self._source))
                self._connect(feeds[-1], stopped)
            if isinstance(self._source, str):
                return
            stopped.wait(self._retry)

    def _connect(self, feed: Feed, stopped: threading.Event) -> None:
        problem = ""
        try:
            self._read_frames(feed, stopped)
        except SourceError as error:
            # Playing without a camera is not an error.
            never_had_one = isinstance(error, NoCameraError) and not self._frame_count
            if not never_had_one:
                problem = str(error)
        except Exception:
            log.exception("Reading a frame failed")
            problem = _("The camera's pictures cannot be read.")
        feed.closed.set()
        self._preview = self._still_frame = None
        cards = self._watcher.interrupt()
        if not stopped.is_set():
            if cards:
                self._on_cards(cards)
            self._set_status(problem)
        feed.thread.join(timeout=0.3)

    def _read_frames(self, feed: Feed, stopped: threading.Event) -> None:
        is_video = isinstance(self._source, str)
        # Cameras take a few seconds to start.
        deadline = time.monotonic() + 3 * self._patience
        while not stopped.is_set():
            try:
                item = feed.items.get(timeout=0.05)
            except queue.Empty:
                pass
            else:
                if item is None:
                    return
                if isinstance(item, SourceError):
                    raise item
                if is_video or self._is_fresh(item[0]):
                    self._set_status("")
                    self._handle_frame(*item)
                    deadline = time.monotonic() + self._patience
            if not is_video and time.monotonic() > deadline:
                raise SourceError(_("The camera has stopped sending pictures."))

    def _is_fresh(self, frame: Pixels) -> bool:
        """A working sensor's noise makes every frame differ, unless its lens is covered."""
        before, self._sample = self._sample, frame[::8, ::8].copy()
        return not np.array_equal(before, self._sample) or bool(np.ptp(self._sample) < 8)

    def _handle_frame(self, frame: Pixels, now: float) -> None:
        before = self._watcher.preview_frame
        cards = self._watcher.see(frame, now)
        if self._watcher.preview_frame is before:  # The watcher skipped this frame.
            return
        if self._watcher.still:
            self._still_frame = frame, self._watcher.in_view
        small = self._watcher.preview_frame
        height, width = frame.shape[:2]
        outlines = tuple(
            tuple((x, y) for x, y in np.clip(seen.border / (width, height), 0, 1).tolist())
            for seen in self._watcher.in_view
            if seen.card
        )
        self._frame_count += 1
        rgb = cv2.cvtColor(small, cv2.COLOR_BGR2RGB).tobytes()
        self._preview = Preview(self._frame_count, small.shape[1], small.shape[0], rgb, outlines)
        if cards:
            self._on_cards(cards)

    def _set_status(self, status: str) -> None:
        if status != self._status:
            self._status = status
            self._on_status(status)
