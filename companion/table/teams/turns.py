"""Turns in a team game: which team starts, and how partners share their actions and draws."""

from companion.rules import State
from companion.rules.challenges.team.challenge import Handover
from companion.table.table import ScannedCard


def partner_acts_next(state: State) -> bool:
    """Whether the current player's actions are followed by the partner's."""
    return isinstance(state.steps[-2], Handover)


def are_partners_draws(state: State, cards: list[ScannedCard]) -> bool:
    """Whether these could be the cards that the partners draw, one each. The camera cannot tell whose is whose."""
    if not state.teams or not cards or state.awaiting not in ("action", "draw"):
        return False
    return all(shown.deck == "player" and state.player_deck.holds(shown.card) for shown in cards)
