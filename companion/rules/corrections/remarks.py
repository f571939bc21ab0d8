"""Remarks in the log: a step that had shown something was taken back, or a PIN or a Goal was replaced."""

from collections.abc import Iterable
from typing import ClassVar

from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Message
from companion.rules.model.seats import BT, TEAMS
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.model.terms import Title
from companion.rules.play.form import unknown
from companion.rules.play.verb import VERBS, Verb


class Remark(Verb):
    incidental = True
    after_the_end = True
    slots = (Slot("word"),)
    words: ClassVar[tuple[str, ...]]

    def seats(self, state: State) -> Iterable[str]:
        return ()

    def check_moment(self, state: State, entry: Entry) -> None:
        pass

    def check(self, state: State, entry: Entry) -> None:
        if entry.args[0] not in self.words:
            raise unknown(entry.args[0], "word", self.words)


def is_remark(entry: Entry) -> bool:
    return isinstance(VERBS[entry.verb], Remark)


_TAKEN_BACK = {
    "search": N_("Taken back: a move that searched for the Bio-Terrorist."),
    "sighting": N_("Taken back: a sighting of the Bio-Terrorist."),
    "cards": N_("Taken back: cards that the app had shown."),
    "secret-cards": N_("Taken back: cards that the app had shown to the Bio-Terrorist."),
    "ending": N_("Taken back: an ending that had revealed the game's secrets."),
}


class TookBack(Remark):
    name = "took-back"
    words = tuple(_TAKEN_BACK)

    def perform(self, state: State, entry: Entry) -> None:
        state.note(Kind.REMARK, Message(_TAKEN_BACK[entry.args[0]]))


class PinReset(Remark):
    name = "pin-reset"
    words = (BT, *TEAMS)

    def perform(self, state: State, entry: Entry) -> None:
        if entry.args[0] == BT:
            state.note(Kind.REMARK, Message("The Bio-Terrorist has a new PIN."))
        else:
            state.note(Kind.REMARK, Message("{team} has a new PIN.", team=Title(entry.args[0])))


class GoalChanged(Remark):
    name = "goal-changed"
    words = TEAMS

    def perform(self, state: State, entry: Entry) -> None:
        state.note(Kind.REMARK, Message("{team} has named another Goal card.", team=Title(entry.args[0])))
