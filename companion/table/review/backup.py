"""Back up everything, and restore it."""

from collections.abc import Callable
from functools import partial

from companion.record.saved_game import Listing
from companion.referee import archive, transfer
from companion.referee.referee import Referee
from companion.referee.saved import describe
from companion.scene.parts import Row, Text
from companion.scene.scenes import Sheet
from companion.table.app import files
from companion.table.app.consent_page import ConsentPage
from companion.table.app.question import ask
from companion.table.page import Page, Session
from companion.table.review.file_page import choose_file
from companion.text import N_, tr, trn


class BackupPage(Page):
    def _begin(self) -> None:
        self._go_on([game.id for game in self.session.library.games() if archive.secret_keepers(game)], [])

    def _go_on(self, undecided: list[int], left_out: list[int]) -> None:
        """A backup can be read, so the secrets of an unfinished game go in only if their keepers agree."""
        session = self.session
        if undecided:

            def decide(included: bool) -> None:
                session.back()
                self._go_on(undecided[1:], left_out if included else [*left_out, undecided[0]])

            session.open(SecretsInBackupPage(session, undecided[0], decide))
            return
        games, box, settings = session.library.games(), session.library.journal.box(), session.host.settings

        def back_up() -> str:
            logs = transfer.records(game for game in games if game.id in left_out)
            kept = (game for game in games if game.id not in left_out)
            data = archive.pack(kept, box, settings, session.host.learned.pictures())
            said = files.save({archive.file_name(): data} | {name: text.encode() for name, text in logs.items()})
            if not left_out:
                return said
            return f"{said} " + trn(
                "{n} game with secrets is not in the backup.",
                "{n} games with secrets are not in the backup.",
                len(left_out),
            )

        session.work_and_tell(back_up, tr("Backing up…"))

    def _ask_to_restore(self, backup: archive.Archive) -> None:
        text = trn(
            "It holds {n} game. Games, steps, values of My box and settings are added; nothing here is replaced.",
            "It holds {n} games. Games, steps, values of My box and settings are added; nothing here is replaced.",
            len(backup.games),
        )
        ask(self.session, tr("Restore this backup?"), text, tr("Restore"), partial(self._restore, backup))

    def _restore(self, backup: archive.Archive) -> None:
        session = self.session
        said = archive.restore(backup, session.library.journal, session.library.box, session.referee)
        session.host.change(**archive.settings_to_restore(backup, session.host.settings))
        session.back()
        session.back()
        session.tell(said)
        if backup.learned:
            session.work_and_tell(
                lambda: f"{said} {archive.restore_learned(backup, session.host.learned)}".strip(), said
            )

    def content(self) -> Sheet:
        saves = tr("The games, My box, the settings and the learned cards, in one file on a USB stick or in Documents.")
        adds = tr("Adds what a backup has and this app lacks. Nothing here is replaced.")
        restore = partial(
            choose_file, self.session, tr("Which backup?"), files.backups, archive.unpack, self._ask_to_restore
        )
        buttons = (
            self.button("back up", tr("Back up everything"), self._begin, detail=saves),
            self.button("restore", tr("Restore"), restore, detail=adds),
        )
        return self.sheet(tr("Backup"), Row(buttons, columns=1))


class SecretsInBackupPage(Page):
    def __init__(self, session: Session, game: int, decide: Callable[[bool], None]) -> None:
        super().__init__(session)
        self._game, self._decide = session.library.journal.load(game), decide

    def _ask(self, keepers: list[str]) -> None:
        if not keepers:
            self._decide(True)
            return
        session, referee, journal = self.session, self.session.referee, self.session.library.journal
        if not referee or referee.game != self._game.id:
            referee = Referee(journal, journal.load(self._game.id))
        why = N_("This lets your secrets go into the backup. Whoever has the file can read them.")
        session.open(ConsentPage(session, referee, keepers[0], why, partial(self._ask, keepers[1:])))

    def content(self) -> Sheet:
        game = self._game
        agree = partial(self._ask, archive.secret_keepers(game))
        buttons = (
            self.button(
                "include", tr("Back it up too"), agree, detail=tr("Everyone with a secret in this game must agree.")
            ),
            self.button(
                "leave out",
                tr("Leave it out"),
                partial(self._decide, False),
                detail=tr("Only its public log is saved."),
            ),
        )
        which = Text(". ".join(describe(Listing(game.id, game.started, game.summary))))
        return self.sheet(tr("An unfinished game has secrets"), which, Row(buttons, columns=1))
