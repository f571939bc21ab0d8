"""After the game: a replay on the map, and a chart of cubes and outbreaks."""

from collections.abc import Mapping
from functools import partial
from time import monotonic

from msgspec.structs import replace

from companion.rules import Kind
from companion.rules.model.state import MAX_OUTBREAKS
from companion.rules.play.verb import own_pawn
from companion.scene.board import Board
from companion.scene.parts import Chart, Plot, Series, Text, Track, Weight
from companion.scene.pieces import Button, Buttons, Look
from companion.scene.scenes import Sheet
from companion.table import pictures
from companion.table.cards.decks import decks
from companion.table.host import Act
from companion.table.page import Page, Session
from companion.table.recent_changes import cube_changes
from companion.table.review.badges import highlights
from companion.table.review.history_pages import turn_heading
from companion.table.review.timeline import Turn
from companion.text import count, listing, say, title, tr

SECONDS_A_TURN = 1.2


def _has(turn: Turn, kind: Kind) -> bool:
    return any(happening.kind is kind for happening in turn.happenings)


def _board(turn: Turn, changes: Mapping[tuple[str, str], int]) -> Board:
    """At the end of a turn the next seat is to play, but the ring belongs to the one who has just played."""
    board = pictures.board(turn.state, changes, turn.happenings)
    pawns = tuple(replace(each, current=each.pawn.seat == own_pawn(turn.seat)) for each in board.pawns)
    return replace(board, pawns=pawns)


class ReplayPage(Page):
    def __init__(self, session: Session, turns: list[Turn]) -> None:
        super().__init__(session)
        self.turns, self.index = turns, 0
        self._playing_since: float | None = None

    def go_to(self, index: int, *, playing: bool = False) -> None:
        self.index = index
        self._playing_since = monotonic() if playing and index < len(self.turns) - 1 else None

    def tick(self) -> None:
        if self._playing_since is not None and monotonic() - self._playing_since > SECONDS_A_TURN:
            self.go_to(self.index + 1, playing=True)
            self.session.refresh()

    def content(self) -> Sheet:
        turn = self.turns[self.index]
        state = turn.state
        changes = cube_changes(self.turns[max(self.index - 1, 0)].state, state)
        board = _board(turn, changes) if state.board else decks(state, with_odds=False)
        told = [say(each, state) for each in turn.happenings if each.kind in (Kind.EVENT, Kind.OUTBREAK)]
        cubes = sum(map(turn.cubes, state.diseases))
        on_board = [count(cubes, "cube"), count(state.outbreaks, "outbreak")] if state.board else []
        facts = listing((*on_board, count(state.epidemics, "epidemic")))
        text = Text(" ".join((f"{facts}.", *([say(state.ending)] if state.result else told[:1]))), Weight.NOTE)
        track = Track(self._controls(), tuple(self._turn(*each) for each in enumerate(self.turns)))
        charted = [each for each in self.turns if each.state.board]
        chart = (self.opener("chart", tr("Chart"), partial(ChartPage, self.session, charted)),) if charted else ()
        return self.sheet(turn_heading(state, turn.number, turn.seat), board, text, track, actions=chart)

    def _controls(self) -> Buttons:
        def step(key: str, icon: str, act: Act | None) -> Button:
            return self.button(key, "", act, look=Look.TOOL, icon=icon, repeats=True)

        last, playing = len(self.turns) - 1, self._playing_since is not None
        at_the_end = self.index == last
        play = partial(self.go_to, 0 if at_the_end and not playing else self.index, playing=not playing)
        return (
            step("earlier", "chevron-left", partial(self.go_to, self.index - 1) if self.index else None),
            self.tool("play", "pause" if playing else "play", "", play),
            step("later", "chevron-right", partial(self.go_to, self.index + 1) if self.index < last else None),
        )

    def _turn(self, index: int, turn: Turn) -> Button:
        go = partial(self.go_to, index)
        return self.button(
            f"track:{index}",
            str(turn.number),
            go,
            pawn=pictures.pawn(turn.state, turn.seat) if turn.number and turn.seat else None,
            badges=highlights(turn.happenings),
            chosen=index == self.index,
            dimmed=index > self.index,
        )


class ChartPage(Page):
    def __init__(self, session: Session, turns: list[Turn]) -> None:
        super().__init__(session)
        self.turns = turns

    def content(self) -> Sheet:
        turns = self.turns
        cubes = tuple(
            Series(title(color), tuple(turn.cubes(color) for turn in turns), color)
            for color in turns[-1].state.diseases
        )
        outbreaks = Series(tr("Outbreaks"), tuple(turn.state.outbreaks for turn in turns))
        plots = (
            Plot(tr("Cubes on the map"), cubes, max(max(series.values) for series in cubes)),
            Plot(outbreaks.name, (outbreaks,), MAX_OUTBREAKS),
        )
        epidemics = tuple(index for index, turn in enumerate(turns) if _has(turn, Kind.EPIDEMIC))
        chart = Chart(plots, tr("Turns"), tuple(str(turn.number) for turn in turns), epidemics, title("epidemic"))
        return self.sheet(tr("Cubes and outbreaks"), chart)
