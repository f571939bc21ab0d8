"""An exception that nobody expected: the game is taken up again as it was saved, and a report is kept."""

from __future__ import annotations

import platform
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from kivy.base import ExceptionHandler, ExceptionManager

from companion.record.journal import default_path
from companion.rules.play.views import keeps_secrets
from companion.screen import files, theme
from companion.screen.box import Box
from companion.screen.controls import add_from_right
from companion.screen.surface import Surface
from companion.screen.view import FOOTER
from companion.screen.working import WorkingView
from companion.table.prompt import Choice
from companion.text import tr

if TYPE_CHECKING:
    from companion.screen.shell import Shell


def _report_path() -> Path:
    return default_path().with_name("error-report.log")


def kept_report() -> dict[str, bytes]:
    """The latest report by its file name, if there is one."""
    with suppress(OSError):
        return {_report_path().name: _report_path().read_bytes()}
    return {}


def report(error: BaseException, *, secrets: bool) -> str:
    """In a game with secrets, the message could name a card, and the frames of the rules his action."""
    from importlib.metadata import version  # slow to import, and most runs make no report

    lines = [f"pandemic-companion {version('pandemic-companion')}, Python {platform.python_version()}"]
    for frame in traceback.extract_tb(error.__traceback__):
        parts = PurePath(frame.filename).parts
        if secrets and {"rules", "analysis", "text", "referee", "table"}.intersection(parts[-4:]):
            break
        lines.append(f"{'/'.join(parts[-3:])}:{frame.lineno} in {frame.name}")
    name = type(error).__name__
    lines.append(f"{name} (the rest is left out, since this game has secrets)" if secrets else f"{name}: {error}")
    return "\n".join(lines) + "\n"


class Rescuer(ExceptionHandler):
    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def handle_exception(self, exception: BaseException) -> int:
        shell = self.shell
        if not isinstance(exception, Exception):
            return int(ExceptionManager.RAISE)
        if not isinstance(shell.views[-1], TroubleView):
            text = report(exception, secrets=bool(shell.referee and keeps_secrets(shell.referee.state)))
            with suppress(OSError):
                _report_path().write_text(text, encoding="utf-8", errors="replace")
            shell.start_afresh()
            shell.open(TroubleView(shell, text))
        return int(ExceptionManager.PASS)


class TroubleView(WorkingView):
    def __init__(self, shell: Shell, text: str) -> None:
        super().__init__(shell)
        self.report = {_report_path().name: text.encode(errors="replace")}

    def _undo(self) -> None:
        self.shell.show_game()
        if table := self.shell.table:
            self.shell.act_on(table, table.undo)

    def build(self, box: Box) -> Surface:
        shell = self.shell
        page, _, body = self.page(box, tr("Something went wrong"), closes=False)
        footer, body = body.cut_bottom(FOOTER)
        page.fill(footer, theme.BAR)
        emblem, words = body.inset(40, 20).cut_top(110)
        page.icon("alert", *emblem.center, 90, theme.ALERT)
        text = tr(
            "The app met an error of its own. Your game is safe, up to the last step that it showed. If this comes "
            "back at once, undo that step. The report helps to mend the app, and holds no secret."
        )
        page.text(text, words, 22, centered=True)
        choices = [
            Choice("report", tr("Save the report"), partial(self.work, partial(files.save, self.report))),
            *[Choice("undo", tr("Undo"), self._undo)] * bool(shell.table),
            Choice("new", tr("New game"), shell.new_game),
            Choice("close", tr("Carry on"), shell.back, primary=True),
        ]
        add_from_right(page, footer.inset(8, 6), choices, shell.run)
        return page
