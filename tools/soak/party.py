"""A hub with browsers around it that are let in as real ones are, but need no socket."""

import threading
from itertools import count

from companion.demo.user import UNHURRIED, User
from companion.hub import scans
from companion.hub.hub import Hub
from companion.hub.web_service import code_in
from companion.referee.lock import digest
from companion.web import Where, messages
from vision.codes import Scan


def finish_jobs(hub):
    """Let the hub take what was posted, and wait for the work that this has begun on other threads."""
    while True:
        jobs = [thread for thread in threading.enumerate() if thread.name in ("work", "overlay")]
        hub.pump()
        if not (jobs or any(thread.name in ("work", "overlay") for thread in threading.enumerate())):
            hub.pump()
            return
        for thread in jobs:
            thread.join()


class Browser:
    """It stands in for a `Connection`. With no seat, it is a table screen."""

    def __init__(self, party, seat, secret):
        self.party, self.seat, self.secret = party, seat, secret
        self.name = seat or "table"
        self.credential, self.open, self.shown = "", False, None

    def send(self, message):
        if isinstance(message, messages.Shown):
            self.shown = message

    def close(self):
        self.open = False

    def delay_of(self, _at):
        return 0

    @property
    def scene(self):
        return self.shown.scene

    @property
    def client(self):
        return next(screen.client for screen in self.party.guests.screens if screen.connection is self)

    def connect(self, link=""):
        self.open = True
        self.party.guests.on_hello(self, messages.Hello(0, self.secret, code_in(link)))
        finish_jobs(self.party.hub)

    def sleep(self):
        self.party.guests.on_closed(self)
        finish_jobs(self.party.hub)

    def leave(self):
        self.party.web.remove(digest(self.secret))
        finish_jobs(self.party.hub)

    def give(self, kind, word):
        self.party.time.pause(UNHURRIED)
        if kind is Scan:
            with self.client.speaking():
                scans.beep(self.client, Scan((word,)))
        else:
            self.party.guests.on_input(self, kind(0, self.shown.stamp, word))
        finish_jobs(self.party.hub)


class Party:
    """As on a computer with no window, the first table screen is the hub's main client."""

    def __init__(self, journal, referee):
        self.hub = Hub(journal, referee)
        self.hub.has_window, self.time = False, User(self.hub)
        self.web = self.hub.start_web(Where("127.0.0.1", 0))
        self.guests, self.browsers, self._numbers = self.web.guests, [], count()
        self.table = self.join("")

    @property
    def awake(self):
        return [browser for browser in self.browsers if browser.open]

    def phone(self, seat):
        return next((browser for browser in self.awake if browser.seat == seat), None)

    def join(self, seat, link=""):
        browser = Browser(self, seat, f"{next(self._numbers):032}")
        self.browsers.append(browser)
        browser.connect(link or self.web.invite(seat))
        return browser
