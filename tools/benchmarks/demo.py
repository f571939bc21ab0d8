"""Taps in each recorded game, as `companion demo --json` counts them: `python -m tools.benchmarks.demo`."""

import json

from companion.demo import BUNDLED
from tools.running import ROOT, run


def main():
    print("| Game | Decisions | Taps | A decision | Cards shown | Taps without a camera | More a card |")
    print("|---" * 7 + "|")
    for game in (BUNDLED, *sorted((ROOT / "tests" / "games").glob("*.txt"))):
        seen, unseen = (json.loads(run("demo", game, "--json", *flags).stdout) for flags in ([], ["--no-camera"]))
        decisions, taps, cards, by_touch = seen["decisions"], seen["taps"], seen["scans"], unseen["taps"]
        figures = decisions, taps, f"{taps / decisions:.2f}", cards, by_touch, f"{(by_touch - taps) / cards:.2f}"
        print(f"| {game.stem} | {' | '.join(map(str, figures))} |", flush=True)


if __name__ == "__main__":
    main()
