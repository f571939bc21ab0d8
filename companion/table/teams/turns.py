"""Turns in a team game: how partners share their actions and draws."""

from companion.rules import Entry, State, apply
from companion.rules.challenges.team.challenge import TEAM_ACTIONS, Handover
from companion.rules.model.seats import partners, team_of
from companion.rules.model.state import ACTIONS
from companion.table.table import ScannedCard
from companion.text import count, title, tr, who


def partner_acts_next(state: State) -> bool:
    """Whether the current player's actions are followed by the partner's."""
    return isinstance(state.steps[-2], Handover)


def are_partners_draws(state: State, cards: list[ScannedCard]) -> bool:
    """Whether these could be the cards that the partners draw, one each. The camera cannot tell whose is whose."""
    if not state.teams or not cards or state.awaiting not in ("action", "draw"):
        return False
    return all(shown.deck == "player" and state.player_deck.holds(shown.card) for shown in cards)


def shared_actions(state: State) -> list[str]:
    """Say how many actions the team has left. The line stays for the whole turn, so that the map does not shift."""
    if not (state.teams and state.board and state.turns):
        return []
    team = team_of(state.turn)
    if state.awaiting != "action":
        return [tr("{team}'s turn", team=title(team))]
    first, second = partners(team)
    left = state.actions_left
    if partner_acts_next(state):
        left += TEAM_ACTIONS - 2 * ACTIONS + state.actions_for(second)
    total = max(left, TEAM_ACTIONS - 2 * ACTIONS + state.actions_for(first) + state.actions_for(second))
    return [tr("{team}: {left} of {total} actions left", team=title(team), left=left, total=total)]


def handover_hint(state: State) -> str:
    after = apply(state, Entry("end", seat=state.turn))
    actions = count(after.actions_left, "action")
    return tr("If you hand over now, {player} has {actions}.", player=who(state, after.turn), actions=actions)
