"""The boxes, and the ids of the cards other than cities."""

from companion.rules.model.cities import COLORS, PURPLE
from companion.rules.model.message import N_

BOXES = {"base": N_("Pandemic"), "brink": N_("On the Brink"), "lab": N_("In the Lab")}
UNKNOWN = "?"
"""This stands for a card that the viewer may not see, or that nobody has named."""
BONUSES = tuple(f"bonus-{number}" for number in range(1, 11))
MUTATION = "mutation"
GOALS = tuple(f"goal-{number}" for number in range(1, 9))
AWARD_NAMES = (
    *(f"{feat}-{what}" for what in (*COLORS, PURPLE, "strain") for feat in ("cure", "eradicate")),
    *("first-cure", "first-eradication", "last-purple"),
)

# Each event and epidemic enters its id here, with its box, when it registers itself.
EVENT_CARDS: dict[str, str] = {}
EPIDEMIC_CARDS: dict[str, str] = {}
