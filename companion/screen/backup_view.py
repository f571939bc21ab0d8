"""Back up everything, and restore it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.record.journal import Listing, SavedGame
from companion.referee import archive, transfer
from companion.referee.lock import Lock
from companion.referee.referee import Referee
from companion.referee.saved import describe
from companion.rules.model.seats import BT
from companion.screen import files
from companion.screen.box import Box
from companion.screen.controls import Grid, choice_button
from companion.screen.curtain_view import CurtainView
from companion.screen.surface import Surface
from companion.screen.view import View
from companion.screen.working import WorkingView
from companion.table.prompt import Choice
from companion.text import title, tr, trn

if TYPE_CHECKING:
    from companion.screen.shell import Shell


def _add_choices(view: View, page: Surface, box: Box, choices: Sequence[Choice]) -> None:
    for cell, choice in zip(box.sized(620, 100 * len(choices)).rows(len(choices), 16), choices, strict=True):
        page.add_widget(choice_button(cell, choice, view.shell.run))


class BackupView(WorkingView):
    def _begin(self) -> None:
        games = self.shell.library.games()
        self.go_on([game.id for game in games if archive.secret_keepers(game)], [])

    def go_on(self, undecided: list[int], left_out: list[int]) -> None:
        """A backup can be read, so the secrets of an unfinished game go in only if their keepers agree."""
        if undecided:
            self.shell.open(ConsentView(self, undecided, left_out))
            return
        games, box, settings = self.shell.library.games(), self.shell.journal.box(), self.shell.settings

        def back_up() -> str:
            logs = transfer.records(game for game in games if game.id in left_out)
            data = archive.pack((game for game in games if game.id not in left_out), box, settings)
            said = files.save({archive.file_name(): data} | {name: text.encode() for name, text in logs.items()})
            if not left_out:
                return said
            return f"{said} " + trn(
                "{n} game with secrets is not in the backup.",
                "{n} games with secrets are not in the backup.",
                len(left_out),
            )

        self.work(back_up, tr("Backing up…"))

    def _look_for_backups(self) -> None:
        self.shell.post(partial(self._offer, files.backups()))

    def _offer(self, found: dict[str, bytes]) -> None:
        if self.shell.views[-1] is self:
            self.shell.open(RestoreView(self.shell, found))

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Backup"))
        saves = tr("The games, My box and the settings, in one file on a USB stick or in Documents.")
        adds = tr("Adds what a backup has and this app lacks. Nothing here is replaced.")
        choices = [
            Choice("back up", tr("Back up everything"), self._begin, detail=saves),
            Choice("restore", tr("Restore"), partial(self.work, self._look_for_backups), detail=adds),
        ]
        _add_choices(self, page, body, choices)
        return page


class ConsentView(View):
    def __init__(self, backup: BackupView, undecided: list[int], left_out: list[int]) -> None:
        super().__init__(backup.shell)
        self._backup, self._rest, self._left_out = backup, undecided[1:], left_out
        self._game: SavedGame = self.shell.journal.load(undecided[0])

    def _decide(self, left_out: list[int]) -> None:
        self.shell.back()
        self._backup.go_on(self._rest, self._left_out + left_out)

    def _ask(self, keepers: list[str]) -> None:
        if not keepers:
            self._decide([])
            return
        shell, referee = self.shell, self.shell.referee
        if not referee or referee.game != self._game.id:
            referee = Referee(shell.journal, shell.journal.load(self._game.id))
        heading = tr("The Bio-Terrorist") if keepers[0] == BT else title(keepers[0])
        text = tr("Enter your PIN to let your secrets go into the backup. Whoever has the file can read them.")
        shell.open(CurtainView(shell, Lock(referee, keepers[0]), heading, text, partial(self._ask, keepers[1:])))

    def build(self, box: Box) -> Surface:
        game = self._game
        page, _, body = self.page(box, tr("An unfinished game has secrets"))
        words, body = body.inset(20).cut_top(90)
        page.text(". ".join(describe(Listing(game.id, game.started, game.summary))), words, 22, centered=True)
        agree = partial(self._ask, archive.secret_keepers(game))
        leave = partial(self._decide, [game.id])
        choices = [
            Choice(
                "include", tr("Back it up too"), agree, detail=tr("Everyone with a PIN in this game must enter it.")
            ),
            Choice("leave out", tr("Leave it out"), leave, detail=tr("Only its public log is saved.")),
        ]
        _add_choices(self, page, body, choices)
        return page


class RestoreView(WorkingView):
    def __init__(self, shell: Shell, found: dict[str, bytes]) -> None:
        super().__init__(shell)
        self.found = found

    def _read(self, data: bytes) -> None:
        backup = archive.unpack(data)
        self.shell.post(partial(self.shell.run, partial(self._ask, backup)))

    def _ask(self, backup: archive.Archive) -> None:
        if self.shell.views[-1] is self:
            text = trn(
                "It holds {n} game. Games, values of My box and settings are added; nothing here is replaced.",
                "It holds {n} games. Games, values of My box and settings are added; nothing here is replaced.",
                len(backup.games),
            )
            self.shell.ask(tr("Restore this backup?"), text, tr("Restore"), partial(self._restore, backup))

    def _restore(self, backup: archive.Archive) -> None:
        shell = self.shell
        said = archive.restore(backup, shell.journal, shell.box)
        shell.change(**archive.settings_to_restore(backup, shell.settings))
        shell.back()
        shell.back()
        shell.tell(said)

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Which backup?"))
        choices = [
            Choice(
                f"file:{name}",
                files.short_name(name.replace(archive.PREFIX, "")),
                partial(self.work, partial(self._read, data)),
            )
            for name, data in self.found.items()
        ]
        page.add_widget(Grid(body.inset(10), choices, self.shell.run))
        return page
