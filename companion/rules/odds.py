"""What the rest of this turn may bring if the players change nothing, and how near a loss is."""

from dataclasses import dataclass, field

from companion.rules.infection import Infections
from companion.rules.language import tr, trn
from companion.rules.odds_tree import Tree
from companion.rules.secrecy import public
from companion.rules.state import MAX_OUTBREAKS, State
from companion.rules.terrorist import BT
from companion.rules.turn import CARDS_DRAWN, Drawing, cards_drawn, epidemic_odds_known
from companion.rules.words import hue

FEW_TURNS = 3
FEW_CUBES = 4
FEW_OUTBREAKS = 2


@dataclass(frozen=True)
class Odds:
    """Chances for the rest of the turn. Nothing counts that would come after the game is lost."""

    epidemic: float = 0.0
    """Of at least one among the player cards still to be drawn."""
    infected: dict[str, float] = field(default_factory=dict)
    """That a city's card is drawn, from the top or the bottom. Only cities with a chance."""
    outbreak: dict[str, float] = field(default_factory=dict)
    loss: float = 0.0
    exact: bool = True
    """False if unlikely branches were sampled, or a card entered wrongly may be shuffled."""
    epidemic_known: bool = True
    """False if it rests on a guess at the player deck's piles."""
    known: bool = True
    """False if the other chances rest on that guess, or on one at the infection deck's order."""


def _in_play(state: State) -> bool:
    return bool(state.turn) and not state.result and not any(step.in_setup for step in state.steps)


def turn_odds(state: State) -> Odds:
    if not _in_play(state) or state.turn == BT:
        return Odds()
    tree = Tree(public(state))
    piles = epidemic_odds_known(state) or not _cards_due(state)
    infected, outbreak = _possible(tree.infected), _possible(tree.outbreak)
    return Odds(_tidy(tree.epidemic), infected, outbreak, _tidy(tree.loss), tree.exact, piles, piles and tree.known)


def _tidy(chance: float) -> float:
    """Without the noise of floating point, so that what is certain is 0 or 1."""
    return min(max(0.0, round(chance, 12)), 1.0)


def _possible(chances: dict[str, float]) -> dict[str, float]:
    return {city: _tidy(chance) for city, chance in sorted(chances.items()) if _tidy(chance)}


def _cards_due(state: State) -> int:
    return cards_drawn(state) * sum(isinstance(step, Drawing) for step in state.steps)


def turns_left(state: State) -> int:
    """The turns whose draw the player deck can serve, with the present one even after its draw."""
    spare = state.player_deck.size - _cards_due(state)
    return 0 if spare < 0 else 1 + spare // CARDS_DRAWN


def warnings(state: State) -> list[str]:
    """The most urgent first."""
    if not _in_play(state):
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
            found.append((1, tr("No {color} cube is left: needing one loses the game.", color=hue(color))))
        elif _could_run_out(state, color):
            text = trn(
                "Only {n} {color} cube is left: it could run out this turn.",
                "Only {n} {color} cubes are left: they could run out this turn.",
                left,
                color=hue(color),
            )
            found.append((1 + left / 100, text))
        elif left <= FEW_CUBES:
            text = trn("Only {n} {color} cube is left.", "Only {n} {color} cubes are left.", left, color=hue(color))
            found.append((6 + left / 100, text))
    return found


def _could_run_out(state: State, color: str) -> bool:
    infecting = any(isinstance(step, Infections) for step in state.steps)
    return infecting and state.supply[color] < state.infection_rate
