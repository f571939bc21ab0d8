"""Turns in a team game: which team starts, and how partners share their actions and draws."""

from functools import partial

from companion.rules import Entry, State
from companion.rules.challenges.team.challenge import Handover
from companion.table.prompt import Choice, Prompt, WholePage
from companion.table.table import ScannedCard, Table
from companion.text import tr, who


def start_prompt(table: Table, entries: list[Entry]) -> Prompt:
    """The last page of setup. `entries` holds a `first` entry for each team."""
    buttons = []
    for entry in entries:
        label = tr("{player} starts", player=who(table.state, entry.args[0]))
        buttons.append(Choice(f"pick:{entry.args[0]}", label, partial(table.enter, entry)))
    buttons.append(Choice("lot", tr("At random"), partial(table.enter, table.sight.lot(entries)), primary=True))
    lines = [tr("Decide which team begins."), tr("The teams then place their stations, in reverse order.")]
    return Prompt(tr("Who starts?"), page=WholePage("pieces", lines), buttons=buttons)


def partner_acts_next(state: State) -> bool:
    """Whether the current player's actions are followed by the partner's."""
    return isinstance(state.steps[-2], Handover)


def are_partners_draws(state: State, cards: list[ScannedCard]) -> bool:
    """Whether these could be the cards that the partners draw, one each. The camera cannot tell whose is whose."""
    if not state.teams or not cards or state.awaiting not in ("action", "draw"):
        return False
    return all(shown.deck == "player" and state.player_deck.holds(shown.card) for shown in cards)
