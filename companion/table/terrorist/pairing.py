"""Pairing the Bio-Terrorist's phone."""

from functools import partial
from time import monotonic
from urllib.parse import urlsplit

from companion.record.storage_errors import StorageError
from companion.referee.lock import Lock
from companion.rules import Refusal
from companion.scene.parts import Code, Row, Text
from companion.scene.pieces import Tone
from companion.scene.scenes import Sheet
from companion.table.app.lock_page import SecretPage
from companion.table.host import Act, Phone
from companion.table.page import Session
from companion.text import Declined, tr
from kiosk import hotspot

PAIRING_SECONDS = 120
RETRY_SECONDS = 0.5
ARRIVAL_SECONDS = 20
"""A phone on the hotspot that has not opened the page by then is probably using mobile data."""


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
        self.hotspot: hotspot.Hotspot | None = None
        self.joining = self.overdue = False
        self._guests: set[str] = set()
        self._waiting_since = monotonic()
        self._invite()

    def _invite(self) -> None:
        self._tried = monotonic()
        try:
            self.link, self.problem = f"{self.phone.link()}#{self.lock.invite()}", ""
        except (Refusal, StorageError) as problem:
            self.problem = str(problem)
            return
        self.hotspot = hotspot.behind(urlsplit(self.link).hostname or "")
        if self.hotspot:
            self._guests = hotspot.guests()
            self._show_code(joining=not self._guests)

    def _show_code(self, *, joining: bool) -> None:
        self.joining, self.overdue, self._waiting_since = joining, False, monotonic()

    def _watch_hotspot(self) -> None:
        before, self._guests = self._guests, hotspot.guests()
        if self.joining and self._guests - before:
            self._show_code(joining=False)
            self.session.refresh()
        overdue = bool(self._guests) and not self.joining and monotonic() - self._waiting_since > ARRIVAL_SECONDS
        if overdue != self.overdue:
            self.overdue = overdue
            self.session.refresh()

    def hide(self) -> None:
        self.on_idle()

    def tick(self) -> None:
        if not self.link and monotonic() - self._tried > RETRY_SECONDS:
            self._invite()
            self.session.refresh()
        if self.hotspot:
            self._watch_hotspot()
        if self.link and self.lock.has_phone:
            self.session.show_game()
            self.session.tell(tr("The Bio-Terrorist's phone is paired."))
        else:
            super().tick()

    def on_close(self) -> None:
        self.lock.withdraw_invitation()
        self.phone.end_pairing()

    def _on_hotspot(self, heading: str, network: hotspot.Hotspot) -> Sheet:
        """Android keeps to mobile data on a network with no internet, and only its owner can change that."""
        steps = tuple(
            self.button(key, label, partial(self._show_code, joining=joining), primary=joining == self.joining)
            for key, label, joining in (("join", tr("1. Join"), True), ("open", tr("2. Open"), False))
        )
        if self.joining:
            first = tr("Point a phone's camera at the code to join.")
            advice = tr("If the phone says that there is no internet, choose to stay connected.")
            details = [tr("Network: {name}", name=network.name), tr("Password: {password}", password=network.password)]
        else:
            first = tr("Now point the phone's camera at this code.")
            advice = tr("It works once, and only while it is shown. A phone that was paired before is now shut out.")
            details = [self.link.partition("#")[0]]
        if self.overdue:
            first = tr("A phone has joined, but has not opened the page.")
            advice = tr("Switch off the phone's mobile data, and scan this code again.")
        tone = Tone.ALERT if self.overdue else Tone.PLAIN
        return self.sheet(
            heading,
            Row(steps),
            Text(first, tone=tone, centered=False),
            Text(advice, tone=tone, centered=False),
            *(Text(line, tone=Tone.MUTED, centered=False) for line in details),
            aside=(Code(network.join_text if self.joining else self.link),),
        )

    def content(self) -> Sheet:
        heading = tr("Play on your phone")
        if not self.link:
            return self.sheet(
                heading, Text(self.problem), Text(tr("The code appears here as soon as it can."), tone=Tone.MUTED)
            )
        if self.hotspot:
            return self._on_hotspot(heading, self.hotspot)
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
