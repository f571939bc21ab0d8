"""The base of the players' screen and the Bio-Terrorist's screen. It turns a table's prompt into a scene."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from companion.rules import Kind
from companion.rules.model.happenings import CubesPlaced, Outbreak, Sighting
from companion.rules.model.seats import BT
from companion.scene.board import Board, Lab
from companion.scene.decks import Decks
from companion.scene.parts import Step, Tiles
from companion.scene.pieces import Button, Buttons, Look, Tone
from companion.scene.scenes import Banner, Chores, Game, Instruction, Sheet, Tray
from companion.table import pictures, status
from companion.table.inspection import inspection
from companion.table.lab import panel
from companion.table.page import Page, Session, Topic
from companion.table.play.help import topics
from companion.table.play.warnings import warnings
from companion.table.prompt import Choice, Prompt, StepLine
from companion.table.recent_changes import cube_changes
from companion.table.table import Table
from companion.text import tr

_TONES = {
    Kind.OUTBREAK: Tone.ALERT,
    Kind.ENDING: Tone.ALERT,
    Kind.EPIDEMIC: Tone.EPIDEMIC,
    Kind.SIGHTING: Tone.SECRET,
    Kind.BLOCKED: Tone.MUTED,
}


def _step(line: StepLine) -> Step:
    happening = line.happening
    cities: tuple[str, ...] = ()
    if isinstance(happening, Outbreak | Sighting):
        cities = (happening.city,)
    elif isinstance(happening, CubesPlaced):
        cities = tuple(city for city, _ in happening.cubes)
    tone = _TONES.get(happening.kind, Tone.PLAIN) if happening else Tone.PLAIN
    return Step(line.text, Tone.MUTED if line.done else tone, line.done, cities=cities)


class GamePage(Page):
    def __init__(self, session: Session, table: Table) -> None:
        super().__init__(session)
        self.table = table
        self._held = ""

    def corner(self) -> Button:
        """The button in the top corner, such as the menu."""
        raise NotImplementedError

    def own_tools(self) -> Buttons:
        """The tool buttons between Help and Undo."""
        raise NotImplementedError

    def on_player(self) -> None:
        """Handle a tap on the current player's name."""
        raise NotImplementedError

    def topics(self, title: str) -> list[Topic]:
        return topics(self.table)

    def context(self) -> str:
        state = self.table.state
        return f"{type(self.table.mode).__name__} {state.turn} {state.awaiting}"

    def position(self) -> object:
        table = self.table
        return table.state, len(table.sight.moves), table.opened, table.draft

    def takes_photo(self) -> bool:
        return not (self.table.state.result or {"player", "infection"} <= self.table.sight.dealt)

    def on_city(self, city: str) -> None:
        self.session.act_on(self.table, partial(self.table.tap_city, city))

    def on_hold(self, city: str) -> None:
        self._held = city

    def offer(self, choices: Iterable[Choice], deck: str = "") -> Buttons:
        """Turn a prompt's choices into buttons."""
        state, play = self.table.state, partial(self.session.play, self.table)
        return tuple(
            self.button(
                each.key, each.label, each.act and partial(play, each.act), **pictures.style_of(state, each, deck)
            )
            for each in choices
        )

    def deck_of(self, prompt: Prompt) -> str:
        """The deck of the cities among a prompt's cards."""
        return prompt.deck

    def history_tools(self) -> Buttons:
        table, act_on = self.table, self.session.act_on
        undo = partial(act_on, table, table.undo) if table.can_undo else None
        redo = partial(act_on, table, table.redo) if table.can_redo else None
        return (
            self.button("undo", tr("Undo"), undo, look=Look.TOOL, icon="undo", repeats=True),
            self.button("redo", tr("Redo"), redo, look=Look.TOOL, icon="redo", repeats=True),
        )

    def banner(self, prompt: Prompt) -> Banner | None:
        return Banner(prompt.banner.text, self.offer(prompt.banner.buttons)) if prompt.banner else None

    def alarms(self) -> list[str]:
        alarms = [tr("This game is not being saved.")] if self.session.library.unsaved else []
        if self.session.host.settings.warnings:
            alarms += warnings(self.table.state)[:2]
        return alarms

    def content(self) -> Game | Sheet:
        return self.game(self.table.prompt())

    def game(self, prompt: Prompt) -> Game:
        table, state = self.table, self.table.state
        help_button = self.tool(
            "help", "help-circle-outline", tr("Help"), lambda: self.session.show_help(self.topics(""))
        )
        tray = Tray(
            self.offer(prompt.cards, self.deck_of(prompt)),
            self.offer(prompt.extras),
            self.offer(prompt.buttons),
            f"{state.turns} {state.turn} {state.awaiting}",
            "" if table.offer else table.mode.tray,
            table.mode.has_shortcuts,
        )
        self.acts["player"] = self.on_player
        stated = prompt.preview or state
        tools = (help_button, *self.own_tools(), *self.history_tools())
        actions = (0, 0) if table.draft or (state.turn == BT and not self.secret) else status.actions(stated)
        return Game(
            status.status(stated, "player", with_odds=self.session.host.settings.odds, knows_hands=table.knows_hands),
            self.banner(prompt),
            self.corner(),
            status.reminders(state, self.alarms()),
            self._main(prompt),
            self._chores(prompt),
            Instruction(prompt.headline, prompt.detail, tools, prompt.is_chore, actions),
            None,
            tray,
            prompt.urgent,
            deck=prompt.deck,
        )

    def _main(self, prompt: Prompt) -> Board | Lab | Tiles | Decks:
        if prompt.grid:
            return Tiles(self.offer(prompt.grid.choices, self.deck_of(prompt)), prompt.grid.text)
        if prompt.lab:
            places = (choice.value for choice in prompt.lab)
            hand = None if prompt.hand is None else self.offer(prompt.hand)
            return panel.lab(self.table.state, dict(zip(places, self.offer(prompt.lab), strict=True)), hand)
        return self.table_top(prompt)

    def table_top(self, prompt: Prompt) -> Board | Decks:
        """What fills the middle of the screen while no list or lab covers it."""
        return self.board(prompt)

    def board(self, prompt: Prompt) -> Board:
        table, state = self.table, self.table.state
        listed = [line.happening for line in prompt.steps if line.happening]
        marked = [] if table.opened else listed or table.recent.happenings()
        changes = None if prompt.only_color else table.recent.cube_changes()
        if prompt.preview:
            state, changes, marked = prompt.preview, cube_changes(state, prompt.preview), []
        board = replace(pictures.board(state, changes, marked, prompt), repeats=prompt.cities_repeat)
        if self._held:
            board = replace(board, inspection=inspection(state, self._held, with_odds=self.session.host.settings.odds))
        # The camera's picture stays off where it could show a secret card.
        camera = self.session.is_shared and not (state.terrorist or self.session.viewer.unseen)
        return replace(board, tappable=True, shortcuts=self.offer(prompt.shortcuts), camera=camera)

    def _chores(self, prompt: Prompt) -> Chores | None:
        if not prompt.steps:
            return None
        read = partial(self.session.play, self.table, self.table.recent.mark_read)
        return Chores(tuple(map(_step, prompt.steps)), self.tool("steps", "check-bold", tr("Done"), read, Tone.ALERT))
