"""What an action of the team game costs beyond the usual, so that it can be shown before it is paid."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules import Entry, State
from companion.rules.actions.share import Share
from companion.rules.challenges.team.bonus import BonusAction, bonus_name
from companion.rules.play.my_box import value
from companion.rules.play.verb import VERBS
from companion.text import count, listing, say, tr


class Price(NamedTuple):
    headline: str
    detail: str


def _bonus_price(state: State, card: str, actions: int) -> Price | None:
    costs = [count(actions, "action")] if actions else []
    if points := int(value(state, card, "prestige") or 0):
        costs.append(tr("{points} prestige", points=points))
    name, text = say(bonus_name(state, card)), value(state, card, "text") or ""
    if costs:
        return Price(tr("{card} costs {price}", card=name, price=listing(costs)), text)
    return Price(name, text) if text else None


def _price(state: State, entry: Entry) -> Price | None:
    verb = VERBS[entry.verb]
    if isinstance(verb, BonusAction):
        return _bonus_price(state, entry.args[0], verb.cost(state, entry))
    if isinstance(verb, Share) and (actions := verb.cost(state, entry)) > 1:
        return Price(tr("Sharing with another team costs {price}", price=count(actions, "action")), "")
    return None


def shared_price(state: State, entries: Sequence[Entry]) -> Price | None:
    """The price, if it is the same whichever of these entries is made."""
    price = _price(state, entries[0]) if state.teams else None
    return price if price and all(_price(state, entry) == price for entry in entries[1:]) else None
