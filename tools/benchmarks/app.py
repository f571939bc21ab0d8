"""The app's speed, as ratios within one run: `python -m tools.benchmarks.app [--only ROW...]`. Linux only."""

import argparse
import os
import random
import time
from functools import partial

from companion.record import format_record, replay
from companion.referee.dealer import Dealer
from companion.rules import apply, legal, new_game, openings
from companion.rules.play.game import Options
from companion.screen.window import open_window
from tools.benchmarks import launches
from tools.benchmarks.figures import Row, endless_game, in_turns, print_table, ratio
from tools.benchmarks.probe import SIZE
from tools.invariants import BASE_ROLES
from tools.soak import own_home


def taps():
    open_window(SIZE, offscreen=True, unthrottled=True)
    from tools.benchmarks.taps import early_and_late, over_a_game

    yield over_a_game()
    yield early_and_late()


def replays():
    def milliseconds(record):
        began = time.process_time()
        assert not replay(record).refused
        return 1000 * (time.process_time() - began)

    long, short = (partial(milliseconds, format_record(endless_game(rounds))) for rounds in (300, 30))
    yield ratio("Replay of a record 10 times as long", *in_turns(7, long, short), "CPU ms", 12)


def rules():
    """Cards that the dealer turns up are no decisions, and their time is left out."""
    decisions = seconds = games = 0
    while seconds < 4:
        chance, dealer, games = random.Random(games), Dealer(str(games)), games + 1
        roles = chance.sample(BASE_ROLES, chance.randint(2, 4))
        state = apply(new_game(), Options(tuple(roles), 4, ("base",)).entry())
        while not state.result:
            if state.awaiting != "action" and (awaited := openings(state)):
                state = apply(state, (opening := chance.choice(awaited)).with_args(*dealer.cards(state, opening)))
                continue
            began = time.process_time()
            state = apply(state, chance.choice(legal(state)))
            decisions, seconds = decisions + 1, seconds + time.process_time() - began
    detail = f"{decisions:,} in {games} random base games"
    yield Row("Rules alone: decisions a CPU-second", detail, decisions / seconds, 10_000, at_least=True)


ROWS = {
    "rules": rules,
    "replay": replays,
    "start": launches.start,
    "rest": launches.rest,
    "memory": launches.memory,
    "taps": taps,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=ROWS)
    chosen = parser.parse_args().only
    # Software rendering then stays on the thread that asks for it, whatever the number of cores.
    os.environ["LP_NUM_THREADS"] = "0"
    with own_home():
        print_table(row for name in chosen for row in ROWS[name]())


if __name__ == "__main__":
    main()
