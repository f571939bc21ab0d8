"""The root widget: it holds the game and a stack of views, and rebuilds the screen after every input."""

import random
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from kivy.base import stopTouchApp
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.widget import Widget

from companion.record.journal import Journal, StorageError
from companion.record.settings import Settings, SettingsFile
from companion.referee.library import Library
from companion.referee.lock import Lock
from companion.referee.my_box import MyBox
from companion.referee.referee import Referee
from companion.rules import Entry, Refusal
from companion.rules.challenges.lab.lines import face_up
from companion.rules.model.happenings import Kind
from companion.screen import requests, theme
from companion.screen.box import Box
from companion.screen.box_view import SequenceView
from companion.screen.controls import Act
from companion.screen.devices import Devices
from companion.screen.draft_view import next_team
from companion.screen.game_view import GameView
from companion.screen.garbage import collect_a_screen
from companion.screen.help_view import HelpView
from companion.screen.hit_map import HitMap
from companion.screen.keyboard_view import KeyboardView
from companion.screen.lineup_view import LineupView
from companion.screen.preview import CameraPreview
from companion.screen.question_view import UNSAVED_WARNING, QuestionView
from companion.screen.surface import Surface, scale, whole_screen
from companion.screen.tap_guard import TapGuard
from companion.screen.toast import toast
from companion.screen.tour_view import TourView
from companion.screen.view import View
from companion.table.play.camera_gate import CameraGate, Proposal
from companion.table.play.help import Topic
from companion.table.public import PublicTable
from companion.table.setup.lineup import Lineup
from companion.table.table import Table
from companion.table.teams.draft import Draft
from companion.table.terrorist.private import PrivateTable
from companion.text import say, set_language, tr
from companion.web.phone import PhoneRequests
from vision.codes import Scan
from vision.in_view import InView

NOTICE_SECONDS = 8
RETRY_SECONDS = 5
_KEYS = {8: "\b", 9: "\t", 13: "\n", 271: "\n"}


