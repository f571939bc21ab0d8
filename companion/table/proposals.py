"""What the cards under the camera are about to do, as part of a scene."""

from functools import partial

from companion.scene.scenes import Proposed
from companion.table.page import Page, Session
from companion.table.prompt import short_title
from companion.table.public import PublicTable
from companion.table.table import ScannedCard, Table
from companion.text import tr


def proposed(page: Page, table: Table) -> Proposed | None:
    session = page.session
    if not (proposal := session.cards.proposal_for(table)):
        return None
    no = page.button("card:no", tr("No"), session.cards.decline)
    if proposal.candidates:
        names = (
            page.button(f"card:{card}", short_title(ScannedCard.of(card).card), partial(_accept, session, table, card))
            for card in proposal.candidates
        )
        return Proposed(proposal.text, tr("The camera is not sure."), (no, *names), None)
    yes = tr("Now") if proposal.needs else tr("Yes")
    answers = no, page.button("card:yes", yes, partial(_accept, session, table), primary=True)
    if proposal.needs:
        return Proposed(proposal.text, tr("Lift the card to cancel."), answers, (proposal.rested, proposal.needs))
    return Proposed(proposal.text, tr("Is that what you mean? Nothing happens unless you tap Yes."), answers, None)


def _accept(session: Session, table: Table, candidate: str = "") -> None:
    if not (proposal := session.cards.proposal_for(table)):
        return
    scan = session.cards.choose(candidate) if candidate else session.cards.accept()
    if proposal.act:
        proposal.act()
    else:
        assert isinstance(table, PublicTable)
        session.act_on(table, partial(table.scan, scan.cards, ordered=scan.ordered), "scan")
