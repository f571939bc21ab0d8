"""The hub on its saved games, with real browsers around it. The test's own thread runs the hub."""

import time
from contextlib import suppress

import msgspec

from companion.demo import Unreachable
from companion.demo.user import UNHURRIED, User
from companion.hub.hub import Hub
from companion.record import format_entry
from companion.record.journal import Journal, default_path
from companion.referee.lock import digest
from companion.web import Where
from tests.firmware_bridge.rig import until
from tools.browsers import NAME, PHONE, TABLET
from tools.tables import referee_for

# The clock that a page times taps by moves only when a test says so, so a slow machine changes nothing.
# The page also checks its connection ten times as often, and what it hears is noted.
WATCHING = """
window.elapsed = 0;
window.heard = [];
performance.now = () => window.elapsed;
const repeat = setInterval;
window.setInterval = (act, ms) => repeat(act, ms / 10);
window.WebSocket = class extends WebSocket {
    constructor(address) {
        super(window.isCutOff ? address.replace("/line", "/nowhere") : address);
        window.line = this;
        this.addEventListener("message", ({ data }) => {
            if (data.startsWith('{"type":"Shown"')) window.shown = data;
            else heard.push(JSON.parse(data));
        });
    }
};
"""
AIM = """async ([selector, seconds]) => {
    const element = document.querySelector(selector);
    if (!element) return null;
    const middle = () => {
        const box = element.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    };
    const isInReach = () => element.contains(document.elementFromPoint(...middle()));
    if (!isInReach()) element.scrollIntoView({block: "center", inline: "center"});
    // The page hears of any scrolling before its next frame.
    await new Promise((done) => requestAnimationFrame(done));
    elapsed += 1000 * seconds;
    return isInReach() ? middle() : null;
}"""
REACHABLE = """element => {
    const box = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""


def key(name):
    return f'button[data-key="{name}"]'


def city(name):
    return f'button[data-city="{name}"]'


def own(name):
    return f'button[data-own="{name}"]'


class Device(User):
    """Someone with a browser. Every tap is a real touch on what the page has drawn."""

    def __init__(self, evening, page):
        self.evening, self.page = evening, page
        super().__init__(evening.hub)

    @property
    def hub(self):
        return self.evening.hub

    @hub.setter
    def hub(self, _hub):
        pass

    @property
    def screen(self):
        """The hub's end of this browser's latest connection, or None."""
        screens = self.hub.devices.web.guests.screens
        return next((screen for screen in reversed(screens) if screen.key == self.key), None)

    @property
    def client(self):
        return self.evening.wait(lambda: self.screen).client

    @client.setter
    def client(self, _client):
        pass

    def go_to(self, link):
        self.page.goto(link)
        self.page.wait_for_selector("#screen > *")
        self.key = digest(self.page.evaluate("localStorage.credential"))
        return self

    def step(self):
        self.hub.pump()
        self.hub.tick()
        self.hub.pump()

    def is_current(self):
        sent = self.screen and self.screen._sent
        script = "sent => window.shown === sent && document.getElementById('screen').ariaBusy === 'false'"
        return bool(sent) and self.page.evaluate(script, msgspec.json.encode(sent).decode())

    def catch_up(self):
        self.evening.wait(self.is_current)
        return self

    def aim(self, selector, seconds=30):
        """Scroll to a control and wait a while, as a deliberate user does. Return its place."""
        self.catch_up()
        if point := self.page.evaluate(AIM, [selector, seconds]):
            return point
        self.photograph("unreachable")
        raise Unreachable(f"{selector} is not within reach")

    def touch_at(self, point):
        """A finger on the glass, whatever lies there, and then the app's answer."""
        if self.evening.has_touch:
            self.page.touchscreen.tap(*point)
        else:
            self.page.mouse.click(*point)
        self.catch_up()
        self.settle()

    def touch(self, *selectors):
        """Deliberate taps. Return the place of the last."""
        for selector in selectors:
            self.taps += 1
            self.pause(UNHURRIED)
            self.touch_at(point := self.aim(selector))
        return point

    def tap(self, name):
        if name == "erase":
            self.page.keyboard.press("Backspace")
        else:
            self.touch(key(name))

    def tap_city(self, name):
        self.touch(city(name))

    def type(self, text):
        self.catch_up()
        self.page.keyboard.type(text)
        self.evening.wait(lambda: self.client.pages[-1].text == self.page.input_value("input[type=text]"))

    def uncover(self):
        self.touch(own("uncover"))
        return self

    def wait_seconds(self, seconds):
        self.page.evaluate(f"elapsed += {1000 * seconds}")

    def text(self, selector="#screen"):
        return " ".join(" ".join(self.page.locator(selector).all_inner_texts()).split())

    def reads(self, text, selector="#screen"):
        with suppress(AssertionError):
            self.evening.wait(lambda: text in self.text(selector))
        assert text in self.text(selector)

    def center(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def has_in_sight(self, selector):
        return all(each.evaluate(REACHABLE) for each in self.page.locator(selector).all())

    def heard(self, kind):
        return [message for message in self.page.evaluate("heard") if message["type"] == kind]

    def cut_off(self):
        """As in sleep or without Wi-Fi, until `come_back`."""
        self.page.evaluate("window.isCutOff = true; line.close()")
        self.evening.wait(lambda: not self.screen)

    def come_back(self):
        self.page.evaluate("window.isCutOff = false")

    def photograph(self, name):
        self.page.screenshot(path=(path := self.evening.shots / f"{name}.png"))
        return path


class Evening:
    def __init__(self, browser, port, shots):
        self.browser, self.port, self.shots = browser, port, shots
        self.has_touch = browser.browser_type.name == "chromium"
        self.hub, self.errors, self.devices = None, [], []

    def begin(self, *records, dealt=(), has_window=False):
        """Start the app on the last of these games."""
        journal = Journal(default_path())
        self.games = [referee_for(record, journal, dealt).game for record in records]
        journal.close()
        self.has_window = has_window
        self.start()

    def start(self):
        clock = self.hub and self.hub.clock
        self.hub = Hub.open(default_path())
        self.hub.has_window, self.hub.clock = self.has_window, clock or self.hub.clock
        self.hub.main.show_game()
        self.web = self.hub.start_web(Where("127.0.0.1", self.port, NAME))
        self.is_running = True

    def stop(self):
        if self.hub and self.is_running:
            self.is_running = False
            self.hub.close()
            self.web.guests.screens.clear()

    def entries(self):
        return [format_entry(entry) for entry in self.hub.library.referee.entries]

    def wait(self, condition):
        def idle():
            time.sleep(0.002)
            if self.is_running:
                self.hub.pump()
                self.hub.tick()

        if self.is_running:
            self.hub.pump()
        return until(condition, idle)

    def open(self, link, size=PHONE, beside=None, **options):
        """A new device, or a new tab on the device `beside`."""
        # Painting animations in software would take a good part of a test's time.
        options = {"reduced_motion": "reduce"} | options
        options |= {"viewport": dict(zip(("width", "height"), size, strict=True))}
        if self.has_touch:
            options |= {"is_mobile": True, "has_touch": True}
        page = (beside.page.context if beside else self.browser.new_context(**options)).new_page()
        page.add_init_script(WATCHING)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("dialog", lambda dialog: (self.errors.append(dialog), dialog.dismiss()))
        return Device(self, page).go_to(link)

    def table(self, size=TABLET, **options):
        return self.open(self.web.invite(""), size, **options).catch_up()

    def phone(self, seat, **options):
        phone = self.open(self.web.invite(seat), **options).catch_up()
        return phone.uncover() if seat == "bt" else phone

    def open_game(self, number):
        self.hub.main.resume(self.games[number])
        self.wait(lambda: not self.hub.main.busy)
