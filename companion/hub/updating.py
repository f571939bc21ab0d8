"""The app's part in an update: it judges whether it has started well, and says what became of the update."""

from functools import partial
from threading import Timer

from companion.hub.hub import Hub
from companion.table.app.error_page import ErrorPage
from companion.text import tr
from kiosk import updates

TRIAL_SECONDS = 2


def after_first_frame(hub: Hub) -> None:
    if updates.take_failure():
        with hub.main.speaking():
            hub.main.lasting = tr("The update did not start, so the earlier version is back. No game was lost.")
        hub.main.tell(hub.main.lasting, refused=True)
    elif updates.on_trial():
        Timer(TRIAL_SECONDS, hub.post, [partial(end_trial, hub, warned=bool(hub.main.lasting))]).start()


def end_trial(hub: Hub, *, warned: bool) -> None:
    """Keep an update that has opened the games and shown them. Otherwise stop, and the earlier version is started."""
    if warned or isinstance(hub.main.pages[-1], ErrorPage):
        hub.stop()
        return
    updates.confirm()
    hub.tell(tr("The update is installed."))
