"""A view with slow jobs, which run off the UI thread."""

from collections.abc import Callable
from functools import partial
from threading import Thread

from companion.record import NotARecord
from companion.record.journal import StorageError
from companion.rules.language import tr
from companion.screen.view import View
from kiosk import KioskError


class WorkingView(View):
    busy = False

    def work(self, job: Callable[[], str | None], meanwhile: str = "") -> None:
        """Run a job, one at a time, and show the sentence that it ends with."""
        if self.busy:
            self.shell.tell(tr("One moment: the last request is still running."))
            return

        def run() -> None:
            try:
                said, failed = job() or "", False
            except (KioskError, NotARecord, StorageError, OSError) as error:
                said, failed = str(error), True
            finally:
                self.busy = False
            self.shell.post(partial(self.shell.tell, said, refused=failed))

        self.busy = True
        self.shell.tell(meanwhile)
        Thread(target=run, name="appliance", daemon=True).start()
