"""The game's history, turn by turn, with a jump to any step and a way to fix one."""

from __future__ import annotations

from functools import partial
from math import ceil
from textwrap import shorten
from typing import TYPE_CHECKING

from companion.referee.sight import ReplacedRun, Row
from companion.rules.model.happenings import Happening, Kind
from companion.rules.model.state import State
from companion.screen import theme
from companion.screen.box import GAP, TOUCH, Box
from companion.screen.controls import Act, Grid, add_from_right, choice_button, icon_button
from companion.screen.surface import RADIUS, Surface, TouchButton
from companion.screen.view import FOOTER, View
from companion.table import narration
from companion.table.prompt import Choice
from companion.table.public import PublicTable
from companion.table.review import history
from companion.text import N_, say, tr, trn, who

if TYPE_CHECKING:
    from companion.screen.shell import Shell

_ROWS, _COLUMNS = 8, 4
_LONGEST_SUMMARY = 60
_MARKS = {
    "remark": ("alert", theme.ALERT),
    "correction": ("wrench", theme.EVENT),
    "ending": ("alert", theme.ALERT),
    "outbreak": ("flare", theme.ALERT),
    "epidemic": ("biohazard", theme.EPIDEMIC),
    "sighting": ("incognito", theme.SECRET),
    "event": ("lightning-bolt", theme.EVENT),
    "card": ("cards", theme.MUTED),
}


def _told(row: Row) -> list[Happening]:
    return [happening for happening in row.happenings if happening.kind != Kind.TURN]


def _sentences(row: Row, state: State) -> list[str]:
    return [say(happening, state) for happening in _told(row)]


def turn_heading(number: int, who: str) -> str:
    return tr("Turn {n}: {who}", n=number, who=who) if number else tr("Setting up")


