"""The game's history, turn by turn, with a jump to any step, a way to fix one, and the steps that were replaced."""

from collections.abc import Callable
from functools import partial
from textwrap import wrap

from msgspec.structs import replace

from companion.referee.sight import HistoryStep, ReplacedRun
from companion.rules import Kind, State
from companion.scene.parts import Row, Step, Steps, Text, Tiles, Weight
from companion.scene.pieces import Badge, Button, Look, Tone
from companion.scene.scenes import Sheet
from companion.table import narration
from companion.table.app.question import ask
from companion.table.page import Page, Session
from companion.table.pictures import pawn
from companion.table.public import PublicTable
from companion.table.review import history
from companion.table.review.badges import highlights, step_badge
from companion.table.terrorist.consent import rewind
from companion.text import N_, say, tr, trn, who

_COLUMNS, _MOST_TURNS = 4, 32
_LONGEST_SUMMARY, _LONGEST_LINE = 45, 110
_LISTED = range(3, 13)
"""A step with this many sentences is shown as a list."""


def turn_heading(state: State, number: int, seat: str) -> str:
    return tr("Turn {n}: {who}", n=number, who=who(state, seat or "p1")) if number else tr("Setting up")


def _shortened(text: str, letters: int) -> str:
    # `textwrap.shorten` would turn French's no-break spaces into plain ones.
    return "".join(wrap(text, letters, max_lines=1, placeholder=" …"))


def _sentences(table: PublicTable, step: HistoryStep) -> list[str]:
    return [say(each, table.state, table.sight.dealt) for each in step.happenings if each.kind is not Kind.TURN]


