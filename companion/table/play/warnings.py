"""Warnings of a loss that is near."""

from companion.analysis.odds import in_play, turns_left
from companion.rules.model.state import MAX_OUTBREAKS, State
from companion.rules.play.infection import Infections
from companion.table.per_state import per_state
from companion.text import color_name, tr, trn

FEW_TURNS = 3
FEW_CUBES = 4
FEW_OUTBREAKS = 2


@per_state
def warnings(state: State) -> list[str]:
    """Return the warnings, the most urgent first. Each helper ranks its own, and a lower rank is more urgent."""
    if not in_play(state):
        return []
    found = [*_card_warnings(state), *_outbreak_warnings(state), *_cube_warnings(state)]
    return [text for _, text in sorted(found, key=lambda warning: warning[0])]


def _card_warnings(state: State) -> list[tuple[float, str]]:
    turns = turns_left(state)
    if turns > FEW_TURNS:
        return []
    if any(power.wins_without_cards(state) for power in state.powers):
        soon = trn("The player cards run out in {n} turn.", "The player cards run out in {n} turns.", turns)
        return [(9, soon if turns else tr("The player cards run out this turn."))]
    if not turns:
        return [(0, tr("Too few player cards: the game is lost at the end of this turn."))]

    text = trn(
        "Too few player cards: the game is lost in {n} turn.",
        "Too few player cards: the game is lost in {n} turns.",
        turns,
    )
    return [(2 * turns + 1, text)]


def _outbreak_warnings(state: State) -> list[tuple[float, str]]:
    left = MAX_OUTBREAKS - state.outbreaks
    if not 0 < left <= FEW_OUTBREAKS:
        return []
    return [(2 * left, trn("{n} more outbreak loses the game.", "{n} more outbreaks lose the game.", left))]


def _cube_warnings(state: State) -> list[tuple[float, str]]:
    found: list[tuple[float, str]] = []
    for color, left in state.supply.items():
        if state.diseases[color] == "eradicated":
            continue
        if not left:
            found.append((1, tr("No {color} cube is left: needing one loses the game.", color=color_name(color))))
        elif _could_run_out(state, color):
            text = trn(
                "Only {n} {color} cube is left: it could run out this turn.",
                "Only {n} {color} cubes are left: they could run out this turn.",
                left,
                color=color_name(color),
            )
            found.append((1 + left / 100, text))
        elif left <= FEW_CUBES:
            text = trn(
                "Only {n} {color} cube is left.", "Only {n} {color} cubes are left.", left, color=color_name(color)
            )
            found.append((6 + left / 100, text))
    return found


def _could_run_out(state: State, color: str) -> bool:
    infecting = any(isinstance(step, Infections) for step in state.steps)
    return infecting and state.supply[color] < state.infection_rate
