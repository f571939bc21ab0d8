"""Recovering from an unexpected exception: the saved game is reopened, and a report is kept."""

import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePath

from companion.record.journal import default_path
from companion.rules.play.views import keeps_secrets
from companion.scene.parts import Emblem, Text
from companion.scene.pieces import Tone
from companion.scene.scenes import Sheet
from companion.table.app import files
from companion.table.page import Page, Session
from companion.text import tr

_PACKAGES_WITHOUT_SECRETS = ("screen", "hub", "commands", "demo")
"""A traceback through any other package could reveal what the Bio-Terrorist did."""


def _report_path() -> Path:
    return default_path().with_name("error-report.log")


def kept_report() -> dict[str, bytes]:
    """The latest report by its file name, if there is one."""
    with suppress(OSError):
        return {_report_path().name: _report_path().read_bytes()}
    return {}


def report(error: BaseException, *, secrets: bool) -> str:
    """Write an error report. In a game with secrets it leaves out the message, which could name a card."""
    import platform
    from importlib.metadata import version  # slow to import, and most runs make no report

    lines = [f"pandemic-companion {version('pandemic-companion')}, Python {platform.python_version()}"]
    package = Path(__file__).parents[2]
    for frame in traceback.extract_tb(error.__traceback__):
        path = PurePath(frame.filename)
        in_subpackage = path.is_relative_to(package) and path.parent != package
        if secrets and in_subpackage and path.relative_to(package).parts[0] not in _PACKAGES_WITHOUT_SECRETS:
            break
        lines.append(f"{'/'.join(path.parts[-3:])}:{frame.lineno} in {frame.name}")
    name = type(error).__name__
    lines.append(f"{name} (the rest is left out, since this game has secrets)" if secrets else f"{name}: {error}")
    return "\n".join(lines) + "\n"


def rescue(session: Session, error: Exception) -> None:
    if isinstance(session.pages[-1], ErrorPage):
        return
    state = session.referee.state if session.referee else None
    text = report(error, secrets=bool(state and (keeps_secrets(state) or state.hidden_hands)))
    with suppress(OSError):
        _report_path().write_text(text, encoding="utf-8", errors="replace")
    session.start_afresh()
    session.open(ErrorPage(session, text))


class ErrorPage(Page):
    def __init__(self, session: Session, text: str) -> None:
        super().__init__(session)
        self.report = {_report_path().name: text.encode(errors="replace")}

    def _undo(self) -> None:
        self.session.show_game()
        if table := self.session.table:
            self.session.act_on(table, table.undo)

    def content(self) -> Sheet:
        session = self.session
        text = tr(
            "The app met an error of its own. Your game is safe, up to the last step that it showed. If this comes "
            "back at once, undo that step. The report helps to mend the app, and holds no secret."
        )
        buttons = [
            self.button(
                "report", tr("Save the report"), partial(session.work_and_tell, partial(files.save, self.report))
            )
        ]
        if session.table:
            buttons.append(self.button("undo", tr("Undo"), self._undo))
        if session.is_shared:
            buttons.append(self.button("new", tr("New game"), session.new_game))
        buttons.append(self.button("close", tr("Continue"), session.back, primary=True))
        return self.sheet(
            tr("Something went wrong"), Emblem("alert", Tone.ALERT), Text(text), closes=False, buttons=tuple(buttons)
        )
