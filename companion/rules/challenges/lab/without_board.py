"""The lab in a game that follows only the cards. It takes samples as they come, and asks for no player card."""

from companion.rules.board import cubes
from companion.rules.cards_only.facts import BoardFact
from companion.rules.challenges.lab import lines
from companion.rules.challenges.lab.actions import characterize, check_testable, check_uncharacterized, check_vial
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.model.terms import ColorName, LabPlace, Title


class LabFact(BoardFact):
    challenge = lines.CHALLENGE

    def fits(self, state: State) -> bool:
        return state.step.allows_events()


class Sampled(LabFact):
    name = "sampled"
    slots = (Slot("color"), Slot("sample dish"))

    def check(self, state: State, entry: Entry) -> None:
        if state.diseases[entry.args[0]] == "eradicated":
            raise Refusal("already-eradicated", Message("{color} is already eradicated.", color=Title(entry.args[0])))

    def perform(self, state: State, entry: Entry) -> None:
        color, dish = entry.args
        cubes.shift(state, dish, color, 1)
        state.note(
            Kind.ACTION, Message("1 {color} goes in {dish}.", color=ColorName(color), dish=LabPlace(dish)), color
        )


class Characterized(LabFact):
    name = "characterized"
    slots = (Slot("line"), Slot("color"))

    def check(self, state: State, entry: Entry) -> None:
        check_uncharacterized(state, entry.args[0])
        check_vial(state, *entry.args)

    def perform(self, state: State, entry: Entry) -> None:
        name, color = entry.args
        text = Message("Put the city card and the {color} vial on {line}.", color=ColorName(color), line=LabPlace(name))
        state.note(Kind.CHORE, text, color)
        characterize(state, name, color)


class Tested(LabFact):
    name = "tested"
    slots = (Slot("line"),)

    def check(self, state: State, entry: Entry) -> None:
        check_testable(state, entry.args[0])

    def perform(self, state: State, entry: Entry) -> None:
        name = entry.args[0]
        line = state.lines[name] = state.lines[name]._replace(tested=True)
        text = Message(
            "Put the city card on the test space of {line}, and take 1 {color} off any city.",
            line=LabPlace(name),
            color=ColorName(line.color or ""),
        )
        state.note(Kind.CHORE, text)
