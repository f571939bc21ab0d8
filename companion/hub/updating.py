"""The app's part in an update: it judges whether it has started well, and says what became of the update."""

from collections.abc import Callable
from functools import partial
from threading import Timer

from companion.hub.hub import Hub
from companion.hub.web_service import WebService
from companion.table.app.error_page import ErrorPage
from companion.text import tr
from companion.web import EVERYWHERE
from kiosk import health, updates

TRIAL_SECONDS = 2


def once_serving(hub: Hub, web: WebService, host: str) -> None:
    """With no screen, an update whose page does not work could not be replaced from that page, so it is not kept."""
    if updates.on_trial():
        # No browser need come during the trial, so nothing else would try to show the game.
        try:
            hub.main.scene()
        except Exception as error:
            hub.main.rescue(error)
    after_first_frame(hub, lambda: health.page_answers("127.0.0.1" if host == EVERYWHERE else host, web.port))


def after_first_frame(hub: Hub, is_reachable: Callable[[], bool] = lambda: True) -> None:
    if updates.take_failure():
        with hub.main.speaking():
            hub.main.warn(tr("The update did not start, so the earlier version is back. No game was lost."))
    elif updates.on_trial():
        warned = bool(hub.main.lasting)
        Timer(TRIAL_SECONDS, lambda: hub.post(partial(end_trial, hub, warned=warned or not is_reachable()))).start()


def end_trial(hub: Hub, *, warned: bool) -> None:
    """Keep an update that has opened the games and shown them. Otherwise stop, and the earlier version is started."""
    if warned or isinstance(hub.main.pages[-1], ErrorPage):
        hub.stop()
        return
    updates.confirm()
    hub.tell(tr("The update is installed."))
