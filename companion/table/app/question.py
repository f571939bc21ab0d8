"""A question before something that cannot be undone."""

from companion.scene.parts import Emblem, Row, Text, Weight
from companion.scene.pieces import Tone
from companion.scene.scenes import Sheet
from companion.table.host import Act
from companion.table.page import Page, Session
from companion.text import N_, tr

UNSAVED_WARNING = N_(
    "Some steps could not be saved, and they would be lost. Make room on the disk, or export the game first."
)


def ask(session: Session, question: str, text: str, label: str, act: Act) -> None:
    """Carry out `act` once someone has tapped `label`."""
    session.open(QuestionPage(session, question, text, label, act))


def quit_app(session: Session) -> None:
    session.library.tick()
    if session.library.unsaved:
        ask(session, tr("Quit without saving?"), tr(UNSAVED_WARNING), tr("Quit anyway"), session.host.stop)
    else:
        session.host.stop()


class QuestionPage(Page):
    def __init__(self, session: Session, question: str, text: str, label: str, act: Act) -> None:
        super().__init__(session)
        self.question, self.text, self.label, self.act = question, text, label, act

    def _agree(self) -> None:
        self.session.back()
        self.act()

    def content(self) -> Sheet:
        answers = (
            self.button("cancel", tr("Cancel"), self.session.back, primary=True),
            self.button("agree", self.label, self._agree),
        )
        parts = Emblem("alert", Tone.ALERT), Text(self.question, Weight.HEADING), Text(self.text), Row(answers)
        return self.sheet("", *parts)
