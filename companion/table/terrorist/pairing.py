"""Pairing the Bio-Terrorist's phone."""

from time import monotonic

from companion.record.storage_errors import StorageError
from companion.referee.lock import Lock
from companion.rules import Refusal
from companion.scene.parts import Code, Text
from companion.scene.pieces import Tone
from companion.scene.scenes import Sheet
from companion.table.app.lock_page import SecretPage
from companion.table.host import Act, Phone
from companion.table.page import Session
from companion.text import Declined, tr

PAIRING_SECONDS = 120
RETRY_SECONDS = 0.5


def pair(session: Session, lock: Lock, on_idle: Act) -> None:
    if not (phone := session.host.devices.phone):
        raise Declined(tr("The phone page is not running."))
    session.open(PairingPage(session, phone, lock, on_idle))


class PairingPage(SecretPage):
    """Shows the pairing code, or why there is none yet. An earlier phone is shut out only once there is a code."""

    idle_seconds = PAIRING_SECONDS

    def __init__(self, session: Session, phone: Phone, lock: Lock, on_idle: Act) -> None:
        super().__init__(session)
        self.phone, self.lock, self.on_idle = phone, lock, on_idle
        self.link, self.problem = "", ""
        self._invite()

    def _invite(self) -> None:
        self._tried = monotonic()
        try:
            self.link, self.problem = f"{self.phone.link()}#{self.lock.invite()}", ""
        except (Refusal, StorageError) as problem:
            self.problem = str(problem)

    def hide(self) -> None:
        self.on_idle()

    def tick(self) -> None:
        if not self.link and monotonic() - self._tried > RETRY_SECONDS:
            self._invite()
            self.session.refresh()
        if self.link and self.lock.has_phone:
            self.session.show_game()
            self.session.tell(tr("The Bio-Terrorist's phone is paired."))
        else:
            super().tick()

    def on_close(self) -> None:
        self.lock.withdraw_invitation()
        self.phone.end_pairing()

    def content(self) -> Sheet:
        heading = tr("Play on your phone")
        if not self.link:
            return self.sheet(
                heading, Text(self.problem), Text(tr("The code appears here as soon as it can."), tone=Tone.MUTED)
            )
        return self.sheet(
            heading,
            Text(
                tr("Join the same network as this screen, and point your phone's camera at the code."), centered=False
            ),
            Text(
                tr("It works once, and only while it is shown. A phone that was paired before is now shut out."),
                centered=False,
            ),
            Text(self.link.partition("#")[0], tone=Tone.MUTED, centered=False),
            aside=(Code(self.link),),
        )
