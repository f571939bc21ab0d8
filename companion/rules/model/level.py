"""How much of a game the app follows."""

from enum import StrEnum, auto


class Level(StrEnum):
    CARDS = auto()
    """The two decks, and nothing on the board."""
    RESULTS = auto()
    """The whole game. The players say what each turn changed, and the app finds its actions."""
    ACTIONS = auto()
    """The whole game, action by action."""