class Shell(Widget):
    def __init__(
        self, journal: Journal, referee: Referee | None, warning: str = "", settings: SettingsFile | None = None
    ) -> None:
        super().__init__()
        self.settings_file = settings or SettingsFile(None)
        self._apply_settings()
        self.library = Library(journal, referee)
        self.table: PublicTable | None = None
        self.desk: PhoneRequests | None = None
        """The Bio-Terrorist's table and lock, in a game that has him."""
        self.touched = monotonic()
        self.taps, self.cards = TapGuard(), CameraGate()
        self._proposed: object = None
        self._drawn: object = None
        self.views: list[View] = []
        self.devices = Devices(self)
        self.notice, self.refused = warning, bool(warning)
        self._watched: list[Surface] = []
        self._toast: Surface | None = None
        self._inbox: SimpleQueue[Act] = SimpleQueue()
        self._empty_inbox = Clock.create_trigger(self._take_posts)
        self._fade = Clock.create_trigger(self._hide_toast, NOTICE_SECONDS)
        self._after_tap = Clock.create_trigger(self._note_layout, -1)
        self.refresh = Clock.create_trigger(self._rebuild, -1)
        self._ticking = Clock.schedule_interval(self._tick, 1 / 12)
        self._retrying = Clock.schedule_interval(self._tend_library, RETRY_SECONDS)
        self.start_afresh()
        Window.bind(on_resize=self._on_resize, on_textinput=self._on_text, on_key_down=self._on_key)
        self._lasting = warning
        self.refresh()

    def close(self) -> None:
        Window.unbind(on_resize=self._on_resize, on_textinput=self._on_text, on_key_down=self._on_key)
        for event in (self._ticking, self._retrying, self._fade, self.refresh, self._empty_inbox, self._after_tap):
            event.cancel()
        self.devices.stop()
        self.library.close()

    @property
    def journal(self) -> Journal:
        return self.library.journal

    @property
    def box(self) -> MyBox:
        return self.library.box

    @property
    def referee(self) -> Referee | None:
        return self.library.referee

    # Settings

    @property
    def settings(self) -> Settings:
        return self.settings_file.now

    def change(self, **changes: Any) -> None:
        language = self.settings.language
        try:
            self.settings_file.change(**changes)
        finally:
            self._apply_settings()
            if self.referee and language != self.settings.language:
                above = self.views[1:]
                self.start_afresh()
                self.views += above

    def _apply_settings(self) -> None:
        set_language(self.settings.language)
        theme.look.light, theme.look.large_text = self.settings.light, self.settings.large_text

    # Input

    def run(self, act: Act) -> None:
        """Carry out one input, and show what came of it."""
        self.notice, self.refused = "", False
        try:
            act()
        except (Refusal, StorageError) as refusal:
            self.tell(say(refusal) if isinstance(refusal, Refusal) else str(refusal), refused=True)
        self.refresh()

    def act_on(self, table: Table, act: Act, cue: str = "") -> None:
        """Pass an input to a table. `cue` is the sound of its being accepted; a secret one makes none."""
        before = table.sight.last
        self.run(act)
        if table.notice:
            self.tell(table.notice, refused=table.refused)
        if table.sight.last is not before and any(each.kind == Kind.EPIDEMIC for each in table.recent.happenings()):
            cue = "epidemic"
        if table is self.table and (cue := "refusal" if self.refused else cue):
            self.devices.cue(cue)

    def post(self, act: Act) -> None:
        """The way in for devices, from any thread."""
        self._inbox.put(act)
        self._empty_inbox()

    def post_scan(self, scan: Scan) -> None:
        """A scanner's beep, which is deliberate and counts at once."""
        self.post(partial(self._scan, scan))

    def post_cards(self, view: InView) -> None:
        """What lies under the camera, which counts only if it rests."""
        self.post(partial(self._see, view))

    def _take_posts(self, _elapsed: float) -> None:
        while True:
            try:
                act = self._inbox.get_nowait()
            except Empty:
                return
            act()

    def _scan(self, scan: Scan) -> None:
        if self.desk and self.desk.table.takes(scan.cards):
            self._scan_in_secret(self.desk.table, scan)
            return
        self.devices.wake()
        self.refresh()
        if not self._view_takes(scan) and (table := self.table):
            self.act_on(table, partial(table.scan, scan.cards, scan.foreign, ordered=scan.ordered), "scan")
            if not table.refused or table.offer or self.views[-1].secret:
                notice, refused = self.notice, self.refused
                self.show_game()
                self.tell(notice, refused=refused)

    def _scan_in_secret(self, table: PrivateTable, scan: Scan) -> None:
        table.scan(scan.cards)
        if self.views[-1].secret:
            self.tell(table.notice, refused=True)
        self.after_secret_input()

    def _view_takes(self, scan: Scan) -> bool:
        return any(view.on_scan(scan) for view in reversed(self.views[:]))

    def _see(self, view: InView) -> None:
        table = self.table
        covers = self.views[1:]
        if table and covers and all(each.gives_way for each in covers) and self.cards.sees_a_draw(view, table):
            self.show_game()
        if self.desk and self.desk.table.takes([card.id for card in view.cards]):
            if scan := self.cards.for_secret_table(view, self.desk.table):
                self._scan_in_secret(self.desk.table, scan)
        elif not table or len(self.views) > 1:
            if (scan := self.cards.for_other_screen(view, table)) and self._view_takes(scan):
                self.cards.forget(view)
                self.refresh()
        elif act := self.cards.for_table(view, table):
            self.devices.wake()
            self.act_on(table, act, "scan")
        if self._proposal_shown() != self._proposed:
            self.devices.wake()
            self.refresh()

    @property
    def proposal(self) -> Proposal | None:
        return self.cards.proposal_for(self.table) if self.table else None

    def _proposal_shown(self) -> object:
        proposal = self.proposal
        return proposal and (proposal.text, proposal.needs)

    def accept_cards(self) -> None:
        if self.table and self.proposal:
            scan = self.cards.accept()
            self.act_on(self.table, partial(self.table.scan, scan.cards, ordered=scan.ordered), "scan")

    def after_secret_input(self) -> None:
        """Even a redraw could be noticed, so there is none unless something public has changed."""
        self.devices.follow()
        if self.views[-1].secret or self._public_facts() != self._drawn:
            self.refresh()

    def _public_facts(self) -> object:
        return self.table and (self.table.state, self.table.sight.last.happenings, self.table.recent_remarks())

    def press(self, button: str) -> None:
        """A button of the table unit. With another screen open, it only brings the game back."""
        self.devices.wake()
        if button == "next" and not self.taps.allows_press():
            return
        if len(self.views) > 1:
            self.show_game()
        elif table := self.table:
            self.act_on(table, table.undo if button == "undo" else table.press_next)

    def on_touch_down(self, touch: Any) -> bool:
        self.touched = monotonic()
        self._catch_up()
        point = touch.x / scale(), (Window.height - touch.y) / scale()
        if not self.taps.allows(point) or self.devices.wake():
            return True
        touch.ud["counts"] = True
        return bool(super().on_touch_down(touch))

    def on_touch_up(self, touch: Any) -> bool:
        self._catch_up()
        if touch.ud.get("counts"):
            self.taps.note_release()
            # A list turns its own pages, with no rebuild.
            self._after_tap()
        return bool(super().on_touch_up(touch))

    def _catch_up(self) -> None:
        """Two inputs can come in one frame, and the second must not find the buttons from before the first."""
        if self.refresh.is_triggered:
            self.refresh.cancel()
            self._rebuild()

    def _on_text(self, _window: Any, text: str) -> None:
        view = self.views[-1]
        if isinstance(view, KeyboardView):
            self.run(partial(view.on_typed, text))
        else:
            self.devices.typed(text)

    def _on_key(self, _window: Any, key: int, *_rest: Any) -> None:
        if key in _KEYS:
            self._on_text(Window, _KEYS[key])

    def _on_resize(self, *_size: Any) -> None:
        self.refresh()

    # Views and games

    def tell(self, text: str, *, refused: bool = False) -> None:
        self.notice, self.refused = text, refused
        self.refresh()

    def add_notice(self, text: str) -> None:
        """Tell something without replacing what is being told."""
        self.tell(f"{self.notice} {text}".strip(), refused=self.refused)

    def open(self, view: View) -> None:
        self.views.append(view)
        self.tell("")

    def back(self) -> None:
        self._close_down_to(max(1, len(self.views) - 1))

    def show_game(self) -> None:
        self._close_down_to(1)

    def _close_down_to(self, kept: int) -> None:
        while len(self.views) > kept:
            self.tell("")
            with suppress(StorageError):
                self.views.pop().on_close()

    def show(self, screen: str) -> None:
        """One of the screens that a table can ask for."""
        requests.show(self, screen)

    def help(self, topics: Sequence[Topic]) -> None:
        self.open(HelpView(self, topics))

    def show_tour(self) -> None:
        self.show_game()
        self.open(TourView(self))

    def rewind(self, act: Act) -> None:
        requests.rewind(self, act)

    def new_game(self) -> None:
        self.show_game()
        if self.table:
            self.open(LineupView(self, Lineup.like(self.table.state, self.table.sight.dealt)))

    def start(self, lineup: Lineup) -> None:
        if "team" in lineup.challenges:
            next_team(self, Draft(lineup, random.SystemRandom()))
        else:
            self._begin(lineup)

    def begin(self, draft: Draft) -> None:
        """Start a team game once the teams have chosen."""
        self._begin(draft.lineup, draft.entries(), draft.seed, draft.lock)

    def _begin(
        self, lineup: Lineup, goals: Sequence[Entry] = (), seed: str | None = None, lock: dict[str, str] | None = None
    ) -> None:
        entries = [*lineup.entries(random.SystemRandom()), *self.box.entries_for(lineup.challenges), *goals]
        self.library.start(entries, lineup.dealt, seed, lock)
        self.start_afresh()

    def resume(self, game: int) -> None:
        self.library.resume(game)
        self.start_afresh()

    def _tend_library(self, _elapsed: float) -> None:
        if (notice := self.library.tick()) is not None:
            self.add_notice(notice)

    def start_afresh(self) -> None:
        """Show the library's open game, and forget everything else."""
        self.table, self.desk = None, None
        if not (referee := self.referee):
            self.views = [LineupView(self, Lineup())]
            return
        self.table = PublicTable(referee)
        self.table.on_request = self.show
        if referee.state.terrorist:
            self.desk = PhoneRequests(PrivateTable(referee), Lock(referee))
        self.views = [GameView(self, self.table)]

    def ask(self, question: str, text: str, label: str, act: Act) -> None:
        """Carry out what cannot be undone, once someone has tapped `label`."""
        self.open(QuestionView(self, question, text, label, act))

    def quit(self) -> None:
        self.library.tick()
        if self.library.unsaved:
            self.ask(tr("Quit without saving?"), tr(UNSAVED_WARNING), tr("Quit anyway"), stopTouchApp)
        else:
            stopTouchApp()

    # Drawing

    def watch(self, surface: Surface) -> Surface:
        """Have a part of this screen updated until the next one is built."""
        self._watched.append(surface)
        return surface

    def camera_preview(self, box: Box) -> Surface:
        devices = self.devices
        return self.watch(CameraPreview(box, lambda: devices.camera.preview() if devices.camera else None))

    def _tick(self, _elapsed: float) -> None:
        self.views[-1].tick()
        for surface in self._watched:
            surface.update()

    def _clear(self) -> None:
        self._toast = None
        while self.children:
            self.children[0].discard()
            self.remove_widget(self.children[0])
        collect_a_screen()

    def _rebuild(self, _elapsed: float = 0) -> None:
        if self.table and len(self.views) == 1 and "sequence" not in self.table.sight.dealt:
            self.views += [SequenceView(self, card) for card in face_up(self.table.state) if self.box.is_new(card)][:1]
        self._tell_remarks()
        self._watched, box = [], whole_screen()
        self._clear()
        try:
            self.add_widget(self.views[-1].build(box))
        except StorageError as error:
            self.views.pop()
            self.tell(str(error), refused=True)
            return
        self._toast = toast(box, self.notice, self.refused) if self.notice else None
        self._fade.cancel()
        if self._toast:
            self.add_widget(self._toast)
            if self.notice != self._lasting:
                self._fade()
        if self.devices.dimmed:
            self.add_widget(Surface(box, theme.faded(theme.BLACK, 0.75)))
        self._drawn, self._proposed = self._public_facts(), self._proposal_shown()
        self._note_layout()
        self.devices.follow()

    def _note_layout(self, _elapsed: float = 0) -> None:
        self.taps.show(HitMap(self, self.views[-1].context()))

    def _tell_remarks(self) -> None:
        """Everyone is told what was taken back, as soon as the screen is the table's."""
        if self.table and len(self.views) == 1 and (remarks := " ".join(self.table.untold_remarks())):
            self.notice = f"{remarks} {self.notice}".strip()
            self.devices.cue("refusal")
            self.devices.say(remarks)

    def _hide_toast(self, _elapsed: float) -> None:
        self.notice = ""
        if self._toast:
            self.remove_widget(self._toast)
