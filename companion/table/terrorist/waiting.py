"""The players' screen while the Bio-Terrorist moves in secret."""

from companion.table.prompt import Choice, Prompt
from companion.table.table import Mode, Request
from companion.text import next_step, tr


class WaitingForTerrorist(Mode):
    def _pass_the_screen(self) -> None:
        self.table.recent.mark_read()
        self.table.request(Request.PRIVATE)

    def prompt(self) -> Prompt:
        button = Choice("private", tr("Pass the screen"), self._pass_the_screen, primary=True)
        detail = tr("This is secret: use the phone, the key card or the PIN.")
        return Prompt(next_step(self.state), detail, buttons=[button])