class HistoryView(View):
    help = N_(
        "Every step of the game is here, turn by turn. Tap one to read it in full, to take the game back to it, or to "
        "fix it. Steps that were taken back stay, marked as undone. Once a new step replaces them, they can be "
        "restored under Replaced steps."
    )

    def __init__(self, shell: Shell, table: PublicTable) -> None:
        super().__init__(shell)
        self.table, self.turns = table, dict[int, list[Row]]()
        self.replaced = table.sight.replaced()
        for row in filter(_told, table.sight.history()):
            self.turns.setdefault(row.turn, []).append(row)
        self.show(max(turn for turn, rows in self.turns.items() if not rows[0].undone), page=-1)

    def show(self, turn: int, page: int = 0) -> None:
        self.turn, self.sheet = turn, page % ceil(len(self.turns[turn]) / _ROWS)

    def build(self, box: Box) -> Surface:
        rows, run = self.turns[self.turn], self.shell.run
        page, beside, body = self.page(box, turn_heading(self.turn, who(self.table.state, rows[0].seat or "p1")))
        choices = []
        if self.replaced:
            view = partial(self.shell.open, ReplacedView(self.shell, self.table, self.replaced))
            choices.append(Choice("replaced", tr("Replaced steps"), view))
        if any(row.undone for rows in self.turns.values() for row in rows):
            onward = partial(self.shell.rewind, partial(history.jump, self.table, None))
            choices.append(Choice("latest", tr("Redo everything"), onward))
        add_from_right(page, beside, choices, run)
        index, body = body.inset(GAP).cut_left(_COLUMNS * (TOUCH + 4), 10)
        self._index(page, index)
        if (sheets := ceil(len(rows) / _ROWS)) > 1:
            side, body = body.cut_right(TOUCH + 8, GAP)
            more = partial(run, partial(self.show, self.turn, self.sheet + 1))
            page.add_widget(icon_button(side, "more", "chevron-right", f"{self.sheet + 1}/{sheets}", more))
        for cell, row in zip(body.rows(_ROWS, 3), rows[self.sheet * _ROWS :], strict=False):
            page.add_widget(self._row(cell, row))
        return page

    def _index(self, page: Surface, box: Box) -> None:
        turns, room = list(self.turns), _ROWS * _COLUMNS
        first = max(0, min(turns.index(self.turn) - room // 2, len(turns) - room))
        for cell, turn in zip(box.grid(_COLUMNS, _ROWS, 3), turns[first:], strict=False):
            choice = Choice(f"turn:{turn}", str(turn), partial(self.show, turn), primary=turn == self.turn)
            page.add_widget(choice_button(cell, choice._replace(dimmed=self.turns[turn][0].undone), self.shell.run))

    def _row(self, box: Box, row: Row) -> TouchButton:
        button = TouchButton(box, f"step:{row.number}", partial(self.shell.open, StepView(self.shell, self.table, row)))
        button.fill(box, theme.BAR if row.undone else theme.PANEL, RADIUS)
        mark, words = box.inset(8, 2).cut_left(26, 6)
        kinds = {happening.kind for happening in row.happenings}
        icon, color = next((mark for kind, mark in _MARKS.items() if kind in kinds), ("chevron-right", theme.MUTED))
        button.icon("undo" if row.undone else icon, *mark.center, 22, theme.MUTED if row.undone else color)
        sentences = _sentences(row, self.table.state)
        while len(sentences) > 1 and not button.fits(" ".join(sentences) + " …", words, 15):
            sentences.pop()
        text = " ".join(sentences) + " …" * (sentences != _sentences(row, self.table.state))
        button.text(text, words, 16, theme.MUTED if row.undone else theme.TEXT, least=10)
        return button


class StepView(View):
    def __init__(self, shell: Shell, table: PublicTable, row: Row) -> None:
        super().__init__(shell)
        self.table, self.row = table, row

    def _choice(self, key: str, label: str, act: Act) -> Choice:
        return Choice(key, label, partial(self.shell.rewind, act), primary=key == "jump")

    def build(self, box: Box) -> Surface:
        table, row = self.table, self.row
        page, _, body = self.page(box, turn_heading(row.turn, who(table.state, row.seat or "p1")))
        footer, body = body.cut_bottom(FOOTER)
        page.fill(footer, theme.BAR)
        page.text(" ".join(_sentences(row, self.table.state)), body.inset(30, 16), 23, centered=True)
        choices = []
        if row.undone:
            choices.append(self._choice("jump", tr("Redo up to here"), partial(history.jump, table, row.after)))
        elif row.before:
            if not row.secret:
                choices.append(self._choice("fix", tr("Fix this step"), partial(history.begin_fix, table, row.before)))
            choices.append(self._choice("jump", tr("Go back to before it"), partial(history.jump, table, row.before)))
        room = add_from_right(page, footer.inset(8, 6), choices, self.shell.run)
        if len(choices) > 1:
            page.text(tr("A fix keeps the later steps that are still legal."), room.inset(GAP, 0), 15, theme.MUTED)
        return page


class ReplacedView(View):
    """The runs of steps that new moves have replaced."""

    def __init__(self, shell: Shell, table: PublicTable, runs: list[ReplacedRun]) -> None:
        super().__init__(shell)
        self.table, self.runs = table, runs

    def _choice(self, number: int, run: ReplacedRun) -> Choice:
        start = turn_heading(run.before.turns, who(self.table.state, run.before.turn or "p1"))
        last = run.moves[-1].state.turns
        steps = trn("{n} step, up to turn {turn}.", "{n} steps, up to turn {turn}.", len(run.moves), turn=last)
        first = next(filter(None, map(narration.summary, run.moves)), "")
        restore = partial(self.shell.rewind, partial(history.restore, self.table, run.stored))
        ask = partial(self.shell.ask, tr("Restore these steps?"), f"{start}. {steps} {first}", tr("Restore"), restore)
        return Choice(
            f"restore:{number}", start, ask, detail=f"{steps} {shorten(first, _LONGEST_SUMMARY, placeholder=' …')}"
        )

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Replaced steps"))
        words, body = body.inset(10).cut_top(40)
        page.text(
            tr("Tap some to restore them. The steps that they replace are kept here in turn."), words, 17, theme.MUTED
        )
        page.add_widget(Grid(body, [self._choice(*each) for each in enumerate(self.runs)], self.shell.run))
        return page
