"""What the solo game adds to the table."""

from companion.rules import Entry, State, openings


def cdc_draw(state: State) -> Entry | None:
    """The CDC's draw, still without its card, if the CDC may draw now."""
    return next((opening for opening in openings(state) if opening.verb == "cdc draw"), None)
