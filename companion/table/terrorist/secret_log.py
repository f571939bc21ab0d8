"""The Bio-Terrorist's location sheet, in the rulebook's notation."""

from collections.abc import Sequence

from companion.referee.move import Move
from companion.rules.challenges.bio_terrorist.actions import TerroristAction
from companion.rules.model.seats import BT
from companion.rules.play.verb import VERBS
from companion.text import N_, say, title, tr, trc

# Translators: keep the letters I, R, S, D, E and C, which the log uses in every language.
KEY = N_(
    "A city: you went there. I: infected locally. R: infected remotely. S: sabotage. D: drew. E: escaped. C: captured."
)


def lines(moves: Sequence[Move]) -> list[str]:
    return [" ".join(row).strip() for row in rows(moves)]


def rows(moves: Sequence[Move]) -> list[tuple[str, str]]:
    """A heading and notes for the Bio-Terrorist's start, and for each of his turns so far."""
    sheet: list[list[str]] = []
    turns, was_his = 0, False
    for move in moves:
        for entry in move.entries:
            verb = VERBS[entry.verb]
            if isinstance(verb, TerroristAction):
                sheet[-1].append(say(verb.notation(entry)))
            elif entry.verb == "capture" and sheet:
                sheet[-1].append("C")
            elif entry.verb in ("bt start", "set pawn bt"):
                sheet = sheet or [[trc("location sheet", "Start")]]
                city = title(entry.args[0])
                sheet[-1].append(city if entry.verb == "bt start" else tr("{city} (corrected)", city=city))
        if move.state.turn == BT and not was_his:
            turns += 1
            sheet.append([str(turns)])
        was_his = move.state.turn == BT
    return [(head, " · ".join(notes)) for head, *notes in sheet]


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
