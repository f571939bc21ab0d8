"""What the rest of this turn may bring if the players change nothing."""

from msgspec import Struct, field

from companion.analysis.odds.stopping import Stop, never
from companion.rules.model.seats import BT
from companion.rules.model.state import State
from companion.rules.play.turn import CARDS_DRAWN, Drawing, cards_drawn, epidemic_odds_known
from companion.rules.play.views import public


class Odds(Struct, frozen=True):
    """Chances for the rest of the turn. Nothing counts that would come after the game is lost."""

    epidemic: float = 0.0
    """The chance of at least one epidemic among the player cards still to be drawn."""
    infected: dict[str, float] = field(default_factory=dict)
    """The chance that a city's card is drawn, from the top or the bottom. Cities with no chance are left out."""
    outbreak: dict[str, float] = field(default_factory=dict)
    loss: float = 0.0
    exact: bool = True
    """False if unlikely branches were sampled, or a card entered wrongly may be shuffled."""
    epidemic_known: bool = True
    """False if the chance of an epidemic rests on a guess at the player deck's piles."""
    known: bool = True
    """False if the other chances rest on that guess, or on one at the infection deck's order."""


def in_play(state: State) -> bool:
    return bool(state.turn) and not state.result and not any(step.in_setup for step in state.steps)


def turn_odds(state: State, stop: Stop = never) -> Odds:
    """Work out the odds. `stop` is called at least every few milliseconds, and `Stopped` is raised once it is true."""
    if not in_play(state) or state.turn == BT:
        return Odds()
    from companion.analysis.odds.tree import Tree  # The app starts sooner without it.

    tree = Tree(public(state), stop)
    piles = epidemic_odds_known(state) or not _cards_due(state)
    infected, outbreak = _possible(tree.infected), _possible(tree.outbreak)
    return Odds(_tidy(tree.epidemic), infected, outbreak, _tidy(tree.loss), tree.exact, piles, piles and tree.known)


def _tidy(chance: float) -> float:
    """Round off the noise of floating point, so that what is certain is 0 or 1."""
    return min(max(0.0, round(chance, 12)), 1.0)


def _possible(chances: dict[str, float]) -> dict[str, float]:
    return {city: _tidy(chance) for city, chance in sorted(chances.items()) if _tidy(chance)}


def _cards_due(state: State) -> int:
    return cards_drawn(state) * sum(isinstance(step, Drawing) for step in state.steps)


def turns_left(state: State) -> int:
    """Count the turns whose draw the player deck can serve, with the present one even after its draw."""
    spare = state.player_deck.size - _cards_due(state)
    return 0 if spare < 0 else 1 + spare // CARDS_DRAWN
