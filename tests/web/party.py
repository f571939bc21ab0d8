"""A record played by several people, each of whom makes their own moves on their own device."""

from itertools import accumulate, groupby

from companion.demo.cards_only import CardsPlayer
from companion.rules import apply
from companion.rules.play.verb import VERBS
from tools.touching import taps


def _seat_of(state, entry):
    """Whose move an entry is, or "" if it is the table's."""
    if VERBS[entry.verb].secret:
        return "bt"
    if entry.verb in ("draw", "infect", "bottom", "intensify", "strain", "reveal") and not state.step.in_setup:
        return state.turn
    return entry.seat


def take_seat(evening, table, seat):
    """The table shows a seat's code, and a phone opens it."""
    taps(table, f"menu phones seat:{seat}")
    CardsPlayer(table)._type_pin()
    phone = evening.open(table.client.pages[-1].link).catch_up()
    evening.wait(lambda: type(table.client.pages[-1]).__name__ == "PhonesPage")
    while table.sees("close"):
        table.tap("close")
    return phone


def play_on(table, phones, entries):
    """The table has a camera, and the phones tap their cards."""
    states = accumulate(entries, apply, initial=table.client.referee.state)
    moves = [(phones.get(_seat_of(state, entry), table), entry) for state, entry in zip(states, entries, strict=False)]
    for device, run in groupby(moves, key=lambda move: move[0]):
        CardsPlayer(device, scanning=device is table).go_on([entry for _, entry in run])
