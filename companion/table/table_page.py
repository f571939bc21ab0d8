"""The players' screen."""

from functools import partial

from msgspec.structs import replace

from companion.referee.saving import summary
from companion.scene.board import Board
from companion.scene.decks import Decks
from companion.scene.parts import Row
from companion.scene.pieces import Button, Buttons, Tone
from companion.scene.scenes import Game, Sheet
from companion.table.cards import hands, menus, mishaps, tasks
from companion.table.cards.decks import decks
from companion.table.game_page import GamePage
from companion.table.moments import moment
from companion.table.overlays import Overlays
from companion.table.page import Session
from companion.table.play import playing
from companion.table.prompt import Choice, Prompt, WholePage
from companion.table.proposals import proposed
from companion.table.public import PublicTable
from companion.table.review.cards import CardsPage, DecksPage
from companion.table.setup.page_parts import page_parts
from companion.text import tr


class TablePage(GamePage):
    table: PublicTable

    def __init__(self, session: Session, table: PublicTable) -> None:
        super().__init__(session, table)
        self.overlays = Overlays(self, table)

    def on_player(self) -> None:
        state = self.table.state
        if state.board or state.step.in_setup or state.result or not self.session.is_shared:
            self._open_cards()
        else:
            self.session.play(self.table, partial(mishaps.whose_turn, self.table))

    def _open_cards(self) -> None:
        self.session.open(CardsPage(self.session, self.table))

    def on_close(self) -> None:
        self.overlays.drop()

    def corner(self) -> Button:
        return self.tool("menu", "menu", "", self._open_menu)

    def _open_menu(self) -> None:
        # The menu imports most other pages, which would slow down the start.
        from companion.table.app.menu import MenuPage

        self.session.open(MenuPage(self.session))

    def own_tools(self) -> Buttons:
        return self._events_tool(), self.tool("cards", "cards", tr("Cards"), self._open_cards)

    def _events_tool(self) -> Button:
        state = self.table.state
        if not state.board:
            list_events = partial(self.session.play, self.table, partial(menus.open_events, self.table))
            return self.tool("events", "lightning-bolt", tr("Events"), None if state.step.in_setup else list_events)
        verbs = [] if state.step.in_setup else playing.own_interruptions(self.table)
        # With hidden hands, the button must not give away whether anyone holds an event.
        unknown = state.hidden_hands and self.session.is_shared and not state.step.in_setup
        playable = not unknown and any(playing.can_start(state, verb) for verb in verbs)
        open_events = partial(self.session.play, self.table, partial(playing.open_interruptions, self.table))
        act = open_events if verbs or unknown else None
        return self.tool("events", "lightning-bolt", tr("Events"), act, Tone.EVENT if playable else Tone.MUTED)

    def alarms(self) -> list[str]:
        table = self.table
        keeps_hands = not table.state.board and "player" in table.sight.dealt
        discards = hands.over_the_limit(table.state) if keeps_hands else []
        return [*table.recent_remarks()[-1:], *discards, *super().alarms()]

    def content(self) -> Game | Sheet:
        self.overlays.drop_if_outdated()
        prompt = self.table.prompt()
        if prompt.page and prompt.page.kind == "ending":
            return self._ending(prompt, prompt.page)
        if prompt.page:
            return self._whole_page(prompt, prompt.page)
        great = None if self.table.playing_on.is_on else moment(self.table.state, self.table.recent.happenings())
        return replace(self.game(prompt), proposed=proposed(self, self.table), moment=great)

    def table_top(self, prompt: Prompt) -> Board | Decks:
        table, state = self.table, self.table.state
        if state.board or (prompt.layers is None and (prompt.targets or prompt.picked)):
            return self.board(prompt)
        choices = prompt.layers or []
        tappable = dict(zip((choice.value for choice in choices), self.offer(choices), strict=True))
        picture = decks(state, with_odds=self.session.host.settings.odds, tappable=tappable, drawn=prompt.drawn)
        done = None
        if prompt.tasks and not tasks.in_epidemic(state):
            (done,) = self.offer([Choice("steps", tr("Done"), table.recent.mark_read)])
        return replace(picture, tasks=tuple(prompt.tasks), done=done)

    def board(self, prompt: Prompt) -> Board:
        board = super().board(prompt)
        if self.table.opened or prompt.only_color or not self.table.state.board:
            return board
        switches = self.overlays.switches()
        if not self.table.state.step.in_setup:
            switches += (self.opener("decks", "", partial(DecksPage, self.session, self.table), icon="layers-triple"),)
        return replace(board, overlay=self.overlays.overlay(), switches=switches)

    def _ending(self, prompt: Prompt, page: WholePage) -> Sheet:
        # A game under way starts sooner without these.
        from companion.table.review.describing import kind_of_game
        from companion.table.review.logbook import LogbookPage
        from companion.table.review.outcome import outcome, save_picture

        session, moves = self.session, self.table.sight.moves
        tools = self.history_tools()
        if session.is_shared:
            # The corner stays empty, since the tap that ended the game may be repeated there.
            tools += (
                self.button("new", tr("New game"), session.new_game),
                self.button("picture", tr("Save a picture"), partial(save_picture, session, moves), icon="camera"),
                self.opener("logbook", tr("Logbook"), partial(LogbookPage, session), icon="medal"),
            )
        return self.sheet(
            kind_of_game(summary(moves[0].state, moves[-1].state)),
            outcome(moves),
            Row(self.offer(each for each in page.choices if session.is_shared or each.key not in ("again", "reveal"))),
            corner=self.corner(),
            banner=self.banner(prompt),
            footer_tools=tools,
        )

    def _whole_page(self, prompt: Prompt, page: WholePage) -> Sheet:
        tools = self.history_tools()
        if page.kind == "roles" and self.session.is_shared:
            from companion.table.seats.phones_page import phones_button

            tools += (self.button("new", tr("Change the game"), self.session.new_game), phones_button(self))
        parts = page_parts(self.table.state, page, self.offer(page.choices))
        buttons, banner = self.offer(prompt.buttons), self.banner(prompt)
        return self.sheet(
            prompt.headline,
            *parts,
            corner=self.corner(),
            banner=banner,
            footer_tools=tools,
            note=prompt.detail,
            buttons=buttons,
        )
