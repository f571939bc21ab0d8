"""What a player's or the Bio-Terrorist's phone shows: the game with their own role and hand, and a short menu."""

from functools import partial

from msgspec.structs import replace

from companion.rules import Entry
from companion.rules.model.seats import BT, team_of
from companion.rules.model.state import UNITS
from companion.scene.parts import Person, Row
from companion.scene.pieces import Button, Buttons
from companion.scene.scenes import Game, Sheet
from companion.table.app.question import ask
from companion.table.app.settings import languages
from companion.table.game_page import GamePage
from companion.table.page import Page, Topic
from companion.table.pictures import card_style, pawn
from companion.table.play import correcting
from companion.table.prompt import Prompt, by_color, word_choice
from companion.table.public import PublicTable
from companion.table.review.cards import CardsPage
from companion.table.review.history_pages import HistoryPage
from companion.table.seats.seat_table import SeatTable, Waiting
from companion.table.table_page import TablePage
from companion.table.teams.goal_page import GoalPage
from companion.table.terrorist.private import PrivateTable
from companion.table.terrorist.private_pages import log_lines
from companion.text import role_text, status_name, title, tr, who


def _menu(page: Page) -> Button:
    return page.tool("menu", "menu", "", lambda: page.session.open(SeatMenuPage(page.session)))


def _own(page: GamePage, seat: str, place: str, cards: Buttons = ()) -> Person:
    state = page.table.state
    role = UNITS[state.role_name(seat)]
    about = [Topic(role.id, title(role.id), role_text(role, bool(state.lab)))]
    page.acts["own-role"] = partial(page.session.show_help, about)
    return Person(pawn(state, seat), who(state, seat), title(role.id), place, "own-role", cards)


class SeatPage(TablePage):
    table: SeatTable

    def corner(self) -> Button:
        return _menu(self)

    def takes_photo(self) -> bool:
        return super().takes_photo() and not isinstance(self.table.mode, Waiting)

    def game(self, prompt: Prompt) -> Game:
        state, seat = self.table.state, self.table.seat
        hand = by_color(state.hands[seat]) if self.table.knows_hands else []
        if {choice.value for choice in (*prompt.cards, *(prompt.hand or ())) if choice.kind == "card"} >= set(hand):
            hand = []
        cards = (
            Button(f"own:{card}", word_choice(state, "card", card, None).label, False, **card_style(card))
            for card in hand
        )
        place = title(city) if (city := state.places.get(seat)) else ""
        return replace(super().game(prompt), own=_own(self, seat, place, tuple(cards)))


class TerroristSeatPage(GamePage):
    secret = True
    table: PrivateTable

    def corner(self) -> Button:
        return _menu(self)

    def own_tools(self) -> Buttons:
        log = self.tool("log", "book-open-variant", tr("Log"), partial(self.session.open, LogPage(self.session)))
        return log, self.tool("cards", "cards", tr("Cards"), self.on_player)

    def on_player(self) -> None:
        assert self.session.table
        self.session.open(CardsPage(self.session, self.session.table))

    def deck_of(self, prompt: Prompt) -> str:
        return "infection"

    def takes_photo(self) -> bool:
        return self.table.is_awaited and "infection" not in self.table.sight.dealt

    def content(self) -> Game:
        state = self.table.state
        place = f"{title(state.bt.city)}, {status_name(state.terrorist_status)}" if state.bt.city else ""
        return replace(self.game(self.table.prompt()), own=_own(self, BT, place))


class LogPage(Page):
    def content(self) -> Sheet:
        assert self.session.private_table
        return self.sheet(tr("Your log"), log_lines(self.session.private_table))


class SeatMenuPage(Page):
    def _ask_to_leave(self) -> None:
        session, web = self.session, self.session.host.devices.web
        assert web
        text = tr("The table acts for you again. You need a new code to come back.")
        ask(session, tr("Leave your seat?"), text, tr("Leave"), partial(web.remove, session.key))

    def _correct_hand(self, table: PublicTable) -> None:
        def begin() -> None:
            correcting.need_correctable(table.state)
            correcting.begin(table, Entry("set hand", (table.sight.viewer.id,)))

        self.session.show_game()
        self.session.play(table, begin)

    def content(self) -> Sheet:
        session, table = self.session, self.session.table
        assert table
        items = [
            self.opener("cards", tr("Players and cards"), partial(CardsPage, session, table), icon="cards"),
            self.opener("history", tr("History"), partial(HistoryPage, session, table), icon="history"),
        ]
        # The table corrects every hand that it can see.
        if table.state.own_hands and table.knows_hands:
            items.append(
                self.button("correct", tr("Correct my hand"), partial(self._correct_hand, table), icon="wrench")
            )
        if table.state.teams and session.viewer.id in table.state.roles:
            team = team_of(session.viewer.id)
            label = tr("{team}'s Goal", team=title(team))
            items.append(self.opener(f"goal:{team}", label, partial(GoalPage, session, team), icon="lock"))
        if session.key:
            items.append(self.button("leave", tr("Leave the seat"), self._ask_to_leave, icon="exit-to-app"))
        return self.sheet(tr("Menu"), Row(tuple(items), columns=1), languages(self))
