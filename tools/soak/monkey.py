"""Someone who touches, scans and presses at random. Import once the window is open."""

import os
import random
from collections import Counter, deque
from functools import partial
from unittest.mock import patch

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Window

from companion.demo.finger import Finger
from companion.demo.forms import PIN
from companion.hub.hub import Hub
from companion.record.journal import Journal
from companion.referee.saved import open_games
from companion.rules import openings
from companion.rules.model.level import Level
from companion.rules.play.engine import next_cards, showing
from companion.table.game_page import GamePage
from companion.table.setup.new_game import NewGamePage
from companion.web import Where
from tools.cards_only import cards_only
from tools.soak import free_port
from tools.soak.games import any_options, save, whole_game
from vision.codes import CARDS, Scan

INPUTS_A_SITTING = 200
PROOF_EVERY = 40
MOST_TAPS_HOME = 8
WAYS_OUT = ("close", "hide", "cancel", "skip", "done", "back")
ALWAYS_THERE = {"menu", "player", "cards", "events", "undo", "redo"}


class Monkey:
    def __init__(self, seed, home):
        self.chance, self.home = random.Random(seed), home
        self.tally, self.log = Counter({"games ended": 0}), deque(maxlen=25)
        self.pages, self.modes, self.ended, self.pressed = set(), set(), set(), Counter()
        # The app draws its own lots from the system, which a seed could not repeat.
        lots = random.Random(seed)
        patch("random.SystemRandom", lambda: lots).start()
        patch("secrets.token_hex", lambda size: lots.randbytes(size).hex()).start()

    def sit_down(self):
        """Open the app, as a laptop's or the appliance's, on some moment of some game, or on none."""
        chance = self.chance
        self.tally["sittings"] += 1
        self.path = self.home / f"games-{self.tally['sittings'] // 5}.sqlite3"
        os.environ["PANDEMIC_KIOSK_STATE"] = chance.choice(("", str(self.home)))
        journal, referee = Journal(self.path), None
        if self.tally["sittings"] % 5:
            entries = whole_game(any_options(chance.random()), chance.random(), 0.2)
            level = chance.choice((*Level, Level.ACTIONS))
            if level is Level.CARDS:
                entries = cards_only(entries)
            else:
                entries = [entries[0].with_option("track", level.value), *entries[1:]]
            kept = chance.choice((1, *chance.choices(range(1, len(entries)), k=3), len(entries) - 3, len(entries) - 1))
            referee = save(journal, entries[:kept])
            self.log.append(f"open on {kept} entries of {entries[0]}")
        self.hub = Hub(journal, referee)
        self.client = self.hub.main
        self.hub.on_stop = partial(self.tally.update, ["quits"])
        self.hub.start_web(Where("127.0.0.1", free_port()))
        self.finger = Finger(self.hub)

    def get_up(self):
        entries = self.client.referee and self.client.referee.entries
        self.finger.leave()
        journal, referee, warning = open_games(self.path)
        journal.close()
        assert not warning, warning
        assert not entries or referee.entries == entries, "a restart would show another game"

    def inputs(self):
        weights = {
            self.tap_button: 44,
            self.tap_map: 14,
            self.tap_anywhere: 6,
            self.hold: 6,
            self.two_at_once: 4,
            self.scan_awaited: 12,
            self.scan_anything: 4,
            self.press: 8,
            self.wander: 3,
        }
        for number in range(1, INPUTS_A_SITTING + 1):
            if self.finger.button("pin:0") and self.chance.random() < 0.6:
                self.type_pin()
            else:
                self.chance.choices(list(weights), list(weights.values()))[0]()
            if number % PROOF_EVERY == 0:
                self.prove_a_way_on()
            yield

    # Inputs

    def buttons(self):
        return list(self.finger.buttons().values())

    def any_button(self):
        """Those that have been pressed least are the likeliest, which is what leads to the rarer screens."""
        buttons = self.buttons()
        assert buttons, "there is no button on the screen"
        names = [(type(self.client.pages[-1]), button.button.key.partition(":")[0]) for button in buttons]
        weights = [(1 + self.pressed[name]) ** -0.5 / names.count(name) ** 0.5 for name in names]
        (chosen,) = self.chance.choices(range(len(buttons)), weights)
        self.pressed[names[chosen]] += 1
        return buttons[chosen]

    def any_point(self):
        return self.chance.uniform(0, Window.width - 1), self.chance.uniform(0, Window.height - 1)

    def touch(self, point, what):
        self.note("touches", what)
        self.finger.touch(*point)
        self.look()

    def tap_button(self, button=None):
        button = button or self.any_button()
        self.touch(button.center, f"tap {button.button.key}")

    def tap_anywhere(self):
        x, y = self.any_point()
        self.touch((x, y), f"touch {x:.0f}, {y:.0f}")

    def tap_map(self):
        if not (board := self.finger.map()) or not self.table():
            self.tap_button()
            return
        targets = sorted(self.table().prompt().targets) if self.chance.random() < 0.7 else []
        city = self.chance.choice(targets or sorted(board.cities))
        self.touch(self.finger.city_point(city), f"tap {city}")

    def hold(self):
        """Something else happens between a press and its release, which may be elsewhere."""
        x, y = self.any_button().center if self.chance.random() < 0.7 else self.any_point()
        self.note("touches", f"hold {x:.0f}, {y:.0f}")
        self.finger.now += 1
        touch = self.finger.hold(x, y)
        self.look()
        self.chance.choice((self.scan_awaited, self.scan_anything, self.press, self.tap_button))()
        if self.chance.random() < 0.3:
            touch.move((self.chance.random(), self.chance.random()))
            EventLoop.post_dispatch_input("update", touch)
        self.note("held touches", "release")
        self.finger.release(touch)
        self.look()

    def two_at_once(self):
        """A touch in the same frame as another input, so before the screen has been updated."""
        chance, points = self.chance, [self.any_button().center for _ in range(2)]
        with patch.object(self, "look"), patch.object(self.finger, "settle"):
            first = partial(self.touch, chance.choice(points), "touch a button")
            chance.choice((first, first, self.scan_awaited, self.press))()
        # Kivy's frame takes what was posted, then the touches, and only then updates the screen.
        if not self.log[-1].startswith("touch"):
            Clock.tick()
        self.touch(points[0], "in the same frame, touch {:.0f}, {:.0f}".format(*points[0]))

    def type_pin(self):
        for digit in f"<{PIN * 2}":
            if button := self.finger.button(f"pin:{digit}"):
                self.tap_button(button)

    def wander(self):
        if button := self.finger.button("private") or self.finger.button("menu"):
            self.tap_button(button)
        self.tap_button()

    def scan(self, scan):
        self.note("scans", str(scan))
        self.hub.post(partial(self.hub.on_beep, scan))
        self.look()

    def scan_anything(self):
        cards = tuple(card.id for card in self.chance.sample(CARDS, self.chance.choice((0, 1, 1, 1, 2, 3, 6))))
        self.scan(Scan(cards, () if cards else ("a stranger's code",), self.chance.random() < 0.5))

    def scan_awaited(self):
        ids = set()
        if self.client.referee:
            state, draft = self.client.referee.state, self.client.table.draft
            for opening in [draft] if draft else openings(state)[:1]:
                ids = {f"{showing(opening).deck}-{card}" for card in next_cards(state, opening)}
            ids = ids or {f"player-{card}" for hand in state.hands.values() for card in hand}
        cards = [card.id for card in CARDS if card.id in ids or card.id.rpartition("-")[0] in ids]
        self.scan(Scan((self.chance.choice(cards or [card.id for card in CARDS]),)))

    def press(self):
        button = self.chance.choice(("next", "next", "next", "undo"))
        self.note("presses", f"press {button}")
        self.hub.post(partial(self.hub.on_press, button))
        self.look()

    # Checks

    def table(self):
        return next((page.table for page in reversed(self.client.pages) if isinstance(page, GamePage)), None)

    def note(self, kind, what):
        self.tally[kind] += 1
        self.log.append(f"{what} on {type(self.client.pages[-1]).__name__}")

    def look(self):
        if self.tally["touches"] % 10:
            self.finger.settle()
        else:
            EventLoop.idle()
        self.pages.add(type(self.client.pages[-1]).__name__)
        if table := self.table():
            self.modes.add(type(table.mode).__name__)
            if self.client.referee.state.result:
                self.ended.add((self.path, self.client.referee.game))
                self.tally["games ended"] = len(self.ended)

    def prove_a_way_on(self):
        self.tally["proofs of a way on"] += 1
        for _ in range(MOST_TAPS_HOME):
            page = self.client.pages[-1]
            if isinstance(page, GamePage | NewGamePage) and not page.secret:
                break
            self.tap_button(next(filter(None, map(self.finger.button, WAYS_OUT)), None))
        else:
            raise AssertionError(f"trapped on {type(page).__name__}")
        offered = set(self.finger.buttons()) - ALWAYS_THERE
        assert offered or (self.finger.map() and self.table().prompt().targets), f"nothing to do: {self.finger.texts()}"
