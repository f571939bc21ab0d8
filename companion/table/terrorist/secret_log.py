"""The Bio-Terrorist's location sheet, as sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.referee.move import Move
from companion.rules import Entry, State
from companion.rules.challenges.bio_terrorist.actions import TerroristAction, TerroristMove
from companion.rules.model.seats import BT
from companion.rules.play.verb import VERBS
from companion.text import listing, say, terrorist_name, title, tr


class Row(NamedTuple):
    turn: int
    """It is 0 for the start."""
    deeds: list[str]

    def heading(self) -> str:
        return tr("Turn {number}", number=self.turn) if self.turn else tr("Setup")


def deed(entry: Entry, city: str) -> str:
    """What an entry made in this city adds to the sheet, as the rest of a sentence about the Bio-Terrorist."""
    if isinstance(verb := VERBS[entry.verb], TerroristAction):
        return say(verb.deed(entry, city))
    if entry.verb == "bt start":
        return tr("started in {city}", city=title(entry.args[0]))
    if entry.verb == "set pawn bt":
        return tr("was put in {city} by a correction", city=title(entry.args[0]))
    return tr("was captured") if entry.verb in ("capture", "captured") else ""


def sentence(state: State, deeds: Sequence[str]) -> str:
    if not deeds:
        return tr("{player} did nothing.", player=terrorist_name(state))
    return tr("{player} {deeds}.", player=terrorist_name(state), deeds=listing(deeds))


def rows(moves: Sequence[Move]) -> list[Row]:
    """The start, if it is known, and each of the Bio-Terrorist's turns so far."""
    sheet, city, was_his = [Row(0, [])], "", False
    for move in moves:
        for entry in move.entries:
            if done := deed(entry, city):
                sheet[-1].deeds.append(done)
            if isinstance(VERBS[entry.verb], TerroristMove) or entry.verb in ("bt start", "set pawn bt"):
                city = entry.args[0]
        if move.state.turn == BT and not was_his:
            sheet.append(Row(len(sheet), []))
        was_his = move.state.turn == BT
    return sheet if sheet[0].deeds else sheet[1:]


def lines(moves: Sequence[Move]) -> list[str]:
    """A turn that is under way is left out until something has been done in it."""
    state, sheet = moves[-1].state, rows(moves)
    if state.turn == BT and not sheet[-1].deeds:
        sheet.pop()
    return [tr("{name}: {text}", name=row.heading(), text=sentence(state, row.deeds)) for row in sheet]


def warning(moves: Sequence[Move]) -> str:
    """Warn the Bio-Terrorist that the players drew a card that he had entered as his, until he corrects his hand."""
    for move in reversed(moves):
        for entry in move.entries:
            if entry.verb == "set hand bt":
                return ""
            if entry.verb == "bt swap" and entry.args[1] in moves[-1].state.bt.hand:
                return tr(
                    "The table drew {card}, so that is not your card. Correct your hand.", card=title(entry.args[0])
                )
    return ""
