"""A page is a mode that fills a whole screen. A session is one screen's stack of pages, and its notice."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from contextvars import copy_context
from functools import partial
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from companion.record import NotARecord
from companion.record.storage_errors import StorageError
from companion.referee.library import Library
from companion.referee.referee import Referee
from companion.rules import Refusal, Viewer
from companion.scene.parts import Part
from companion.scene.pieces import Button, Buttons, Look, Tone
from companion.scene.scenes import Game, Keepsake, Pixels, Sheet
from companion.table.host import Act, Host
from companion.table.moments import cue_for
from companion.table.play.camera_gate import CameraGate
from companion.table.public import PublicTable
from companion.table.table import Table
from companion.table.terrorist.private import PrivateTable
from companion.text import device_text, say, speaking, tr
from kiosk import KioskError
from vision.codes import Scan
from vision.in_view import InView

Result = TypeVar("Result")


class Topic(NamedTuple):
    key: str
    heading: str
    text: str


class Answer(NamedTuple):
    key: str
    label: str
    act: Act
    card: str = ""


class Appeal(NamedTuple):
    """What a page asks of someone's phone. Its texts are made on demand, in that phone's language."""

    to: Viewer
    question: Callable[[], tuple[str, str]]
    """A heading and a sentence."""
    answers: Callable[[], list[Answer]]
    refuse: Act


class Page:
    secret = False
    appeal: Appeal | None = None
    shows_under_cover = False
    """Whether the Bio-Terrorist's phone shows it even while he has covered the page."""
    outlasts_table = False
    """Whether it stays open when a phone takes or leaves a hidden hand, which changes what the table may know."""
    is_apart_from_game = False
    """Whether neither it nor the pages that it opens show anything of the open game."""
    lapses = False
    """Whether it closes when another screen moves the game on, because it is about the game as it stood."""
    help = ""
    """The page's help text, if it needs one."""
    tab = ""
    warning = ""
    """It is shown in place of the notice, and a tap on it does nothing else."""
    closes_for_cards = False
    """Whether showing the camera a card that the game waits for closes this page."""

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.acts: dict[str, Act] = {}
        """What each button of the latest scene does, by its key."""

    def content(self) -> Game | Sheet:
        raise NotImplementedError

    def before_showing(self) -> None:
        """Called before each scene is built. A page may close itself or open another here."""

    def context(self) -> str:
        """A text that changes whenever the same button comes to mean something else."""
        return ""

    def position(self) -> object:
        """A value that changes whenever the game that this page shows has moved on."""
        return None

    def on_city(self, city: str) -> None:
        pass

    def on_hold(self, city: str) -> None:
        """Called when a finger has rested on a city, and with no city when it is lifted."""

    def on_typed(self, text: str) -> bool:
        """Take what a keyboard typed, or return False to leave it to a scanner that types."""
        return False

    def on_written(self, text: str) -> None:
        """Take the whole text of a browser's own input field."""

    def on_scan(self, scan: Scan) -> bool:
        """Take a scan, or return False to let it through to the game."""
        return False

    def takes_photo(self) -> bool:
        """Whether a photo of cards would mean something here."""
        return False

    def photo_for(self) -> str:
        if not self.takes_photo():
            return ""
        table = self.session.private_table if self.secret else self.session.table
        return f"{type(self).__name__} {self.context()} {len(table.sight.moves) if table else 0}".encode().hex()

    def on_view(self, view: InView) -> None:
        """Called with all that the camera sees, whether it counts or not."""

    def tick(self) -> None:
        """Called several times a second while the page is on top."""

    def on_close(self) -> None:
        pass

    def button(self, key: str, label: str, act: Act | None, **style: Any) -> Button:
        if act:
            self.acts[key] = act
        return Button(key, label, act is not None, **style)

    def tool(self, key: str, icon: str, label: str, act: Act | None, tone: Tone = Tone.PLAIN) -> Button:
        return self.button(key, label, act, look=Look.TOOL, icon=icon, tone=tone)

    def opener(self, key: str, label: str, page: Callable[[], "Page"], **style: Any) -> Button:
        """Make a button that opens a page."""
        return self.button(key, label, lambda: self.session.open(page()), **style)

    def tabs(self, labels: Mapping[str, str]) -> Buttons:
        """Buttons that set `tab`. The labels are still to be translated."""
        return tuple(
            self.button(f"tab:{tab}", tr(label), partial(setattr, self, "tab", tab), primary=tab == self.tab)
            for tab, label in labels.items()
        )

    def topics(self, title: str) -> list[Topic]:
        return [Topic("screen", title, tr(self.help))] if self.help else []

    def sheet(self, title: str, *body: Part, closes: bool = True, corner: Button | None = None, **rest: Any) -> Sheet:
        """Lay out a page that is not the game, with its Help and Close buttons."""
        tools = []
        if topics := self.topics(title):
            tools.append(self.tool("help", "help-circle-outline", "", partial(self.session.show_help, topics)))
        if corner or closes:
            tools.append(corner or self.tool("close", "close", "", self.session.back))
        return Sheet(title, body, tools=tuple(tools), **rest)


