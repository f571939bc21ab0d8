"""What the table knows of the Bio-Terrorist: his last sighting, and where he could be."""

from companion.analysis.whereabouts import ANYWHERE, Trail, narrow
from companion.referee.move import Move
from companion.rules import State
from companion.rules.model.terrorist import CHALLENGE
from companion.scene.board import Mark, Overlay
from companion.scene.pieces import Tone
from companion.table.running_total import RunningTotal
from companion.text import count, status_name, title, tr, trn


def reminders(state: State) -> list[str]:
    if not (terrorist := state.terrorist):
        return []
    if not state.board and state.terrorist_status == "hidden":
        # Only the board shows whether he is spotted.
        return [tr("{name}: {text}", name=title(CHALLENGE), text=count(len(terrorist.held), "card"))]
    if terrorist.on_board:
        status = tr("spotted in {city}", city=title(terrorist.on_board))
    elif state.terrorist_status == "hidden" and terrorist.last_seen:
        status = tr("hidden, last seen in {city}", city=title(terrorist.last_seen))
    else:
        status = status_name(state.terrorist_status)
    return [tr("Bio-Terrorist: {status}; {cards}", status=status, cards=count(len(terrorist.held), "card"))]


def overlay(cities: frozenset[str], name: str) -> Overlay:
    marks = tuple(Mark(city, Tone.SECRET, icon="incognito") for city in sorted(cities))
    return Overlay(
        marks, trn("{player} can only be in {n} city.", "{player} is in one of {n} cities.", len(cities), player=name)
    )


def _narrowed(trail: Trail, before: Move | None, move: Move) -> Trail:
    return narrow(trail, before.state, move.state, move.happenings, move.entries) if before else trail


def tracker() -> RunningTotal[Trail]:
    return RunningTotal(ANYWHERE, _narrowed)
