"""What the solo game adds to the table."""

from functools import partial

from companion.rules import Entry, State, openings
from companion.table.prompt import Choice, Prompt, WholePage
from companion.table.table import Table
from companion.text import tr, who


def cdc_draw(state: State) -> Entry | None:
    """The CDC's draw, still without its card, if the CDC may draw now."""
    return next((opening for opening in openings(state) if opening.verb == "cdc draw"), None)


def start_prompt(table: Table, first: Entry) -> Prompt:
    """The last page of setup."""
    seat = first.args[0]
    label = tr("{player} starts", player=who(table.state, seat))
    start = Choice(f"pick:{seat}", label, partial(table.enter, first), primary=True)
    lines = [tr("You play first."), tr("The CDC has one action after each of your turns.")]
    return Prompt(tr("All set"), page=WholePage("pieces", lines), buttons=[start])
