"""The saved games, and their way in and out as records."""

from __future__ import annotations

from datetime import datetime
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING

from companion.record.journal import Listing
from companion.record.notation import decode
from companion.rules import Refusal
from companion.rules.language import later, tr, trc
from companion.screen import files, trouble
from companion.screen.box import Box
from companion.screen.controls import Grid, add_from_right
from companion.screen.surface import Surface
from companion.screen.working import WorkingView
from companion.table import transfer
from companion.table.move import Move
from companion.table.saved import describe
from companion.table.scene import Choice

if TYPE_CHECKING:
    from companion.screen.shell import Shell


class SavedGamesView(WorkingView):
    help = later(
        "Every game is saved as it is played. Tap one to go on with it, or to replay it if it is over. Export writes "
        "each game as a text file to a USB stick, or on a computer without one to the Pandemic folder in Documents. "
        "Import reads such a file from there."
    )

    def _export(self) -> None:
        referee = self.shell.referee
        games = [referee.ahead_of(game) if referee else game for game in self.shell.journal.recent(-1)]
        if not games:
            raise Refusal(tr("There is no game to save yet."))

        def export() -> str:
            records = {name: text.encode() for name, text in transfer.records(games).items()}
            return files.save(records | trouble.kept_report())

        self.work(export, tr("Saving the records…"))

    def _look_for_records(self) -> None:
        self.shell.post(partial(self._offer, files.records()))

    def _offer(self, found: dict[str, bytes]) -> None:
        if self.shell.views[-1] is self:
            self.shell.open(ImportView(self.shell, found))

    def _choice(self, game: Listing) -> Choice:
        shell, (players, outcome) = self.shell, describe(game)
        # Translators: a strftime format, in numbers only.
        when = datetime.fromisoformat(game.started).astimezone().strftime(trc("date and time", "%Y-%m-%d, %H:%M"))
        playing = bool(shell.referee and shell.referee.game == game.id)
        resume = partial(shell.resume, game.id)
        return Choice(f"game:{game.id}", players, resume, detail=f"{when}. {outcome}", chosen=playing)

    def build(self, box: Box) -> Surface:
        page, beside, body = self.page(box, tr("Saved games"))
        transfers = [
            Choice("import", tr("Import"), partial(self.work, self._look_for_records)),
            Choice("export", tr("Export"), self._export),
        ]
        add_from_right(page, beside, transfers, self.shell.run)
        if games := self.shell.journal.listings():
            page.add_widget(Grid(body.inset(10), [*map(self._choice, games)], self.shell.run))
        else:
            page.text(tr("No game has been played yet."), body, 20, centered=True)
        return page


def _shortened(name: str) -> str:
    """Names of one series differ at their ends."""
    return name if len(name) <= 24 else f"{name[:11]}… {name[-11:]}"


class ImportView(WorkingView):
    def __init__(self, shell: Shell, found: dict[str, bytes]) -> None:
        super().__init__(shell)
        self.found = found

    def _read(self, data: bytes) -> None:
        moves = transfer.moves_of(decode(data))
        self.shell.post(partial(self.shell.run, partial(self._adopt, moves)))

    def _adopt(self, moves: list[Move]) -> None:
        game = transfer.adopt(self.shell.journal, moves)
        if self.shell.views[-1] is self:
            self.shell.resume(game)

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Which record?"))
        choices = [
            Choice(f"file:{name}", _shortened(PurePath(name).stem), partial(self.work, partial(self._read, data)))
            for name, data in self.found.items()
        ]
        page.add_widget(Grid(body.inset(10), choices, self.shell.run))
        return page
