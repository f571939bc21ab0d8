"""Play whole games through the screens in one process. Once the caches are warm, memory must stay flat."""

import argparse
from statistics import median

from companion.record.journal import default_path
from companion.referee.saved import open_games
from companion.screen.window import SMALLEST, open_window
from tools.soak import own_home, resident_megabytes
from tools.soak.games import any_options, whole_game

FLAT = 0.03
"""The growth allowed over the run's second half. The first half fills the caches of lettering."""


def soak(games):
    open_window(SMALLEST, offscreen=True, unthrottled=True)
    from companion.hub.hub import Hub
    from tools.soak.watched import WatchedFinger, play_new_game

    finger, sizes = WatchedFinger(Hub(*open_games(default_path())[:2])), []
    for number in range(1, games + 1):
        options = any_options(number)
        entries = whole_game(options, number)
        play_new_game(finger, entries)
        assert finger.client.referee.state.result
        sizes.append(resident_megabytes())
        kind = ", ".join(options.challenges) or "no challenge"
        print(f"Game {number:2}: {sizes[-1]:6.1f} MB after {len(entries):3} entries ({kind})", flush=True)
    finger.leave()
    warm = (games + 1) // 2
    # One reading depends on when garbage was last collected.
    before = median(sizes[max(warm - 2, 0) : warm + 1])
    growth = sizes[-1] - before
    print(f"From game {warm} to game {games}: {growth:+.1f} MB, {growth / before:+.1%} (at most {FLAT:.0%})")
    if growth > FLAT * before:
        raise SystemExit("Memory is not flat.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=20)
    with own_home():
        soak(parser.parse_args().games)
