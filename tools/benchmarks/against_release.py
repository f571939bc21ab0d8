"""The rules and the odds against the first release, in CPU time: `python -m tools.benchmarks.against_release`."""

import argparse
import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.record import format_record
from companion.rules.play.game import Options
from tools.benchmarks.figures import Row, in_turns, ratio
from tools.invariants import BASE_ROLES
from tools.soak.games import any_options, whole_game

RELEASE = "8db8fa1"
HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
GAMES = 60


def unpack_release(folder):
    archive = subprocess.run(["git", "archive", RELEASE, "companion"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        sys.exit(
            f"Nothing was measured: commit {RELEASE} is not in this clone. "
            f"A shallow clone gets it with `git fetch --unshallow`.\n{archive.stderr.decode().strip()}"
        )
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)


def measure(tree, records, *arguments):
    """Run one measurement in a new process, which imports `companion` from the given tree."""
    output = subprocess.check_output(
        [sys.executable, "-P", HERE / "measure_tree.py", *arguments],
        input=json.dumps(records),
        env=os.environ | {"PYTHONPATH": str(tree), "PYTHONHASHSEED": "0"},
        text=True,
    )
    answer = json.loads(output)
    assert Path(answer["package"]).is_relative_to(tree), f"{answer['package']} was measured instead of {tree}"
    return answer["result"]


def base_options(seed):
    roles = [BASE_ROLES[(seed + seat) % len(BASE_ROLES)] for seat in range(2 + seed % 3)]
    return Options(tuple(roles), boxes=("base",))


def random_games(release, options):
    """The games are played with today's rules, and each is cut off where the release would refuse an entry."""
    games = [whole_game(options(seed), seed, whims=1) for seed in range(GAMES)]
    lengths = measure(release, [format_record(game) for game in games], "accepted")
    return [game[:length] for game, length in zip(games, lengths, strict=True)]


def rules(release, rounds):
    for name, options in (("base games", base_options), ("games with mixed challenges", any_options)):
        games = random_games(release, options)
        records = [format_record(game) for game in games]
        today, then = in_turns(rounds, *(partial(measure, tree, records, "rules") for tree in (ROOT, release)))
        detail = f"{1000 * then:.1f} / {1000 * today:.1f} CPU ms for {sum(map(len, games)):,} entries"
        yield Row(f"Rules in {name}: times as fast as {RELEASE}", detail, then / today, 2.5, at_least=True)


def odds(release, rounds):
    records = [(HERE / "slow_odds.txt").read_text(encoding="utf-8")]
    today, then = in_turns(
        rounds,
        partial(measure, ROOT, records, "odds", "companion.analysis.odds"),
        partial(measure, release, records, "odds", "companion.rules.odds"),
    )
    yield ratio(f"Slowest odds, against {RELEASE}", 1000 * today, 1000 * then, "CPU ms", 0.1)


ROWS = {"rules": rules, "odds": odds}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--rounds", type=int, default=9, help="each figure is the median of this many")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        release = Path(folder).resolve()
        unpack_release(release)
        print("| | Measured | Figure | Target | |\n|---|---|---|---|---|")
        for row in (row for name in options.only for row in ROWS[name](release, options.rounds)):
            target = f"at {'least' if row.at_least else 'most'} {row.target}"
            verdict = "met" if row.met else "MISSED"
            print(f"| {row.what} | {row.detail} | {row.figure:.2f} | {target} | {verdict} |", flush=True)


if __name__ == "__main__":
    main()
