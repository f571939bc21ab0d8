"""Changing the level of the open game."""

from functools import partial

from companion.rules import Entry
from companion.rules.cards_only.levels import can_rise
from companion.rules.model.cities import CITIES
from companion.rules.model.level import Level
from companion.scene.parts import Part, Text, Weight
from companion.scene.scenes import Sheet
from companion.table.page import Page, Session
from companion.table.play import checking
from companion.table.prompt import Choice, Prompt
from companion.table.public import PublicTable
from companion.table.setup.levels import level_row
from companion.table.table import Mode, SharedTable
from companion.text import Declined, title, tr, who


class LevelPage(Page):
    def __init__(self, session: Session, table: PublicTable) -> None:
        super().__init__(session)
        self.table = table

    def content(self) -> Sheet:
        state = self.table.state
        parts: list[Part] = [level_row(self, state.level, self._choose)]
        if not state.board:
            parts.append(Text(tr("For a higher level, the app first goes through the board with you."), Weight.NOTE))
        return self.sheet(tr("How much will you tell the app?"), *parts)

    def _choose(self, level: Level) -> None:
        self.session.show_game()
        if level is not self.table.state.level:
            self.session.play(self.table, partial(change_level, self.table, level))


def change_level(table: SharedTable, level: Level) -> None:
    state = table.state
    if table.drafted:
        raise Declined(tr("Finish naming these cards first, or undo them."))
    table.checking = None
    if state.board:
        table.enter(Entry("track", (level.value,)))
    elif state.terrorist and can_rise(state):
        table.open(PlacingPawns(table, level))
    else:
        _rise(table, Entry("track", (level.value,)))


def _rise(table: SharedTable, entry: Entry) -> None:
    table.enter(entry)
    checking.begin(table)
    table.notice = tr("Copy the board into the app, one color at a time.")


class PlacingPawns(Mode):
    """Asks where the pawns stand before the board comes back. One in a wrong place could spot the Bio-Terrorist."""

    table: SharedTable

    def __init__(self, table: SharedTable, level: Level) -> None:
        super().__init__(table)
        self.level, self.cities = level, list[str]()

    def prompt(self) -> Prompt:
        state = self.state
        if len(self.cities) < len(state.roles):
            headline = tr("Tap the city of {player}'s pawn", player=who(state, state.seats[len(self.cities)]))
            return Prompt(headline, targets=frozenset(CITIES), picked=tuple(self.cities), buttons=[self.cancel()])
        entry = Entry("track", (self.level.value, *self.cities))
        done = Choice("done", tr("It matches"), partial(_rise, self.table, entry), primary=True)
        places = (
            tr("{name}: {text}", name=who(state, seat), text=title(city))
            for seat, city in zip(state.roles, self.cities, strict=True)
        )
        return Prompt(
            tr("Do the pawns stand like this?"),
            " · ".join(places),
            picked=tuple(self.cities),
            buttons=[self.cancel(), done],
        )

    def tap_city(self, city: str) -> None:
        if len(self.cities) < len(self.state.roles):
            self.cities.append(city)
