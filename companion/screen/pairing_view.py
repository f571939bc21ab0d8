"""Pairing the Bio-Terrorist's phone."""

from __future__ import annotations

from time import monotonic
from typing import TYPE_CHECKING

from companion.record.journal import StorageError
from companion.referee.lock import Lock
from companion.rules import Refusal
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.controls import Act
from companion.screen.curtain_view import SecretView
from companion.screen.qr import draw_qr
from companion.screen.surface import Surface
from companion.text import Declined, say, tr
from companion.web.service import PhoneService

if TYPE_CHECKING:
    from companion.screen.shell import Shell

PAIRING_SECONDS = 120
RETRY_SECONDS = 0.5


def pair(shell: Shell, lock: Lock, on_idle: Act) -> None:
    phone = shell.devices.phone
    if not phone:
        raise Declined(tr("The phone page is not running."))
    shell.open(PairingView(shell, phone, lock, on_idle))


class PairingView(SecretView):
    """Shows the code, or why there is none yet. The phone paired before is shut out only once there is a code."""

    patience = PAIRING_SECONDS

    def __init__(self, shell: Shell, phone: PhoneService, lock: Lock, on_idle: Act) -> None:
        super().__init__(shell)
        self.phone, self.lock, self.on_idle = phone, lock, on_idle
        self.link, self.problem = "", ""
        self._invite()

    def _invite(self) -> None:
        self._tried = monotonic()
        try:
            self.link, self.problem = f"{self.phone.link()}#{self.lock.invite()}", ""
        except (Refusal, StorageError) as problem:
            self.problem = say(problem) if isinstance(problem, Refusal) else str(problem)

    def draw_curtain(self) -> None:
        self.on_idle()

    def tick(self) -> None:
        if not self.link and monotonic() - self._tried > RETRY_SECONDS:
            shown = self.problem
            self._invite()
            if self.problem != shown:
                self.shell.refresh()
        if self.link and self.lock.has_phone:
            self.shell.show_game()
            self.shell.tell(tr("The Bio-Terrorist's phone is paired."))
        else:
            super().tick()

    def on_close(self) -> None:
        self.lock.withdraw_invitation()
        self.phone.end_pairing()

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Play on your phone"))
        if not self.link:
            problem, promise = body.inset(60).rows(2)
            page.text(self.problem, problem, 22, centered=True)
            page.text(tr("The code appears here as soon as it can."), promise, 20, theme.MUTED, centered=True)
            return page
        code, words = body.inset(24).cut_left(340, 24)
        draw_qr(page, code.sized(340, 340), self.link)
        lines = (
            tr("Join the same network as this screen, and point your phone's camera at the code."),
            tr("It works once, and only while it is shown. A phone that was paired before is now shut out."),
            self.link.partition("#")[0],
        )
        for row, line, color in zip(words.rows(3), lines, (theme.TEXT, theme.TEXT, theme.MUTED), strict=True):
            page.text(line, row, 20, color)
        return page
