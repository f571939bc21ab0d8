"""Taps over whole games, as `companion demo --json` counts them: `python -m tools.benchmarks.demo [--seeds N]`."""

import argparse
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.demo import BUNDLED
from companion.record import format_record
from companion.rules.play.game import Options
from tools.bot import play
from tools.bot.expert import Expert
from tools.invariants import cast
from tools.running import ROOT, run

KINDS = ("base", "virulent-strain", "mutation", "worldwide-panic", "team", "lab", "solo", "bio-terrorist")
PLAYERS = {"team": 4, "solo": 1}


def demo(game, *flags):
    played = run("demo", game, "--json", *flags)
    if played.returncode:
        sys.exit(f"{game.name}: {played.stderr}")
    return json.loads(played.stdout)


def recorded_games():
    print("| Game | Decisions | Taps | A decision | Cards shown | Taps without a camera | More a card |")
    print("|---" * 7 + "|")
    for game in (BUNDLED, *sorted((ROOT / "tests" / "games").glob("*.txt"))):
        seen, unseen = demo(game), demo(game, "--no-camera")
        decisions, taps, cards, by_touch = seen["decisions"], seen["taps"], seen["scans"], unseen["taps"]
        figures = decisions, taps, f"{taps / decisions:.2f}", cards, by_touch, f"{(by_touch - taps) / cards:.2f}"
        print(f"| {game.stem} | {' | '.join(map(str, figures))} |", flush=True)


def write_game(folder, kind, seed):
    challenges = () if kind == "base" else (kind,)
    options = Options(cast(challenges, PLAYERS.get(kind, 3), seed), challenges=challenges)
    path = Path(folder, f"{kind}-{seed}.txt")
    path.write_text(format_record([entry for entry, _ in play(options, seed, player=Expert)]), encoding="utf-8")
    return path


def seeded_games(seeds):
    print("| Game | Decisions | Taps | A decision | The best and the worst game |")
    print("|---" * 5 + "|")
    for kind in KINDS:
        with TemporaryDirectory() as folder:
            games = [demo(write_game(folder, kind, seed)) for seed in range(seeds)]
        decisions, taps = (sum(game[figure] for game in games) for figure in ("decisions", "taps"))
        ratios = [game["taps"] / game["decisions"] for game in games]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"| {kind} | {decisions} | {taps} | {taps / decisions:.2f} | {spread} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=8, help="how many games of each kind the planning bot plays")
    seeds = parser.parse_args().seeds
    recorded_games()
    print()
    seeded_games(seeds)
