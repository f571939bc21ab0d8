"""The worked examples and whole games in `scenarios`."""

from pathlib import Path

import pytest

from tests.scenario import cases, play

FOLDER = Path(__file__).parent / "scenarios"
CASES = dict(
    case
    for name in ("base", "expansions", "terrorist", "lab", "games", "outside")
    for case in cases(FOLDER / f"{name}.txt")
)


@pytest.mark.parametrize("title", CASES)
def test_scenario(title):
    play(CASES[title])
