"""The saved games, and their way in and out as records."""

from functools import partial

from companion.record.notation import decode
from companion.record.saved_game import Listing, SavedGame
from companion.referee import transfer
from companion.referee.move import Move
from companion.referee.saved import describe
from companion.scene.parts import Row, Text, Tiles, Weight
from companion.scene.pieces import Badge, Button, Look, Tone
from companion.scene.scenes import Sheet
from companion.table.app import error_page, files
from companion.table.app.question import ask
from companion.table.page import Page, Session
from companion.table.review.backup import BackupPage
from companion.table.review.badges import RESULTS, role_badge
from companion.table.review.describing import kind_of_game, when
from companion.table.review.file_page import choose_file
from companion.text import N_, Declined, tr


def _export(session: Session, games: list[SavedGame]) -> None:
    if not games:
        raise Declined(tr("There is no game to save yet."))

    def export() -> str:
        records = {name: text.encode() for name, text in transfer.records(games).items()}
        return files.save(records | error_page.kept_report())

    session.work_and_tell(export, tr("Saving the records…"))


class SavedGamesPage(Page):
    help = N_(
        "Every game is saved as it is played. Tap one to go on with it, or to see its result. Export all writes each "
        "game as a text file to a USB stick, or on a computer without one to the Pandemic folder in Documents. Import "
        "reads such a file from there. After Manage, tap a game to export it alone, to delete it or to leave it out of "
        "the logbook."
    )
    editing = False

    def context(self) -> str:
        return "editing" if self.editing else ""

    def _import(self) -> None:
        def adopt(moves: list[Move]) -> None:
            self.session.resume(transfer.adopt(self.session.library.journal, moves))

        choose_file(
            self.session, tr("Which record?"), files.records, lambda data: transfer.moves_of(decode(data)), adopt
        )

    def _game(self, game: Listing) -> Button:
        session = self.session
        act = partial(session.open, SavedGamePage(session, game)) if self.editing else partial(session.resume, game.id)
        players, outcome = describe(game)
        return self.button(
            f"game:{game.id}",
            players,
            act,
            look=Look.ENTRY,
            detail=f"{kind_of_game(game.summary)}\n{when(game)}. {outcome}",
            chosen=bool(session.referee and session.referee.game == game.id),
            badges=(RESULTS.get(game.summary.result or "", Badge("play")), *map(role_badge, game.summary.roles)),
        )

    def content(self) -> Sheet:
        games = self.session.library.journal.listings()
        body = Tiles(tuple(map(self._game, games))) if games else Text(tr("No game has been played yet."))
        if self.editing:
            done = self.button("done", tr("Done"), partial(setattr, self, "editing", False), primary=True)
            return self.sheet(tr("Tap a game to export or delete it"), body, actions=(done,))
        actions = (
            self.button("edit", tr("Manage"), partial(setattr, self, "editing", True)),
            self.opener("backup", tr("Backup"), partial(BackupPage, self.session)),
            self.button("import", tr("Import"), self._import),
            self.button("export", tr("Export all"), lambda: _export(self.session, self.session.library.games())),
        )
        return self.sheet(tr("Saved games"), body, actions=actions)


class SavedGamePage(Page):
    def __init__(self, session: Session, game: Listing) -> None:
        super().__init__(session)
        self.game = game

    def _switch(self) -> None:
        self.session.library.journal.count_in_wins(self.game.id, not self.game.counted)
        self.game = self.game._replace(counted=not self.game.counted)

    def _export(self) -> None:
        _export(self.session, [game for game in self.session.library.games() if game.id == self.game.id])

    def _ask(self) -> None:
        players, outcome = describe(self.game)
        text = f"{players}. {when(self.game)}. {outcome} " + tr("This cannot be undone.")
        ask(self.session, tr("Delete this game?"), text, tr("Delete it"), self._delete)

    def _delete(self) -> None:
        session = self.session
        session.library.delete(self.game.id)
        session.back()
        if session.table and not session.referee:
            games = session.pages[-1]
            session.host.game_opened()
            session.open(games)
        session.tell(tr("The game has been deleted."))

    def content(self) -> Sheet:
        players, outcome = describe(self.game)
        about = tr("Switch it off for a practice game.")
        counts = self.button(
            "switch:counted",
            tr("Counts in the logbook"),
            self._switch,
            look=Look.SWITCH,
            detail=about,
            chosen=self.game.counted,
        )
        export = self.button("export", tr("Export this game"), self._export, icon="tray-arrow-up")
        delete = self.button("delete", tr("Delete this game"), self._ask, icon="close")
        kind = Text(kind_of_game(self.game.summary))
        date = Text(f"{when(self.game)}. {outcome}", tone=Tone.MUTED)
        rows = Row((counts,), columns=1), Row((export, delete))
        return self.sheet(tr("Saved game"), Text(players, Weight.HEADING), kind, date, *rows)
