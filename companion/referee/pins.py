"""Who may choose a PIN, and when. Only its owner does, at the handover; any other way stays in the log."""

from companion.referee.lock import Lock
from companion.referee.referee import Referee
from companion.rules import Entry, State
from companion.rules.model.seats import BT, team_of
from companion.text import Declined, title, tr


def _has_secrets(state: State, owner: str) -> bool:
    if owner == BT:
        return bool(state.bt.held or state.bt.city)
    return state.teams is not None and owner in state.teams.goals


def check_handover(state: State, owner: str, *, awaited: bool = False) -> None:
    """Refuse to let a first PIN be chosen unless the screen is being passed to its owner.

    `awaited` means that the game is waiting for the Bio-Terrorist.
    """
    if owner == BT:
        # A game that was joined under way needs his place at once, whoever's turn it is.
        if not awaited and not (state.turns and not state.bt.city):
            raise Declined(tr("The Bio-Terrorist chooses a PIN when the screen is first passed."))
    elif _has_secrets(state, owner) and not (state.turn in state.roles and team_of(state.turn) == owner):
        raise Declined(tr("{team} has no PIN yet, and can choose one in its own turn.", team=title(owner)))


def set_pin(referee: Referee, lock: Lock, pin: str) -> None:
    """Choose or replace a PIN. The log notes one that replaces another, or that opens an existing secret."""
    if lock.has_pin or _has_secrets(referee.state, lock.owner):
        referee.remark(Entry("pin-reset", (lock.owner,)))
    lock.choose_pin(pin)
