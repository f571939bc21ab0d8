"""One screen asks, and a phone answers."""

from functools import partial

from companion.referee.lock import phones
from companion.rules import Entry, Viewer
from companion.rules.play.engine import legal_uses
from companion.rules.play.verb import VERBS
from companion.scene.parts import Emblem, Part, Row, Text, Tiles, Weight
from companion.scene.pieces import Tone
from companion.scene.scenes import Sheet
from companion.table.host import Act
from companion.table.page import Answer, Appeal, Page, Session
from companion.table.pictures import card_style
from companion.table.public import PublicTable
from companion.text import Declined, title, tr, who


def appeal_to(session: Session) -> "AnswerPage | None":
    """The page for another screen's appeal to this seat, if there is one."""
    for other in session.others():
        if (appeal := other.pages[-1].appeal) and appeal.to.plays(session.viewer.id):
            return AnswerPage(session, other.pages[-1], appeal)
    return None


class AnswerPage(Page):
    shows_under_cover = True

    def __init__(self, session: Session, asking: Page, asked: Appeal) -> None:
        super().__init__(session)
        self.asking, self.asked = asking, asked

    @property
    def _is_open(self) -> bool:
        asker = self.asking.session
        return asker in self.session.others() and asker.pages[-1] is self.asking

    def before_showing(self) -> None:
        if not self._is_open:
            self.session.back()

    def _answer(self, act: Act) -> None:
        is_open, asker = self._is_open, self.asking.session
        self.session.back()
        if is_open:
            with asker.speaking():
                asker.run(act)

    def content(self) -> Sheet:
        (heading, text), answers = self.asked.question(), self.asked.answers()
        parts: list[Part] = [Emblem("handshake", Tone.SECRET), Text(text, Weight.LEAD)]
        buttons = [self.button("refuse", tr("Refuse"), partial(self._answer, self.asked.refuse))]
        cards = []
        for key, label, act, card in answers:
            if card:
                cards.append(self.button(key, label, partial(self._answer, act), **card_style(card)))
            else:
                buttons.append(self.button(key, label, partial(self._answer, act), primary=True))
        if cards:
            parts.append(Tiles(tuple(cards)))
        return self.sheet(heading, *parts, Row(tuple(buttons)), closes=False)


def ask_for_card(session: Session, table: PublicTable, wish: Entry) -> None:
    giver = wish.option("from")
    assert session.referee
    if giver not in phones(session.referee.lock):
        player = who(table.state, giver)
        raise Declined(tr("{player} has no phone. Take the card on the table's screen.", player=player))
    table.close()
    session.open(AskingForCardPage(session, table, wish))


class AskingForCardPage(Page):
    """It waits in the same way whether or not the other player has a card to give."""

    def __init__(self, session: Session, table: PublicTable, wish: Entry) -> None:
        super().__init__(session)
        self.table, self.wish, self.giver, self._state = table, wish, wish.option("from"), table.state
        self.appeal = Appeal(Viewer(self.giver), self._question, self._answers, self._refused)

    def before_showing(self) -> None:
        if self.table.state != self._state:
            self.session.back()

    def _question(self) -> tuple[str, str]:
        heading = tr("{player} asks you for a card", player=who(self._state, self.wish.seat))
        return heading, tr("Tap the card that you give.") if self._answers() else tr("You have no card that fits.")

    def _answers(self) -> list[Answer]:
        """Only the giver's phone is shown these."""
        referee = self.session.referee
        assert referee
        return [
            Answer(f"give:{entry.args[0]}", title(entry.args[0]), partial(self._take, entry), entry.args[0])
            for entry in legal_uses(referee.state, VERBS[self.wish.verb])
            if entry.option("from") == self.giver and self.table.state == self._state
        ]

    def _take(self, entry: Entry) -> None:
        self.session.back()
        self.session.play(self.table, partial(self.table.enter_agreed, entry))

    def _refused(self) -> None:
        self.session.back()
        self.session.tell(tr("{player} gives no card.", player=who(self._state, self.giver)))

    def content(self) -> Sheet:
        text = tr("{player} picks the card on the phone.", player=who(self._state, self.giver))
        cancel = self.button("cancel", tr("Cancel"), self.session.back)
        return self.sheet("", Emblem("cellphone", Tone.MUTED), Text(text, Weight.LEAD), Row((cancel,), columns=1))
