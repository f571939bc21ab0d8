"""The chances of epidemics, infections, outbreaks and a loss in the rest of a turn.

`nodes` follows the turn's steps without cubes, and `infections` asks the rules what one step does to one color.
`outcomes` follows each color alone, and `tree` puts the colors together.
"""

from companion.analysis.odds.stopping import Stopped
from companion.analysis.odds.turn import Odds, in_play, turn_odds, turns_left

__all__ = ["Odds", "Stopped", "in_play", "turn_odds", "turns_left"]
