"""A view with slow jobs, which run off the UI thread."""

from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from threading import Thread

from companion.record import NotARecord
from companion.record.journal import StorageError
from companion.screen.view import View
from companion.text import device_text, tr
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
                said, failed = device_text(error), True
            finally:
                self.busy = False
            self.shell.post(partial(self.shell.tell, said, refused=failed))

        self.busy = True
        self.shell.tell(meanwhile)
        Thread(target=copy_context().run, args=(run,), name="appliance", daemon=True).start()
