"""What the app's benchmarks share: a row of the table, the games that they use, and taking turns."""

from statistics import median
from typing import NamedTuple

from companion.record import parse_entry
from companion.rules.play.game import Options
from tools.soak.games import whole_game

_ROUND = (
    "p1 drive chicago; p1 treat blue; p1 drive atlanta; p1 end; draw paris lima; infect chicago; infect tokyo;"
    "set hand p1; set player-discard; set player-deck 40; set infection-discard; set cubes tokyo red 0; set turn p1"
)


class Row(NamedTuple):
    what: str
    detail: str
    figure: float
    target: float
    at_least: bool = False

    @property
    def met(self):
        return self.figure >= self.target if self.at_least else self.figure <= self.target


def ratio(what, ours, theirs, unit, target):
    return Row(what, f"{ours:.1f} / {theirs:.1f} {unit}", ours / theirs, target)


def print_table(rows):
    print("| | Measured | Figure | Target | |\n|---|---|---|---|---|")
    for row in rows:
        figure = f"{row.figure:,.{0 if row.at_least else 2}f}"
        target = f"at {'least' if row.at_least else 'most'} {row.target:,}"
        print(f"| {row.what} | {row.detail} | {figure} | {target} | {'met' if row.met else 'MISSED'} |", flush=True)


def in_turns(times, *measures):
    """Each measure's median. They take turns, so that other load on the machine weighs on all alike."""
    rounds = [[measure() for measure in measures] for _ in range(times)]
    return [median(column) for column in zip(*rounds, strict=True)]


def ordinary_game(*challenges):
    return whole_game(Options(("medic", "scientist", "researcher"), challenges=challenges), 1, 0)


def endless_game(rounds):
    """The same turn over and over, with corrections that put the cards back."""
    opening = "game roles=scientist,researcher; position; set cubes chicago blue 2"
    return [parse_entry(line.strip()) for line in ";".join([opening, *[_ROUND] * rounds]).split(";")]
