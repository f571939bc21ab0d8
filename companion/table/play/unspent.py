"""What a tap would give up without saying so: a card, or actions that are still there to be taken."""

from companion.rules import Entry, State, apply
from companion.rules.challenges.team.bonus import BonusAction
from companion.rules.model.seats import BT
from companion.rules.play.engine import legal_uses
from companion.rules.play.verb import VERBS, Action
from companion.rules.play.views import is_secret
from companion.table.per_state import per_state
from companion.text import listing, say, tr, trn


def _held(state: State, entry: Entry) -> set[str]:
    """The cards held by the side that makes the entry: the players, or the Bio-Terrorist."""
    if is_secret(entry):
        return set(state.bt.hand)
    return {card for hand in (*state.hands.values(), state.stored.values()) for card in hand}


def cards_spent(state: State, entry: Entry) -> frozenset[str]:
    """The cards that an entry takes out of its own side's hands. One that only changes hands is not spent."""
    return frozenset(_held(state, entry) - _held(apply(state, entry), entry))


def left_unspent(state: State) -> str:
    """Say why ending the actions now is probably a mistake, or return "" if it is not."""
    if 0 < state.allowance <= state.actions_left:
        return trn("{n} action is still unspent.", "All {n} actions are still unspent.", state.actions_left)
    free = free_actions(state)
    return tr("A free action is still unspent: {actions}.", actions=listing(free, "or")) if free else ""


@per_state
def free_actions(state: State) -> list[str]:
    """The names of the actions that could be taken now for nothing."""
    if state.turn == BT:
        can_drive = state.bt.free_drive and any(legal_uses(state, VERBS["bt drive"]))
        return [say(VERBS["bt drive"].caption)] if can_drive else []
    return [say(verb.caption) for verb in VERBS.values() if isinstance(verb, Action) and _is_free(state, verb)]


def _is_free(state: State, verb: Action) -> bool:
    # A Bonus card costs no action either, but it scores if it is kept.
    if verb.name == "end" or isinstance(verb, BonusAction):
        return False
    return any(legal_uses(state, verb, lambda entry: not verb.cost(state, entry)))
