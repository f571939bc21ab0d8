"""Values that an owner reads off their own cards. A `card` entry carries one, so that a record stands alone."""

from collections.abc import Iterable

from companion.rules.model.cards import BONUSES, GOALS
from companion.rules.model.cities import COLORS, PURPLE
from companion.rules.model.entry import Entry
from companion.rules.model.lab import SEQUENCES, SPOTS
from companion.rules.model.message import Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.play.form import check_word, unknown
from companion.rules.play.game import check_name
from companion.rules.play.verb import Verb

AWARDS, HOUSE = "awards", "house-rules"
SPECIAL_AWARDS = (
    "first-cure",
    "first-eradication",
    "cure-strain",
    "eradicate-strain",
    "cure-purple",
    "eradicate-purple",
    "last-purple",
)
EFFECTS = ("by-hand", "move-pawn", "remove-cubes", "extra-actions")
FIELDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(SEQUENCES, ("vials", *SPOTS)),
    **dict.fromkeys(GOALS, ("cure", "eradication", "station", *SPECIAL_AWARDS)),
    **dict.fromkeys(BONUSES, ("name", "text", "prestige", "effect", "amount", "actions")),
    AWARDS: SPECIAL_AWARDS,
    HOUSE: ("free-bonus",),
}
KNOWN = {
    **{
        (card, field): str(value)
        for card in SEQUENCES
        for field, value in zip(FIELDS[card], SEQUENCES[card], strict=True)
    },
    (AWARDS, "last-purple"): "4",
}
"""These are the only card values that have a default."""
WORDS = ("name", "text", "vials", "effect")
"""The fields that are no numbers."""
LONGEST_TEXT = 120
MOST = {"amount": 3, "actions": 2, "free-bonus": 1, **dict.fromkeys(SPOTS, 9)}


def value(state: State, card: str, field: str) -> str | None:
    return state.card_values.get((card, field)) or KNOWN.get((card, field))


def check_value(card: str, field: str, text: str) -> None:
    if card not in FIELDS:
        raise unknown(card, "card with values", FIELDS)
    if field not in FIELDS[card]:
        raise unknown(field, f"value on {card} called", FIELDS[card])
    if field == "name":
        check_name(text)
    elif field == "text":
        check_name(text, LONGEST_TEXT)
    elif field == "vials":
        for color in text.split(","):
            if color not in (*COLORS, PURPLE):
                raise unknown(color, "color", (*COLORS, PURPLE))
    elif field == "effect":
        if text not in EFFECTS:
            raise unknown(text, "effect", EFFECTS)
    else:
        check_word("number", text)
        if int(text) > MOST.get(field, 99):
            raise Refusal("card-value-too-large", Message("That can be at most {n}.", n=MOST.get(field, 99)))


class CardValue(Verb):
    name = "card"
    incidental = True
    after_the_end = True
    slots = (Slot("id"), Slot("field"), Slot("value"))

    def seats(self, state: State) -> Iterable[str]:
        return ()

    def check_moment(self, state: State, entry: Entry) -> None:
        pass

    def check(self, state: State, entry: Entry) -> None:
        check_value(*entry.args)

    def perform(self, state: State, entry: Entry) -> None:
        card, field, text = entry.args
        state.card_values = {**state.card_values, (card, field): text}