class HistoryPage(Page):
    help = N_(
        "Every step of the game is here, turn by turn. Tap one to read it in full, to take the game back to it, or to "
        "fix it. Steps that were taken back stay, marked as undone. Once a new step replaces them, they can be "
        "restored under Replaced steps."
    )

    def __init__(self, session: Session, table: PublicTable) -> None:
        super().__init__(session)
        self.table = table
        self._read_history()

    def before_showing(self) -> None:
        if self.table.sight.last is not self._last:
            chosen = None if self._from_end else self.turn
            self._read_history()
            if chosen is not None and chosen in self.turns:
                self._show(chosen)

    def context(self) -> str:
        return str(len(self.table.sight.moves))

    def _read_history(self) -> None:
        self._last, self.turns = self.table.sight.last, dict[int, list[HistoryStep]]()
        for step in self.table.sight.history():
            if any(happening.kind is not Kind.TURN for happening in step.happenings):
                self.turns.setdefault(step.turn, []).append(step)
        self.turn = max(turn for turn, steps in self.turns.items() if not steps[0].undone)
        self._from_end = True

    def _show(self, turn: int) -> None:
        self.turn, self._from_end = turn, False

    def content(self) -> Sheet:
        session, steps, actions = self.session, self.turns[self.turn], []
        if self.table.sight.has_replaced_steps and session.is_shared:
            actions.append(self.button("replaced", tr("Replaced steps"), self._open_replaced))
        if session.is_shared and any(step.undone for each in self.turns.values() for step in each):
            onward = partial(rewind, session, partial(history.jump, self.table, None))
            actions.append(self.button("latest", tr("Redo everything"), onward))
        lines = Tiles(tuple(map(self._line, steps)), from_end=self._from_end)
        heading = turn_heading(self.table.state, self.turn, steps[0].seat)
        return self.sheet(heading, lines, aside=(self._index(),), actions=tuple(actions))

    def _index(self) -> Row:
        turns = list(self.turns)
        first = max(0, min(turns.index(self.turn) - _MOST_TURNS // 2, len(turns) - _MOST_TURNS))
        return Row(tuple(map(self._turn, turns[first : first + _MOST_TURNS])), columns=_COLUMNS)

    def _turn(self, turn: int) -> Button:
        steps = self.turns[turn]
        return self.button(
            f"turn:{turn}",
            str(turn) if turn else tr("Setup"),
            partial(self._show, turn),
            look=Look.TURN,
            chosen=turn == self.turn,
            dimmed=steps[0].undone,
            pawn=pawn(self.table.state, steps[0].seat or "p1") if turn else None,
            badges=highlights(each for step in steps if not step.undone for each in step.happenings),
        )

    def _line(self, step: HistoryStep) -> Button:
        text = " ".join(_sentences(self.table, step))
        badge = Badge("undo") if step.undone else step_badge(self.table.state, step.seat, step.happenings)
        page, short = partial(StepPage, self.session, self.table, step), _shortened(text, _LONGEST_LINE)
        return self.opener(
            f"step:{step.number}",
            text,
            page,
            look=Look.LINE,
            badges=(badge,),
            tone=badge.tone,
            dimmed=step.undone,
            short=short,
        )

    def _open_replaced(self) -> None:
        def show(runs: list[ReplacedRun]) -> None:
            self.session.open(ReplacedPage(self.session, self.table, runs))

        self.session.work(self.table.sight.replaying_replaced(), show, tr("Working…"))


class StepPage(Page):
    lapses = True

    def __init__(self, session: Session, table: PublicTable, step: HistoryStep) -> None:
        super().__init__(session)
        self.table, self.step = table, step

    def content(self) -> Sheet:
        table, step, buttons, note = self.table, self.step, [], ""

        def button(key: str, label: str, move: Callable[[PublicTable, int], None], cursor: int) -> Button:
            act = partial(rewind, self.session, partial(move, table, cursor))
            return self.button(key, label, act)

        if step.undone and self.session.is_shared:
            buttons.append(button("jump", tr("Redo up to here"), history.jump, step.after))
        elif step.before and self.session.is_shared:
            buttons.append(button("jump", tr("Go back to before it"), history.jump, step.before))
            if not step.secret:
                buttons.append(button("fix", tr("Fix this step"), history.begin_fix, step.before))
                note = tr("A fix keeps the later steps that are still legal.")
        if buttons:
            buttons[-1] = replace(buttons[-1], primary=True)
        sentences = _sentences(table, step)
        body: Text | Steps = Text(" ".join(sentences), Weight.LEAD)
        if len(sentences) in _LISTED:
            body = Steps(tuple(map(Step, sentences)))
        return self.sheet(turn_heading(table.state, step.turn, step.seat), body, note=note, buttons=tuple(buttons))


class ReplacedPage(Page):
    """The runs of steps that new moves have replaced."""

    lapses = True

    def __init__(self, session: Session, table: PublicTable, runs: list[ReplacedRun]) -> None:
        super().__init__(session)
        self.table, self.runs = table, runs

    def _run(self, number: int, run: ReplacedRun) -> Button:
        start = turn_heading(self.table.state, run.before.turns, run.before.turn)
        steps = trn(
            "{n} step, up to turn {turn}.",
            "{n} steps, up to turn {turn}.",
            len(run.seen),
            turn=run.seen[-1].state.turns,
        )
        summaries = list(filter(None, map(narration.summary, run.seen))) or [""]
        first, last = (_shortened(each, _LONGEST_SUMMARY) for each in (summaries[0], summaries[-1]))
        told = f"{steps} {first} … {last}" if len(summaries) > 1 else f"{steps} {first}"
        restore = partial(rewind, self.session, partial(history.restore, self.table, run))
        question = partial(ask, self.session, tr("Restore these steps?"), f"{start}. {told}", tr("Restore"), restore)
        return self.button(f"restore:{number}", start, question, detail=told)

    def content(self) -> Sheet:
        about = Text(
            tr("Tap a group of steps to restore it. The steps that it replaces are then kept here."),
            Weight.NOTE,
            Tone.MUTED,
        )
        return self.sheet(tr("Replaced steps"), about, Tiles(tuple(self._run(*each) for each in enumerate(self.runs))))
