"""The main screen: the status bar, the map, what to do next, and a tray of cards and buttons."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.rules import State
from companion.rules.model.happenings import CubesPlaced, CubesRemoved, Happening, Outbreak, Sighting
from companion.screen import theme
from companion.screen.box import GAP, TOUCH, Box
from companion.screen.cards_view import CardsView
from companion.screen.controls import Act, Grid, Tool, add_from_right, choice_button, icon_button, natural_width
from companion.screen.lab_panel import LabPanel
from companion.screen.map_view import Backdrop, MapView, places
from companion.screen.menu_view import MenuView
from companion.screen.overlays import Overlays
from companion.screen.setup_pages import build_page
from companion.screen.status_bar import StatusBar
from companion.screen.steps_panel import StepsPanel
from companion.screen.strip import Strip
from companion.screen.surface import Surface, scale
from companion.screen.tray_places import Item, TrayPlaces, Wanted
from companion.screen.view import HEADER, View
from companion.table.play import playing
from companion.table.play.camera_gate import Proposal
from companion.table.play.help import Topic, topics
from companion.table.play.warnings import warnings
from companion.table.prompt import Banner, Choice, Prompt, Sheet
from companion.table.public import PublicTable
from companion.table.table import Table
from companion.text import tr

if TYPE_CHECKING:
    from companion.screen.shell import Shell

_PROMPT = 46
_TRAY = 58


class Layout(NamedTuple):
    status: Box
    board: Box
    prompt: Box
    tray: Box

    @classmethod
    def of(cls, box: Box) -> Layout:
        status, rest = box.cut_top(TOUCH)
        tray, rest = rest.cut_bottom(_TRAY)
        prompt, board = rest.cut_bottom(_PROMPT + 5 * theme.look.large_text)
        return cls(status, board, prompt, tray)


def _cities_of(happening: Happening | None) -> list[str]:
    if isinstance(happening, CubesPlaced):
        return [city for city, _ in (*happening.cubes, (happening.source, 0)) if city]
    return [happening.city] if isinstance(happening, CubesRemoved | Outbreak | Sighting) else []


class GameView(View):
    bar = theme.BAR

    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__(shell)
        self.table = table
        self.overlays = Overlays(shell, table) if isinstance(table, PublicTable) else None
        self._backdrop: tuple[object, Backdrop] | None = None
        self._drawn = table.state
        self._places = TrayPlaces()

    def topics(self, heading: str) -> list[Topic]:
        return topics(self.table)

    def play(self, act: Act) -> None:
        """Carry out one of the prompt's choices."""
        self.shell.act_on(self.table, partial(self.table.do, act))

    def _tap_city(self, city: str) -> None:
        self.shell.act_on(self.table, partial(self.table.tap_city, city))

    def on_player(self) -> None:
        self.shell.open(CardsView(self.shell))

    def corner(self) -> Tool:
        return Tool("menu", "menu", "", partial(self.shell.open, MenuView(self.shell)))

    def tools(self) -> list[Tool]:
        state = self.table.state
        verbs = [] if state.step.in_setup else playing.interruptions(state)
        # Whether anyone holds an event is part of a hidden hand.
        unknown = state.hidden_hands and not state.step.in_setup
        lit = not unknown and any(playing.can_start(state, verb) for verb in verbs)
        events = partial(self.play, partial(playing.open_interruptions, self.table)) if verbs or unknown else None
        return [
            Tool("events", "lightning-bolt", tr("Events"), events, theme.EVENT if lit else theme.MUTED),
            Tool("cards", "cards", tr("Cards"), self.on_player),
        ]

    def history_tools(self) -> list[Tool]:
        act_on, table = self.shell.act_on, self.table
        return [
            Tool("undo", "undo", tr("Undo"), partial(act_on, table, table.undo) if table.can_undo else None),
            Tool("redo", "redo", tr("Redo"), partial(act_on, table, table.redo) if table.can_redo else None),
        ]

    def build(self, box: Box) -> Surface:
        prompt, state = self.table.prompt(), self.table.state
        before, self._drawn = self._drawn, state
        layout, screen = Layout.of(box), Surface(box)
        if prompt.page:
            screen.add_widget(build_page(self, box, prompt))
        else:
            if prompt.sheet:
                screen.add_widget(self._sheet(layout.board, prompt.sheet))
            elif prompt.lab:
                screen.add_widget(LabPanel(layout.board, state, prompt.lab, self.play))
            else:
                self._add_map(screen, layout.board, prompt, before if self.shell.settings.animations else state)
            if prompt.steps:
                screen.add_widget(self._steps(layout.board, prompt))
            if self.table is self.shell.table and (proposal := self.shell.proposal):
                screen.add_widget(self._proposal(layout.prompt, proposal))
            else:
                screen.add_widget(self._prompt(layout.prompt, prompt))
            screen.add_widget(self._tray(layout.tray, prompt))
        if prompt.banner:
            screen.add_widget(self._banner(box.cut_top(HEADER)[0] if prompt.page else layout.status, prompt.banner))
        elif not prompt.page:
            corner, status = layout.status.cut_right(TOUCH + 4)
            screen.add_widget(StatusBar(status, state, self.on_player, self.bar, odds=self.shell.settings.odds))
            screen.add_widget(Surface(corner, self.bar, solid=True))
            screen.add_widget(icon_button(corner, *self.corner()))
        return screen

    def _alarms(self) -> list[str]:
        alarms = [tr("This game is not being saved.")] if self.shell.library.unsaved else []
        if isinstance(self.table, PublicTable):
            alarms += self.table.recent_remarks()[-1:]
        if self.shell.settings.warnings:
            alarms += warnings(self.table.state)[:2]
        return alarms

    def _add_map(self, screen: Surface, box: Box, prompt: Prompt, before: State) -> None:
        table, state = self.table, self.table.state
        strip = Strip(box, state, self._alarms())
        board = box.cut_top(strip.box.h)[1]
        screen.add_widget(self._kept_backdrop(board))
        listed = [step.happening for step in prompt.steps if step.happening]
        news = [] if table.opened else listed if prompt.steps else table.recent.happenings()
        changes = {} if prompt.only_color else table.recent.cube_changes()
        cities = MapView(board, state, prompt, changes, news, self._tap_city, before)
        screen.add_widget(cities)
        # With the Bio-Terrorist, a card under the camera may be his.
        if not state.terrorist:
            screen.add_widget(self.shell.camera_preview(Box(board.x + board.w * 0.585, board.bottom - 60, 100, 56)))
        if self.overlays and not (table.opened or prompt.only_color or prompt.steps):
            self.overlays.add_to(screen, cities)
        sea = Box(board.x + 4, board.bottom - 2 * TOUCH - 8, 88, 2 * TOUCH + 4)
        for cell, choice in zip(sea.rows(2, 4), prompt.shortcuts, strict=False):
            screen.add_widget(choice_button(cell, choice, self.play, state))
        screen.add_widget(strip)

    def _banner(self, box: Box, banner: Banner) -> Surface:
        bar = Surface(box, theme.ALERT_BAR, solid=True)
        words = add_from_right(bar, box.sized(box.w - GAP, TOUCH), banner.buttons, self.play)
        bar.text(banner.text, words.inset(GAP, 1), 16, bold=True, least=10)
        return bar

    def _kept_backdrop(self, box: Box) -> Backdrop:
        made_for = box, scale(), theme.look.light
        if not self._backdrop or self._backdrop[0] != made_for:
            self._backdrop = made_for, Backdrop(box)
        backdrop = self._backdrop[1]
        if backdrop.parent:
            backdrop.parent.remove_widget(backdrop)
        return backdrop

    def _steps(self, board: Box, prompt: Prompt) -> Surface:
        at = places(board)
        about = {city for step in prompt.steps for city in _cities_of(step.happening)}
        put_away = partial(self.play, self.table.recent.put_away)
        return StepsPanel(board.inset(GAP), prompt.steps, [at[city] for city in about], put_away)

    def _sheet(self, box: Box, sheet: Sheet) -> Surface:
        surface = Surface(box, theme.SEA, solid=True)
        room = box.inset(GAP, 3)
        if sheet.text:
            words, room = room.cut_top(96 if sheet.choices else room.h)
            surface.text(sheet.text, words.inset(24, 8), 21, centered=True)
        if sheet.choices:
            surface.add_widget(Grid(room, sheet.choices, self.play, self.table.state))
        return surface

    def _prompt(self, box: Box, prompt: Prompt) -> Surface:
        row = Surface(box, theme.ALERT_BAR if prompt.urgent else self.bar, solid=True)
        tools, words = box.cut_right(5 * 48, GAP)
        ask = Tool("help", "help-circle-outline", tr("Help"), lambda: self.shell.help(topics(self.table)))
        for cell, tool in zip(tools.columns(5, 0), [ask, *self.tools(), *self.history_tools()], strict=True):
            row.add_widget(icon_button(cell, *tool))
        words = words.cut_left(10)[1].inset(0, 1)
        if prompt.detail:
            words, detail = words.cut_top(words.h * 0.61)
            # Too long for a line each, they are read as one text.
            if not (row.fits(prompt.headline, words, 15) and row.fits(prompt.detail, detail)):
                row.text(f"{prompt.headline}  ·  {prompt.detail}", words._replace(h=words.h + detail.h), 17, least=10)
                return row
            row.text(prompt.detail, detail, 14, theme.MUTED)
        row.text(prompt.headline, words, 22, bold=True)
        return row

    def context(self) -> object:
        state = self.table.state
        return type(self), type(self.table.mode), state.turn, state.awaiting

    def _proposal(self, box: Box, proposal: Proposal) -> Surface:
        """What the cards under the camera are about to do, in the place of the prompt."""
        shell, row = self.shell, Surface(box, theme.BUTTON, solid=True)
        answers = [
            Choice("card:no", tr("No"), shell.cards.decline),
            Choice("card:yes", tr("Now") if proposal.needs else tr("Yes"), shell.accept_cards, primary=True),
        ]
        words = add_from_right(row, box.sized(box.w - 2 * GAP, TOUCH), answers, shell.run)
        mark, words = words.cut_left(34, 4)
        row.icon("camera", *mark.center, 26, theme.TEXT)
        text, detail = words.cut_top(26)
        row.text(proposal.text, text, 20, bold=True)
        hint = (
            tr("Lift the card to cancel.")
            if proposal.needs
            else tr("Is that what you mean? Nothing happens unless you tap Yes.")
        )
        row.text(hint, detail, 14, theme.TEXT)
        if proposal.needs:
            row.add_widget(shell.watch(Countdown(box.cut_top(4)[0], lambda: shell.cards.proposal)))
        return row

    def _tray(self, box: Box, prompt: Prompt) -> Surface:
        state, mode = self.table.state, self.table.mode
        tray = Surface(box, theme.ALERT_BAR if prompt.urgent else self.bar, solid=True)
        room = box.inset(GAP, 0).cut_bottom(GAP - 1)[1]
        wanted = Wanted(
            [choice.key for choice in prompt.cards],
            92 if all(choice.kind in ("card", "gap") for choice in prompt.cards) else 230,
            [Item(each.key, max(60, natural_width(tray, each) / theme.look.text_scale)) for each in prompt.extras],
            [Item(each.key, natural_width(tray, each._replace(primary=True))) for each in prompt.buttons],
            spare=mode.has_shortcuts,
        )
        step = state.turns, state.turn, state.awaiting, room, theme.look.large_text
        showing = mode.tray if mode.tray and not self.table.offer else None
        places = self._places.arrange(step, showing, wanted, room.w)
        for choice in (*prompt.buttons, *prompt.extras, *prompt.cards):
            if span := places.get(choice.key):
                cell = room._replace(x=room.x + span.left, w=span.width)
                tray.add_widget(choice_button(cell, choice, self.play, state))
        return tray


class Countdown(Surface):
    def __init__(self, box: Box, latest: Callable[[], Proposal | None]) -> None:
        super().__init__(box)
        self._latest = latest
        self.update()

    def update(self) -> None:
        self.canvas.clear()
        if (proposal := self._latest()) and proposal.needs:
            self.fill(self.box._replace(w=self.box.w * min(1, proposal.rested / proposal.needs)), theme.GO)