class Session(ABC):
    def __init__(self, host: Host, viewer: Viewer) -> None:
        self.host, self.viewer = host, viewer
        self.pages: list[Page] = []
        """The first is the game, or the form for a new one. Only the last is on the screen."""
        self.table: PublicTable | None = None
        self.private_table: PrivateTable | None = None
        self.cards = CameraGate()
        self.notice, self.refused, self.told_at = "", False, monotonic()
        self.touched = monotonic()
        self._working: set[Page] = set()
        """The pages that have a slow job running."""
        self.undrawable: Callable[[str], Sequence[str]] = lambda _text: ()
        """Finds the letters of a text that this screen cannot draw."""
        self.photograph: Callable[[Keepsake], Pixels] | None = None
        """Paints a picture for a file, if this screen can."""
        self.download: Callable[[str, Keepsake], None] | None = None
        """Has a browser paint the same picture, and keep it under this name."""
        self.key = ""
        """The key of the browser that shows it, if any."""
        self.own_language = ""
        """A seat may speak another language than the settings say."""

    @abstractmethod
    def refresh(self) -> None:
        """Note that the scene is out of date."""

    @abstractmethod
    def start_afresh(self) -> None:
        """Show the library's open game, and forget everything else."""

    @abstractmethod
    def new_game(self) -> None: ...

    @abstractmethod
    def show_tour(self) -> None: ...

    @abstractmethod
    def show_help(self, topics: Sequence[Topic]) -> None: ...

    @abstractmethod
    def others(self) -> Sequence["Session"]:
        """The hub's other screens."""

    @abstractmethod
    def _shared_with_others(self, table: Table, act: Act) -> None:
        """Run an input to a table, and let the other screens follow it."""

    @property
    def language(self) -> str:
        return self.own_language or self.host.settings.language

    def speaking(self) -> AbstractContextManager[None]:
        return speaking(self.language)

    @property
    def is_shared(self) -> bool:
        """Whether this is a screen of all the players. Only such a screen runs the app and its saved games."""
        return self.viewer.is_shared

    @property
    def busy(self) -> bool:
        return bool(self._working)

    @property
    def library(self) -> Library:
        return self.host.library

    @property
    def referee(self) -> Referee | None:
        return self.host.library.referee

    def resume(self, game: int) -> None:
        def take_up(referee: Referee) -> None:
            self.library.take_up(referee)
            self.host.game_opened()

        self.work(self.library.opening(game), take_up)

    def drop_worded_questions(self) -> None:
        """Close open questions and refusals, which still have the words of the language that was spoken before."""
        for table in filter(None, (self.table, self.private_table)):
            table.close()
            table.notice, table.offer = "", None

    def tell(self, text: str, *, refused: bool = False) -> None:
        """Show a short notice."""
        self.notice, self.refused, self.told_at = text, refused, monotonic()
        self.refresh()

    def add_notice(self, text: str) -> None:
        """Append to the current notice instead of replacing it."""
        self.tell(f"{self.notice} {text}".strip(), refused=self.refused)

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self.tell("")

    def back(self) -> None:
        self._close_down_to(max(1, len(self.pages) - 1))

    def show_game(self) -> None:
        self._close_down_to(1)

    def _close_down_to(self, kept: int) -> None:
        while len(self.pages) > kept:
            self.tell("")
            with suppress(StorageError):
                self.pages.pop().on_close()

    def run(self, act: Act) -> None:
        """Carry out one input, and show what came of it."""
        self.notice, self.refused = "", False
        try:
            act()
        except Refusal as refusal:
            self.tell(say(refusal), refused=True)
        except StorageError as error:
            self.tell(str(error), refused=True)
        self.host.changed()

    def act_on(self, table: Table, act: Act, cue: str = "") -> None:
        """Pass an input to a table. `cue` is the sound of its being accepted; a secret input makes none."""
        before = table.sight.last
        self.run(partial(self._shared_with_others, table, act))
        if table.notice:
            self.tell(table.notice, refused=table.refused)
        moved = table.sight.last is not before
        if moved:
            cue = cue_for(table.recent.happenings()) or cue
        if self.refused:
            # What a phone refuses is its owner's business.
            cue = "refusal" if self.is_shared else ""
        if cue and table is self.table:
            self.host.devices.cue(cue)

    def play(self, table: Table, act: Act) -> None:
        """Carry out one of a table's own choices."""
        self.act_on(table, partial(table.do, act))

    def work(self, job: Callable[[], Result], then: Callable[[Result], None], meanwhile: str = "") -> None:
        """Run a slow job on another thread. `then` gets its result, unless the page that asked has left the screen."""
        page = self.pages[-1]

        def if_still_there(result: Result) -> None:
            if self.pages[-1] is page:
                then(result)

        self.work_to_the_end(job, if_still_there, meanwhile)

    def work_to_the_end(self, job: Callable[[], Result], then: Callable[[Result], None], meanwhile: str = "") -> None:
        """Run a slow job on another thread. `then` gets its result, whichever page is on the screen by then."""
        page = self.pages[-1]
        if page in self._working:
            self.tell(tr("One moment: the last request is still running."))
            return

        def finish(act: Act) -> None:
            self._working.remove(page)
            self.run(act)

        def run() -> None:
            outcome: Act
            try:
                outcome = partial(then, job())
            except (KioskError, NotARecord, OSError) as error:
                outcome = partial(self.tell, device_text(error), refused=True)
            except Exception as error:
                outcome = partial(raise_again, error)
            self.host.post(partial(context.run, finish, outcome))

        context = copy_context()
        self._working.add(page)
        self.tell(meanwhile)
        # The thread is a daemon, so that it never delays quitting.
        Thread(target=copy_context().run, args=(run,), name="work", daemon=True).start()

    def work_and_tell(self, job: Callable[[], str | None], meanwhile: str = "") -> None:
        """Run a slow job, and show the sentence that it returns as the notice."""
        self.work_to_the_end(job, lambda said: self.tell(said or ""), meanwhile)


def raise_again(error: Exception) -> None:
    """Post this to have an error of another thread reported like any other."""
    raise error
