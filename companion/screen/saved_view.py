"""The saved games, and their way in and out as records."""

from __future__ import annotations

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from companion.record.journal import Listing
from companion.record.notation import decode
from companion.referee import transfer
from companion.referee.move import Move
from companion.referee.saved import describe
from companion.screen import files, trouble
from companion.screen.backup_view import BackupView
from companion.screen.box import Box
from companion.screen.controls import Grid, add_from_right, choice_button
from companion.screen.surface import Surface
from companion.screen.view import View
from companion.screen.working import WorkingView
from companion.table.prompt import Choice
from companion.text import N_, Declined, tr, trc

if TYPE_CHECKING:
    from companion.screen.shell import Shell


class SavedGamesView(WorkingView):
    help = N_(
        "Every game is saved as it is played. Tap one to go on with it, or to replay it if it is over. Export writes "
        "each game as a text file to a USB stick, or on a computer without one to the Pandemic folder in Documents. "
        "Import reads such a file from there. After Edit, a tap on a game lets you delete it or leave it out of Wins."
    )
    editing = False

    def _export(self) -> None:
        games = self.shell.library.games()
        if not games:
            raise Declined(tr("There is no game to save yet."))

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
        playing = bool(shell.referee and shell.referee.game == game.id)
        act = partial(shell.open, EditView(shell, game)) if self.editing else partial(shell.resume, game.id)
        return Choice(f"game:{game.id}", players, act, detail=f"{_when(game)}. {outcome}", chosen=playing)

    def build(self, box: Box) -> Surface:
        page, beside, body = self.page(box, tr("Edit which game?") if self.editing else tr("Saved games"))
        transfers = [
            Choice("edit", tr("Edit"), partial(setattr, self, "editing", True)),
            Choice("backup", tr("Backup"), partial(self.shell.open, BackupView(self.shell))),
            Choice("import", tr("Import"), partial(self.work, self._look_for_records)),
            Choice("export", tr("Export"), self._export),
        ]
        done = Choice("done", tr("Done"), partial(setattr, self, "editing", False), primary=True)
        add_from_right(page, beside, [done] if self.editing else transfers, self.shell.run)
        if games := self.shell.journal.listings():
            page.add_widget(Grid(body.inset(10), [*map(self._choice, games)], self.shell.run))
        else:
            page.text(tr("No game has been played yet."), body, 20, centered=True)
        return page


class EditView(View):
    def __init__(self, shell: Shell, game: Listing) -> None:
        super().__init__(shell)
        self.game = game

    def _switch(self) -> None:
        self.shell.journal.count_in_wins(self.game.id, not self.game.counted)
        self.game = self.game._replace(counted=not self.game.counted)

    def _ask(self) -> None:
        players, outcome = describe(self.game)
        text = f"{players}. {_when(self.game)}. {outcome} " + tr("This cannot be undone.")
        self.shell.ask(tr("Delete this game?"), text, tr("Delete it"), self._delete)

    def _delete(self) -> None:
        shell = self.shell
        shell.library.delete(self.game.id)
        shell.back()
        if shell.table and not shell.referee:
            games = shell.views[-1]
            shell.start_afresh()
            shell.open(games)
        shell.tell(tr("The game has been deleted."))

    def build(self, box: Box) -> Surface:
        players, outcome = describe(self.game)
        page, _, body = self.page(box, tr("Saved game"))
        names, when, counts, delete = body.sized(560, 340).rows(4, 14)
        page.text(players, names, 24, bold=True, centered=True)
        page.text(f"{_when(self.game)}. {outcome}", when, 20, centered=True)
        about = tr("Switch it off for a practice game.")
        switch = Choice(
            "switch:counted", tr("Counts in Wins"), self._switch, "switch", "", about, chosen=self.game.counted
        )
        page.add_widget(choice_button(counts, switch, self.shell.run))
        page.add_widget(choice_button(delete, Choice("delete", tr("Delete this game"), self._ask), self.shell.run))
        return page


def _when(game: Listing) -> str:
    # Translators: a strftime format, in numbers only.
    return datetime.fromisoformat(game.started).astimezone().strftime(trc("date and time", "%Y-%m-%d, %H:%M"))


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
            Choice(f"file:{name}", files.short_name(name), partial(self.work, partial(self._read, data)))
            for name, data in self.found.items()
        ]
        page.add_widget(Grid(body.inset(10), choices, self.shell.run))
        return page
