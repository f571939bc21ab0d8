"""Pairing the Bio-Terrorist's phone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.rules import Refusal
from companion.rules.language import tr
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.controls import Act
from companion.screen.curtain_view import SecretView
from companion.screen.qr import draw_qr
from companion.screen.surface import Surface
from companion.table.lock import Lock

if TYPE_CHECKING:
    from companion.screen.shell import Shell

PAIRING_SECONDS = 120


def pair(shell: Shell, lock: Lock, on_idle: Act) -> None:
    phone = shell.devices.phone
    if not phone:
        raise Refusal(tr("The phone page is not running."))
    link = phone.link()
    shell.open(PairingView(shell, lock, f"{link}#{lock.invite()}", on_idle))


class PairingView(SecretView):
    patience = PAIRING_SECONDS

    def __init__(self, shell: Shell, lock: Lock, link: str, on_idle: Act) -> None:
        super().__init__(shell)
        self.lock, self.link, self.on_idle = lock, link, on_idle

    def draw_curtain(self) -> None:
        self.on_idle()

    def tick(self) -> None:
        if self.lock.has_phone:
            self.shell.show_game()
            self.shell.tell(tr("The Bio-Terrorist's phone is paired."))
        else:
            super().tick()

    def on_close(self) -> None:
        self.lock.withdraw_invitation()

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Play on your phone"))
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
