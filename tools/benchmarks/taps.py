"""From a tap to its frame, against a redraw of the screen that it led to. Import once the window is open."""

import time
from pathlib import Path
from statistics import median, quantiles

from kivy.core.window import Window
from kivy.graphics.opengl import glFinish

from companion.demo.player import Player
from companion.hub.hub import Hub
from companion.record.journal import Journal
from tools.benchmarks.figures import Row, endless_game, in_turns, ordinary_game, ratio
from tools.soak.games import save
from tools.soak.watched import WatchedFinger


def own_time():
    """A clock that counts work and waiting for the disk, but not waiting for a core that other programs have."""
    waited = int(Path("/proc/thread-self/schedstat").read_text().split()[1])
    return (time.perf_counter_ns() - waited) / 1e6


def timed(act, *args):
    began = own_time()
    act(*args)
    return own_time() - began


def redraw():
    Window.dispatch("on_draw")
    Window.dispatch("on_flip")
    glFinish()


class TimedFinger(WatchedFinger):
    def __init__(self, hub):
        self.times, self.redraws = [], []
        super().__init__(hub)

    def touch(self, x, y):
        self.times.append(timed(super().touch, x, y))
        self.redraws.append(median(timed(redraw) for _ in range(3)))


def over_a_game():
    entries, journal = ordinary_game(), Journal(Path.home() / "taps.sqlite3")
    finger = TimedFinger(Hub(journal, save(journal, entries[:1])))
    Player(finger, scanning=False).go_on(entries[1:])
    finger.leave()
    ratios = [tap / rest for tap, rest in zip(finger.times, finger.redraws, strict=True)]
    slow = quantiles(finger.times, n=20)[-1]
    detail = f"{len(ratios)} taps: median {median(finger.times):.1f}, 95th {slow:.1f} / {median(finger.redraws):.1f} ms"
    return Row("Tap to frame, 95th percentile / redraw", detail, quantiles(ratios, n=20)[-1], 1.5)


def early_and_late():
    def same_taps(referee):
        finger = TimedFinger(Hub(Journal(None), referee))
        for _ in range(4):
            finger.tap_city("chicago")
            finger.tap("undo")
        finger.leave()
        return median(finger.times)

    early, late = (save(Journal(None), endless_game(rounds)) for rounds in (2, 400))
    what = f"A tap after {len(late.entries):,} entries / after {len(early.entries)}"
    return ratio(what, *in_turns(7, lambda: same_taps(late), lambda: same_taps(early)), "ms", 1.1)
