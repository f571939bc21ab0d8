"""The app on its saved games, and phones beside it: real Chromium at 360x640, on an origin that is not secure."""

import time
from contextlib import suppress

from companion.hub.phone_service import Where
from companion.record import format_entry
from companion.record.journal import Journal, default_path
from companion.referee.saved import open_games
from companion.table.terrorist.pairing import pair
from tests.firmware_bridge.rig import until
from tools.tables import referee_for

# The clock that a page times taps by moves only when a test says so, so a slow machine changes nothing.
# The page also checks its connection ten times as often.
CLOCK = """
window.elapsed = 0;
performance.now = () => window.elapsed;
const repeat = setInterval;
window.setInterval = (act, ms) => repeat(act, ms / 10);
"""
REACHABLE = """element => {
    const box = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def key(name):
    return f'[data-key="{name}"]'


def city(name):
    return f'[data-city="{name}"] .reach'


def center(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def reachable(page, selector):
    return page.locator(selector).first.evaluate(REACHABLE)


def pause(page, seconds=30):
    page.evaluate(f"elapsed += {1000 * seconds}")


def scroll_to(page, selector):
    if not reachable(page, selector):
        page.locator(selector).first.evaluate("each => each.scrollIntoView({block: 'center', inline: 'center'})")
    page.evaluate(NEXT_FRAME)


class Evening:
    def __init__(self, browser, port, shots):
        self.browser, self.port, self.shots = browser, port, shots

    def begin(self, *records, dealt=()):
        """Start the app on the last of these games."""
        journal = Journal(default_path())
        self.games = [referee_for(record, journal, dealt).game for record in records]
        journal.close()
        self.start()

    def start(self):
        from companion.demo.finger import Finger
        from companion.hub.hub import Hub

        self.finger = Finger(Hub(*open_games(default_path())))
        self.hub, self.client = self.finger.hub, self.finger.client
        self.hub.start_phone(Where("127.0.0.1", self.port, "table.test"))

    def entries(self):
        return [format_entry(entry) for entry in self.client.referee.entries]

    def wait(self, condition):
        return until(condition, lambda: (self.hub.devices.phone.tick(), self.finger.settle(), time.sleep(0.01)))

    def phone(self, url, beside=None):
        """A new phone, or a new tab on the phone that shows `beside`."""
        size = {"width": 360, "height": 640}
        context = beside.context if beside else self.browser.new_context(viewport=size, is_mobile=True, has_touch=True)
        page = context.new_page()
        page.add_init_script(CLOCK)
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(error))
        page.on("dialog", lambda dialog: (page.errors.append(dialog), dialog.dismiss()))
        page.goto(url)
        return page

    def ask_to_pair(self):
        pair(self.client, self.hub.lock, self.client.show_game)
        self.finger.settle()
        return self.client.pages[-1]

    def pair(self, beside=None):
        page = self.phone(self.ask_to_pair().link, beside)
        self.wait(lambda: page.is_visible("#headline") and len(self.client.pages) == 1)
        return page

    def open_game(self, number):
        self.client.resume(self.games[number])
        self.client.refresh()
        self.finger.settle()

    def reads(self, page, selector, text):
        with suppress(AssertionError):
            self.wait(lambda: text in page.inner_text(selector))
        assert text in page.inner_text(selector), (page.inner_text(selector), self.finger.texts())

    def tap(self, page, point):
        """A finger on the glass, whatever lies there, and then the app's answer."""
        page.touchscreen.tap(*point)
        page.evaluate(NEXT_FRAME)
        self.wait(lambda: page.evaluate("!unanswered"))
        self.finger.settle()

    def touch(self, page, *selectors):
        """Deliberate taps. Gives the place of the last."""
        for selector in selectors:
            self.wait(lambda selector=selector: page.evaluate("online") and page.locator(selector).count())
            scroll_to(page, selector)
            assert reachable(page, selector)
            pause(page)
            self.tap(page, point := center(page, selector))
            assert page.evaluate("document.documentElement.scrollWidth") <= 360
        return point

    def table(self, *keys):
        for key in keys:
            if key.startswith("@"):
                self.finger.tap_city(key[1:])
            elif key.startswith(("player-", "infection-")):
                self.finger.show(key)
            else:
                self.finger.tap(key)

    def photograph(self, page, name):
        page.screenshot(path=self.shots / f"phone-{name}.png")
        self.finger.screenshot(self.shots / f"table-{name}.png")
