"""The menu."""

from collections.abc import Callable, Iterator
from functools import partial

from companion.scene.parts import Row
from companion.scene.pieces import Button
from companion.scene.scenes import Sheet
from companion.table.app.camera import CameraPage
from companion.table.app.devices import DevicesPage
from companion.table.app.question import quit_app
from companion.table.app.settings import SettingsPage
from companion.table.host import Act
from companion.table.page import Page
from companion.table.play import checking, correcting
from companion.table.public import PublicTable
from companion.table.result.playing_on import can_play_on
from companion.table.review.cards import CardsPage
from companion.table.review.history_pages import HistoryPage
from companion.table.review.logbook import LogbookPage
from companion.table.review.saved_games import SavedGamesPage
from companion.table.seats.phones_page import phones_button
from companion.table.setup.changing_level import LevelPage
from companion.table.setup.dealing import DealingPage
from companion.table.setup.my_box import MyBoxPage
from companion.table.teams.goal_page import goal_lock_page
from companion.table.terrorist.private_pages import pass_the_screen
from companion.text import Declined, title, tr
from kiosk import is_appliance

_COLUMNS = 3


class MenuPage(Page):
    outlasts_table = True
    closes_for_cards = True

    def _item(self, key: str, icon: str, label: str, act: Act) -> Button:
        return self.button(key, label, act, icon=icon)

    def _over_game(self, page: Callable[[], Page]) -> None:
        self.session.show_game()
        self.session.open(page())

    def _at_table(self, table: PublicTable, begin: Callable[[PublicTable], None]) -> None:
        self.session.show_game()
        self.session.play(table, partial(begin, table))

    def _this_game(self, table: PublicTable) -> Iterator[Button]:
        session, state = self.session, table.state
        yield self._item(
            "cards", "cards", tr("Players and cards"), partial(self._over_game, partial(CardsPage, session, table))
        )
        yield self._item(
            "history", "history", tr("History"), partial(self._over_game, partial(HistoryPage, session, table))
        )
        if can_play_on(state):
            play_on = partial(self._at_table, table, lambda table: table.playing_on.begin())
            yield self._item("played-on", "play", tr("We played on"), play_on)
        yield self._item(
            "check", "clipboard-check-outline", tr("Check the table"), partial(self._at_table, table, checking.begin)
        )
        yield self._item(
            "correct", "wrench", tr("Correct the game"), partial(self._at_table, table, correcting.open_corrections)
        )
        if not state.result:
            yield self.opener(
                "level", tr("Level of detail"), partial(LevelPage, session, table), icon="map-marker-path"
            )
            yield self.opener("dealing", tr("Who deals"), partial(DealingPage, session, table), icon="dice-5")
            if state.terrorist:
                yield self._item("private", "incognito", tr("The Bio-Terrorist"), partial(pass_the_screen, session))
        for team in state.teams.awards if state.teams else ():
            goal = partial(self._over_game, partial(goal_lock_page, session, team))
            yield self._item(f"goal:{team}", "lock", tr("{team}'s Goal", team=title(team)), goal)

    def _the_app(self) -> Iterator[Button]:
        session = self.session
        yield self._item("new", "plus", tr("New game"), session.new_game)
        yield self.opener("saved", tr("Saved games"), partial(SavedGamesPage, session), icon="content-save-outline")
        yield self.opener("logbook", tr("Logbook"), partial(LogbookPage, session), icon="medal")
        yield self.opener("settings", tr("Settings"), partial(SettingsPage, session), icon="tune")
        yield self.opener("camera", tr("Camera"), self._camera, icon="camera")
        yield self.opener("devices", tr("Devices"), partial(DevicesPage, session), icon="cog")
        yield self.opener("box", tr("My box"), partial(MyBoxPage, session), icon="pencil")
        yield self._item("tour", "school-outline", tr("Tour"), session.show_tour)
        # From a browser, nobody could start the app again.
        if not (is_appliance() or session.key):
            yield self._item("quit", "exit-to-app", tr("Quit"), partial(quit_app, session))

    def _camera(self) -> Page:
        if self.session.private_table and self.session.private_table.is_awaited:
            raise Declined(tr("The camera's picture stays off while the Bio-Terrorist may be showing it a card."))
        return CameraPage(self.session)

    def content(self) -> Sheet:
        host, table = self.session.host, self.session.table
        sound = host.settings.sound
        icon, label = ("volume-high", tr("Mute")) if sound else ("volume-off", tr("Muted"))
        mute = self.tool("mute", icon, label, partial(host.change, sound=not sound))
        groups = [self._this_game(table), self._the_app()] if table else [self._the_app()]
        rows = (Row(tuple(group), columns=_COLUMNS) for group in groups)
        return self.sheet(tr("Menu"), *rows, actions=(phones_button(self), mute))
