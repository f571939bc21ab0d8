"""Asking the owner to check a Sequence card when it first comes up, since our values come from photographs."""

from companion.rules.challenges.lab import bench
from companion.rules.challenges.lab.lines import face_up
from companion.scene.parts import Sequence, Text
from companion.scene.pieces import Tone
from companion.scene.scenes import Sheet
from companion.table.page import Page, Session
from companion.table.pictures import sequence_card
from companion.table.public import PublicTable
from companion.table.setup.my_box import CardEditorPage
from companion.text import color_name, say, tr


def unchecked_card(session: Session, table: PublicTable) -> Page | None:
    """The page for a face-up card that has yet to be compared with the owner's, if there is one."""
    if not table.state.lab or table.state.result or "sequence" in table.sight.dealt:
        return None
    cards = (card for card in face_up(table.state) if session.library.box.is_new(card))
    return next((SequencePage(session, table, card) for card in cards), None)


class SequencePage(Page):
    def __init__(self, session: Session, table: PublicTable, card: str) -> None:
        super().__init__(session)
        self.table, self.card = table, card

    def on_close(self) -> None:
        self.session.library.box.mark_seen(self.card)

    def _correct(self) -> None:
        self.session.back()
        self.session.open(CardEditorPage(self.session, self.card, for_this_game=True))

    def content(self) -> Sheet:
        sequence = bench.sequence(self.table.state, self.card)
        text = tr(
            "Vials: {colors}. Spots: {spots}.",
            colors=", ".join(map(color_name, sequence.vials)),
            spots=", ".join(map(say, bench.describe(sequence.spots))),
        )
        buttons = (
            self.button("wrong", tr("Not like my card"), self._correct),
            self.button("right", tr("It matches"), self.session.back, primary=True),
        )
        card = Sequence(sequence_card(self.table.state, self.card))
        return self.sheet(tr("Is this like your card?"), card, Text(text, tone=Tone.MUTED), buttons=buttons)
