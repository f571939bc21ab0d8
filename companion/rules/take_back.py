"""Remarks in the log: a step that had shown something was taken back, or a PIN was replaced. They change nothing."""

from collections.abc import Iterable
from typing import ClassVar

from companion.rules.entry import Entry
from companion.rules.form import TEAMS, Slot, unknown
from companion.rules.language import later, tr
from companion.rules.state import State
from companion.rules.terrorist import BT
from companion.rules.verb import VERBS, Verb
from companion.rules.words import title

REMARK = "remark"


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
    "search": later("Taken back: a move that searched for the Bio-Terrorist."),
    "sighting": later("Taken back: a sighting of the Bio-Terrorist."),
    "cards": later("Taken back: cards that the app had shown."),
    "secret-cards": later("Taken back: cards that the app had shown to the Bio-Terrorist."),
    "ending": later("Taken back: an ending that had opened the game's secrets."),
}


class TookBack(Remark):
    name = "took-back"
    words = tuple(_TAKEN_BACK)

    def perform(self, state: State, entry: Entry) -> None:
        state.say(REMARK, tr(_TAKEN_BACK[entry.args[0]]))


class PinReset(Remark):
    name = "pin-reset"
    words = (BT, *TEAMS)

    def perform(self, state: State, entry: Entry) -> None:
        if entry.args[0] == BT:
            state.say(REMARK, tr("The Bio-Terrorist has a new PIN."))
        else:
            state.say(REMARK, tr("{team} has a new PIN.", team=title(entry.args[0])))
