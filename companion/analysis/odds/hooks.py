"""Which powers the odds may leave out to save time.

The lists name the hooks that are known not to matter. A power with any other hook is kept, so a new hook counts
without being listed here.
"""

from functools import cache
from inspect import isfunction

from companion.rules.model.state import Power

_ACTION_HOOKS = {
    *("actions", "action_cost", "check_entry", "vary", "lasts", "hand_limit", "on_turn_start"),
    *("alters", "rules_out", "check_leaving", "keeps_flight_card", "lends_pawns", "on_enter"),
    *("builds_free", "gives_any_card", "cubes_treated", "treats_in", "price_cure", "on_cure"),
}
_COUNTING_HOOKS = {"infection_rate", "infection_cards", "skips_infections", "outbreak_count"}


def may_change_infections(power: Power) -> bool:
    return not _overridden_hooks(power) <= _ACTION_HOOKS


def may_change_cubes(power: Power) -> bool:
    """Return whether the power may change where cubes go, and not only how cards and outbreaks are counted."""
    return not _overridden_hooks(power) <= _ACTION_HOOKS | _COUNTING_HOOKS


@cache
def _overridden_hooks(power: Power) -> frozenset[str]:
    hooks = (name for name in dir(Power) if not name.startswith("_") and isfunction(getattr(Power, name)))
    return frozenset(name for name in hooks if getattr(type(power), name) is not getattr(Power, name))
