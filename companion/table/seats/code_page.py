"""The code that lets one phone take a seat, or one more screen join the table."""

from functools import partial
from time import monotonic
from urllib.parse import urlsplit

from companion.record.storage_errors import StorageError
from companion.rules import Refusal
from companion.rules.model.seats import BT
from companion.scene.parts import Code, Row, Text
from companion.scene.pieces import Tone
from companion.scene.scenes import Sheet
from companion.table.app.lock_page import SecretPage
from companion.table.host import Act, Web
from companion.table.page import Session
from companion.text import Declined, tr, who
from kiosk import hotspot

CODE_SECONDS = 120
RETRY_SECONDS = 0.5
ARRIVAL_SECONDS = 20
"""A phone on the hotspot that has not opened the page by then is probably using mobile data."""


def show_code(session: Session, seat: str, on_idle: Act) -> None:
    """With no seat, the code is for another table screen."""
    session.open(CodePage(session, running_web(session), seat, on_idle))


def running_web(session: Session) -> Web:
    if not (web := session.host.devices.web):
        raise Declined(tr("The web page is not running."))
    return web


class CodePage(SecretPage):
    """Shows the code, or why there is none yet."""

    idle_seconds = CODE_SECONDS
    outlasts_table = True

    def __init__(self, session: Session, web: Web, seat: str, on_idle: Act) -> None:
        super().__init__(session)
        self.web, self.seat, self.on_idle = web, seat, on_idle
        # Only his code comes from a secret screen, and leads back to one.
        self.secret = seat == BT
        self.link, self.problem = "", ""
        self.hotspot: hotspot.Hotspot | None = None
        self.joining = self.overdue = False
        self._guests: set[str] = set()
        self._waiting_since = monotonic()
        self._invite()

    def _invite(self) -> None:
        self._tried = monotonic()
        try:
            self.link, self.problem = self.web.invite(self.seat), ""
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
        if self.link and self.web.is_used(self.link):
            notice = self.session.notice
            if self.secret:
                self.session.show_game()
            else:
                self.session.back()
            self.session.tell(notice)
        else:
            super().tick()

    def on_close(self) -> None:
        self.web.withdraw(self.link)

    def _heading(self) -> str:
        if not (self.seat and self.session.table):
            return tr("Another table screen")
        if self.seat == BT:
            return tr("Play on your phone")
        return tr("For {player}'s phone", player=who(self.session.table.state, self.seat))

    def _about(self) -> str:
        if self.seat == BT:
            return tr("It works once, and only while it is shown. A phone that was paired before is now shut out.")
        return tr("It works once, and only while it is shown.")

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
            advice = self._about()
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
            aside=(Code.of(network.join_text if self.joining else self.link),),
        )

    def content(self) -> Sheet:
        heading = self._heading()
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
            Text(self._about(), centered=False),
            Text(self.link.partition("#")[0], tone=Tone.MUTED, centered=False),
            aside=(Code.of(self.link),),
        )
