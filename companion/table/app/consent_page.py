"""Asking the owner of a secret to agree, by their PIN on this screen or by a tap on their phone."""

from companion.referee.lock import Lock
from companion.referee.referee import Referee
from companion.rules import State, Viewer
from companion.rules.model.seats import BT, TEAMS
from companion.scene.parts import Emblem, Text, Weight
from companion.scene.pieces import Tone
from companion.scene.scenes import Sheet
from companion.table.app.lock_page import LockPage
from companion.table.host import Act
from companion.table.page import Answer, Appeal, Session
from companion.text import title, tr, who


def _heading(state: State, owner: str) -> str:
    if owner == BT:
        return tr("The Bio-Terrorist must agree")
    return tr("{player} must agree", player=title(owner) if owner in TEAMS else who(state, owner))


class ConsentPage(LockPage):
    def __init__(self, session: Session, referee: Referee, owner: str, why: str, act: Act) -> None:
        """`why` is still to be translated."""
        # The open game's own lock knows when a wrong PIN was last tried.
        his = session.host.lock
        lock = his if his and owner == BT and his.guards(referee) else Lock(referee, owner)
        super().__init__(session, lock, _heading(referee.state, owner), tr(why), act)
        self.choosing, self._has_pin = False, lock.has_pin
        if referee is session.referee and lock.has_phone:
            self.appeal = Appeal(
                Viewer(owner),
                lambda: (tr("The table asks you to agree"), tr(why)),
                lambda: [Answer("agree", tr("Agree"), self.unlock)],
                self._refused,
            )

    def _refused(self) -> None:
        self.session.back()
        self.session.tell(tr("The phone has said no."), refused=True)

    def _request(self) -> str:
        return tr("Agree on your phone, or enter the PIN") if self.appeal else super()._request()

    def content(self) -> Sheet:
        if self._has_pin:
            return super().content()
        how = tr("Agree on your phone.") if self.appeal else tr("Open that game first, and then agree on your phone.")
        parts = Emblem("cellphone", Tone.SECRET), Text(self.text), Text(how, Weight.LEAD, Tone.SECRET)
        return self.sheet(self.heading, *parts)
