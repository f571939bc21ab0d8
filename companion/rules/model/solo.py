"""The solo game's part of the state. Its rules are in `challenges.solo`."""

from typing import NamedTuple


class Solo(NamedTuple):
    retired: tuple[str, ...] = ()
    """The roles that Reassign Role has taken out of the game."""
