"""What the players tell the app of a board that it does not follow."""

from collections.abc import Iterable

from companion.rules.board import cubes
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Cured, Ending, EndReason
from companion.rules.model.message import Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.seats import BT
from companion.rules.model.slot import Slot
from companion.rules.model.state import Power, State
from companion.rules.model.terms import Title
from companion.rules.play.verb import Moment, Verb, check_event_moment, not_now


class BoardFact(Verb):
    """Like a correction, such an entry is never listed among the legal ones."""

    def may_come(self, moment: Moment) -> bool:
        return False

    def seats(self, state: State) -> Iterable[str]:
        return ()

    def check_moment(self, state: State, entry: Entry) -> None:
        if state.board:
            raise Refusal("needs-cards-only", Message("That is for a game that follows only the cards."))
        if state.step.in_setup or not self.fits(state):
            raise not_now(state)

    def fits(self, state: State) -> bool:
        """Return whether the players can say this at the present step."""
        return state.turn != BT


class CureFound(BoardFact):
    name = "cured"
    slots = (Slot("color"),)

    def _as_action(self, state: State, entry: Entry) -> Entry:
        return Entry("cure", entry.args, state.turn)

    def check(self, state: State, entry: Entry) -> None:
        check_event_moment(state)
        if state.is_cured(entry.args[0]):
            raise Refusal("already-cured", Message("{color} is already cured.", color=Title(entry.args[0])))
        for challenge in state.challenges:
            challenge.check_entry(state, self._as_action(state, entry))

    def perform(self, state: State, entry: Entry) -> None:
        state.diseases[entry.args[0]] = "cured"
        state.emit(Cured(entry.args[0]))
        for power in state.powers_with[Power.on_cure]:
            power.on_cure(state, self._as_action(state, entry))


class Eradication(BoardFact):
    """The cure need not have been entered first, unless the lab must clear its research line."""

    name = "eradicated"
    slots = (Slot("color"),)

    def check(self, state: State, entry: Entry) -> None:
        color = entry.args[0]
        if state.diseases[color] == "eradicated":
            raise Refusal("already-eradicated", Message("{color} is already eradicated.", color=Title(color)))
        if state.lab and not state.is_cured(color):
            raise Refusal("eradication-needs-cure", Message("{color} must be cured first.", color=Title(color)))

    def perform(self, state: State, entry: Entry) -> None:
        if not state.is_cured(entry.args[0]):
            for power in state.powers_with[Power.on_cure]:
                power.on_cure(state, Entry("cure", entry.args, state.turn))
        cubes.eradicate(state, entry.args[0])


_LOSSES = {"outbreaks": EndReason.TOLD_OUTBREAKS, "cubes": EndReason.TOLD_CUBES, "cards": EndReason.TOLD_CARDS}


class Ended(BoardFact):
    name = "ended"
    slots = (Slot("result"), Slot("cause", optional=True))

    def fits(self, state: State) -> bool:
        return True

    def check(self, state: State, entry: Entry) -> None:
        result, *cause = entry.args
        if (result == "win") == bool(cause):
            raise Refusal("ending-cause", Message("A win has no cause, and a loss has one: outbreaks, cubes or cards."))
        if result == "terrorist-win" and (not state.terrorist or state.terrorist_status == "out"):
            raise Refusal("no-terrorist", Message("This game has no Bio-Terrorist."))

    def perform(self, state: State, entry: Entry) -> None:
        result, *cause = entry.args
        state.end(result, Ending(_LOSSES[cause[0]] if cause else EndReason.TOLD_WIN))
