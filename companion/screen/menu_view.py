"""The menu."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil

from companion.screen.box import Box
from companion.screen.box_view import BoxView
from companion.screen.camera_view import CameraView
from companion.screen.cards_view import CardsView
from companion.screen.controls import Tool, choice_button, icon_button
from companion.screen.dealing_view import DealingView
from companion.screen.device_view import DeviceView
from companion.screen.goal_view import goal_curtain
from companion.screen.history_view import HistoryView
from companion.screen.saved_view import SavedGamesView
from companion.screen.settings_view import SettingsView
from companion.screen.surface import Surface
from companion.screen.view import View
from companion.screen.wins_view import WinsView
from companion.table.play import checking, correcting
from companion.table.prompt import Choice
from companion.table.public import PublicTable
from companion.text import Declined, title, tr
from kiosk import is_appliance

_COLUMNS = 3


class MenuView(View):
    gives_way = True

    def _this_game(self, table: PublicTable) -> Iterator[Tool]:
        shell = self.shell
        yield Tool("cards", "cards", tr("Players and cards"), partial(self._over_game, partial(CardsView, shell)))
        yield Tool("history", "history", tr("History"), partial(self._over_game, partial(HistoryView, shell, table)))
        yield Tool("check", "clipboard-check-outline", tr("Check the table"), partial(self._at_table, checking.begin))
        yield Tool("correct", "wrench", tr("Correct the game"), partial(self._at_table, correcting.open_corrections))
        if not table.state.result:
            yield Tool("dealing", "dice-5", tr("Who deals"), lambda: shell.open(DealingView(shell)))
        if shell.desk and not table.state.result:
            yield Tool("private", "incognito", tr("The Bio-Terrorist"), self._private)
        for team in table.state.teams.awards if table.state.teams else ():
            goal = partial(self._over_game, partial(goal_curtain, shell, team))
            yield Tool(f"goal:{team}", "lock", tr("{team}'s Goal", team=title(team)), goal)

    def _the_app(self) -> Iterator[Tool]:
        shell = self.shell
        yield Tool("new", "plus", tr("New game"), shell.new_game)
        yield Tool("saved", "content-save-outline", tr("Saved games"), lambda: shell.open(SavedGamesView(shell)))
        yield Tool("wins", "chart-bar", tr("Wins"), lambda: shell.open(WinsView(shell)))
        yield Tool("settings", "tune", tr("Settings"), lambda: shell.open(SettingsView(shell)))
        yield Tool("camera", "camera", tr("Camera"), self._camera)
        yield Tool("devices", "cog", tr("Devices"), lambda: shell.open(DeviceView(shell)))
        yield Tool("box", "pencil", tr("My box"), lambda: shell.open(BoxView(shell)))
        yield Tool("tour", "school-outline", tr("Tour"), shell.show_tour)
        if not is_appliance():
            yield Tool("quit", "exit-to-app", tr("Quit"), shell.quit)

    def _over_game(self, view: Callable[[], View]) -> None:
        self.shell.show_game()
        self.shell.open(view())

    def _at_table(self, begin: Callable[[PublicTable], None]) -> None:
        table = self.shell.table
        assert table
        self.shell.show_game()
        self.shell.act_on(table, partial(table.do, partial(begin, table)))

    def _private(self) -> None:
        self.shell.show_game()
        self.shell.show("private")

    def _camera(self) -> None:
        if self.shell.desk and self.shell.desk.table.is_awaited:
            raise Declined(tr("The camera's picture stays off while the Bio-Terrorist may be showing it a card."))
        self.shell.open(CameraView(self.shell))

    def build(self, box: Box) -> Surface:
        shell = self.shell
        page, beside, body = self.page(box, tr("Menu"))
        sound = shell.settings.sound
        icon, label = ("volume-high", tr("Mute")) if sound else ("volume-off", tr("Muted"))
        mute = partial(shell.run, partial(shell.change, sound=not sound))
        page.add_widget(icon_button(beside.cut_right(80)[0], "mute", icon, label, mute))
        groups = [*([list(self._this_game(shell.table))] if shell.table else []), list(self._the_app())]
        rows = [ceil(len(group) / _COLUMNS) for group in groups]
        body = body.inset(14).sized(772, 84 * sum(rows))
        height = (body.h - 18 * (len(groups) - 1)) / sum(rows)
        for group, number in zip(groups, rows, strict=True):
            part, body = body.cut_top(height * number, 18)
            for cell, tool in zip(part.grid(_COLUMNS, number), group, strict=False):
                page.add_widget(choice_button(cell, Choice(tool.key, tool.label, tool.act), shell.run, icon=tool.icon))
        return page
