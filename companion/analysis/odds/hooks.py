"""Which powers the odds may leave out to save time.

The lists name the hooks that are known not to matter. A power with any other hook is kept, so a new hook counts
without being listed here.
"""

from functools import cache
from inspect import isfunction

from companion.rules.power import Power

_ACTION_HOOKS = frozenset({"lasts", "alters_moves", "check_leaving", "action_cost", "price_cure", "on_cure"})
_CARD_COUNT_HOOKS = frozenset({"infection_rate", "infection_cards", "skips_infections"})


def may_change_infections(power: Power) -> bool:
    return not _overridden_hooks(power) <= _ACTION_HOOKS


def may_change_cubes(power: Power) -> bool:
    """Return whether the power may change what a card does, and not only how many are drawn."""
    return not _overridden_hooks(power) <= _ACTION_HOOKS | _CARD_COUNT_HOOKS


@cache
def _overridden_hooks(power: Power) -> frozenset[str]:
    hooks = (name for name in dir(Power) if not name.startswith("_") and isfunction(getattr(Power, name)))
    return frozenset(name for name in hooks if getattr(type(power), name) is not getattr(Power, name))
