"""The score sheet of a won team game. It asks for each missing number in its place."""

from functools import partial

from companion.rules import Entry, State
from companion.rules.challenges.team import prestige
from companion.rules.challenges.team.challenge import teams_of
from companion.rules.model.cards import GOALS
from companion.rules.model.seats import partners
from companion.scene.parts import Row
from companion.scene.pieces import Button, Buttons, Look
from companion.scene.scenes import Sheet
from companion.scene.scores import Score, Scores
from companion.table.page import Page, Session
from companion.table.pictures import pawn
from companion.table.public import PublicTable
from companion.table.teams import scoring
from companion.table.teams.scoring import Question
from companion.text import N_, title, titles, tr

MOST_TENS = 3


class ScorePage(Page):
    help = N_(
        "Answer the question at the top with the number on your card. The arrows go to another number, to change it. "
        "Under each Goal stands what it gives for a cure, an eradication and a station, if My box has that."
    )

    def __init__(self, session: Session, table: PublicTable) -> None:
        super().__init__(session)
        self.table, self.tens = table, 0
        self.question = self._first_open()

    @property
    def state(self) -> State:
        return self.table.state

    def before_showing(self) -> None:
        if self.state.result != "win":
            self.session.back()
        elif self.question not in scoring.questions(self.state):
            self.question = self._first_open()

    def context(self) -> str:
        return f"{self.question} {self.tens}"

    def _open_questions(self) -> list[Question]:
        """The Goals come first, since the teams turn them over together."""
        unanswered = (each for each in scoring.questions(self.state) if not scoring.answer(self.state, each))
        return sorted(unanswered, key=lambda question: bool(question.card))

    def _first_open(self) -> Question | None:
        return next(iter(self._open_questions()), None)

    def _go_to(self, question: Question | None) -> None:
        self.question, self.tens = question, 0

    def _step(self, by: int) -> None:
        questions = scoring.questions(self.state)
        now = questions.index(self.question) if self.question else min(0, -by)
        self._go_to(questions[(now + by) % len(questions)])

    def _enter(self, *entries: Entry) -> None:
        self.session.play(self.table, partial(self.table.enter, *entries))
        if not self.table.refused:
            self._go_to(self._first_open())

    def _unkept(self) -> dict[tuple[str, str], str]:
        """The numbers of this count that My box lacks, or has otherwise."""
        box, state = self.session.library.box, self.state
        return {
            (each.card, each.field): text
            for each in scoring.questions(state)
            if each.card and (text := scoring.answer(state, each)) and text != box.value(each.card, each.field)
        }

    def _keep(self) -> None:
        for (card, field), text in self._unkept().items():
            self.session.library.box.enter(card, field, text)
        self.session.tell(tr("My box has these numbers now, so later games will not ask for them."))

    def _goal_keys(self, team: str) -> list[Button]:
        state = self.state
        taken = [goal for other, goal in teams_of(state).goals.items() if other != team]
        return [
            self.button(
                f"pick:{goal}",
                title(goal),
                None if goal in taken else partial(self._enter, Entry("goal", (team, goal))),
                detail=scoring.goal_summary(state, goal),
                dimmed=goal in taken,
            )
            for goal in GOALS
        ]

    def _number_keys(self, question: Question) -> list[Button]:
        keys = [
            self.button(
                f"pick:{number}",
                str(number),
                partial(self._enter, Entry("card", (question.card, question.field, str(number)))),
                look=Look.KEY,
            )
            for number in range(10 * self.tens, 10 * self.tens + 10)
        ]
        tens = (self.tens + 1) % MOST_TENS
        return [*keys, self.button("tens", f"{10 * tens}+", partial(setattr, self, "tens", tens))]

    def _arrows(self) -> Buttons:
        return (
            self.tool("earlier", "chevron-left", "", partial(self._step, -1)),
            self.tool("later", "chevron-right", "", partial(self._step, 1)),
        )

    def _score(self, team: str, winners: list[str]) -> Score:
        state, goal = self.state, scoring.answer(self.state, Question(team))
        lines = scoring.lines(state, team, self.question)
        first = next((each for each in scoring.questions(state) if each.team == team), None)
        button = self.button(
            f"team:{team}",
            title(team),
            partial(self._go_to, first),
            detail=title(goal) if goal else tr("Which Goal?"),
            chosen=self.question == Question(team),
        )
        is_known = goal and all(line.points is not None for line in lines)
        total = sum(line.points or 0 for line in lines) if is_known else None
        pawns = tuple(pawn(state, seat) for seat in partners(team))
        return Score(int(team[1:]), button, pawns, lines, tr("Prestige"), total, team in winners)

    def _footer(self) -> Buttons:
        buttons, unanswered = [], self._open_questions()
        if not unanswered:
            if self._unkept() and self.session.is_shared:
                buttons.append(self.button("keep", tr("Keep in My box"), self._keep))
            return (*buttons, self.button("done", tr("Done"), self.session.back, primary=True))
        if not all(each.card for each in unanswered):
            return ()
        zeros = (Entry("card", (each.card, each.field, "0")) for each in unanswered)
        return (self.button("rest-zero", tr("The rest are 0"), partial(self._enter, *zeros)),)

    def content(self) -> Sheet:
        state, question = self.state, self.question
        totals = prestige.totals(state)
        winners = prestige.winners(totals) if totals else []
        scores = Scores(tuple(self._score(team, winners) for team in teams_of(state).awards))
        if not question:
            text = N_("{team} wins!") if len(winners) == 1 else N_("{team} share the victory!")
            heading = tr(text, team=titles(winners))
            note = tr("To change a number, use the arrows.")
            return self.sheet(heading, scores, footer_tools=self._arrows(), note=note, buttons=self._footer())
        keys = self._number_keys(question) if question.card else self._goal_keys(question.team)
        note = "" if question.card else tr("If My box does not have your card, take any Goal that shows no numbers.")
        if any(key.detail for key in keys):
            note = " ".join((tr("The numbers are for a cure, an eradication and a station."), note))
        heading, pad = scoring.wording(state, question), Row(tuple(keys))
        return self.sheet(heading, scores, pad, footer_tools=self._arrows(), note=note, buttons=self._footer())
