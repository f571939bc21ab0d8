"""A Bonus card that the app deals says only what its owner has entered for it."""

from collections.abc import Callable

from companion.rules.model.cards import BONUSES
from companion.text import trn


def blank_bonus_warning(values: Callable[[str, str], str | None]) -> str:
    """Return "" if every card has a name, a text or an effect that the app carries out."""
    blank = [
        card
        for card in BONUSES
        if not (values(card, "name") or values(card, "text")) and values(card, "effect") in (None, "by-hand")
    ]
    if not blank:
        return ""
    return trn(
        "{n} Bonus card is blank in My box, so the app cannot say what it does.",
        "{n} Bonus cards are blank in My box, so the app cannot say what they do.",
        len(blank),
    )
