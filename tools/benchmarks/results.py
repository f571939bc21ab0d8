"""Entering turns by their results: `python -m tools.benchmarks.results [--only PART...]`. Linux only."""

import argparse
import os
from statistics import median, quantiles

from companion.analysis.catching_up import find
from companion.demo import BUNDLED
from companion.demo.by_result import ResultPlayer
from companion.demo.user import User
from companion.hub.hub import Hub
from companion.record import format_entry, replay
from companion.record.journal import Journal
from companion.screen.window import open_window
from tools.benchmarks.probe import SIZE
from tools.playing_on import Forgetting, Remembering, gaps
from tools.soak import own_home
from tools.soak.games import any_options, save, whole_game
from tools.turns import turns

SEARCHED_GAMES, PLAYED_GAMES, GAMES_WITH_GAPS = 400, 40, 20
MISSED_TURNS = 3
WHIMS = (0, 0.3, 1)
"""The shares of random decisions. A random turn is far harder to find than a sensible one."""


def seeded_game(seed):
    return whole_game(any_options(seed), seed, WHIMS[seed % len(WHIMS)])


def by_result(entries):
    return [entries[0].with_option("track", "results"), *entries[1:]]


def hub_at(entries):
    journal = Journal(None)
    return Hub(journal, save(journal, entries))


def search():
    """The search alone, given all that a turn changed. Redraws are timed between the games."""
    open_window(SIZE, offscreen=True, unthrottled=True)
    from tools.benchmarks.taps import own_time, redraw, timed
    from tools.soak.watched import WatchedFinger

    entries = by_result(replay(BUNDLED.read_text(encoding="utf-8")).entries)
    ends = [number for number, entry in enumerate(entries) if entry.verb == "end"]
    finger = WatchedFinger(hub_at(entries[: ends[len(ends) // 2] - 2]))
    times, redraws, missed, asked = [], [], 0, 0
    for seed in range(SEARCHED_GAMES):
        redraws.append(median(timed(redraw) for _ in range(3)))
        for turn in turns(seeded_game(seed)):
            results = [stretch.result for stretch in turn]
            began = own_time()
            found = [find(stretch.before, result) for stretch, result in zip(turn, results, strict=True)]
            times.append(own_time() - began)
            asked += any(each.likeliest > 1 for each in found)
            for stretch, each in zip(turn, found, strict=True):
                if each.objection or not any(map(stretch.is_reached_by, each.ways)):
                    missed += 1
                    print(f"Not found in game {seed}:", "; ".join(map(format_entry, stretch.entries)))
    finger.leave()
    slow, unit = quantiles(times, n=20)[-1], median(redraws)
    print(f"{len(times):,} turns of {SEARCHED_GAMES} games: {missed} not found, and {asked} with a question.")
    print(f"Median {median(times):.1f} ms, 95th percentile {slow:.1f}, slowest {max(times):.0f}; a redraw {unit:.1f}.")
    print(f"The 95th percentile is {slow / unit:.1f} redraws, and the aim is at most 10.")


def screens():
    """Whole games through the scenes, where a result is only as complete as its taps make it."""
    results = restated = 0
    for seed in range(PLAYED_GAMES):
        entries = by_result(seeded_game(seed))
        player = ResultPlayer(User(hub_at(entries[:1])), scanning=seed % 2 == 0)
        player.go_on(entries[1:])
        results, restated = results + len(list(turns(entries))), restated + len(player.restated)
    print(f"{results:,} turns of {PLAYED_GAMES} games through the scenes: {restated} needed a single action.")


def missed_turns():
    print("| The group | Cards | Turns | Taps a turn | Catch-ups that match the table |\n|---|---|---|---|---|")
    every_gap = [gap for seed in range(GAMES_WITH_GAPS) for gap in gaps(seed, MISSED_TURNS)]
    for group in (Remembering, Forgetting):
        chosen = [gap for gap in every_gap if group is Remembering or not gap.has_deck_event]
        for scanning in (True, False):
            taps = closed = 0
            for gap in chosen:
                player = group(User(hub_at(gap.entered)), scanning=scanning)
                player.catch_up(gap)
                taps += player.user.taps - (0 if scanning else gap.cards)
                closed += gap.is_closed_in(player.state)
            number = MISSED_TURNS * len(chosen)
            cells = group.__name__, "shown" if scanning else "tapped", number, f"{taps / number:.1f}"
            print(f"| {' | '.join(map(str, cells))} | {closed} of {len(chosen)} |", flush=True)


PARTS = {"search": search, "screens": screens, "missed": missed_turns}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    chosen = parser.parse_args().only
    # Software rendering then stays on the thread that asks for it, whatever the number of cores.
    os.environ["LP_NUM_THREADS"] = "0"
    with own_home():
        for name in chosen:
            PARTS[name]()


if __name__ == "__main__":
    main()
