"""The Bio-Terrorist's turn, which follows each player's."""

from collections.abc import Iterable

from companion.rules.challenges.bio_terrorist import hand
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.seats import BT
from companion.rules.model.slot import Slot
from companion.rules.model.state import HAND_LIMIT, State, Step
from companion.rules.model.terms import Title
from companion.rules.model.terrorist import CHALLENGE
from companion.rules.play.turn import begin_turn, seat_after
from companion.rules.play.verb import Moment, Verb, not_now

ACTIONS = 2


def give_turn(state: State) -> None:
    state.terrorist = state.bt._replace(free_drive=True, follows=state.bt.follows if state.turn == BT else state.turn)
    state.turn, state.marks = BT, frozenset()
    state.allowance = state.actions_left = ACTIONS
    state.steps = []
    state.push(TerroristActions(), NextPlayersTurn())


class TerroristActions(Step, frozen=True):
    awaits = "action"
    no_events = N_("No event is played in the Bio-Terrorist's turn.")

    def prompt(self, state: State) -> Phrase:
        return Message("It is the Bio-Terrorist's turn")


class TerroristHandLimit(Step, frozen=True):
    awaits = "discard"
    no_events = TerroristActions.no_events

    def run(self, state: State) -> bool:
        if len(state.bt.held) > HAND_LIMIT:
            return False
        state.steps.pop()
        return True

    def prompt(self, state: State) -> Phrase:
        return Message("The Bio-Terrorist must discard down to {n} cards", n=HAND_LIMIT)


class NextPlayersTurn(Step, frozen=True):
    def run(self, state: State) -> bool:
        begin_turn(state, seat_after(state, state.bt.follows))
        return True


class TerroristVerb(Verb):
    """An entry that the Bio-Terrorist makes in his own turn."""

    challenge = CHALLENGE
    secret = True
    awaited = "action"

    def may_come(self, moment: Moment) -> bool:
        return moment.turn == BT and super().may_come(moment)

    def seats(self, state: State) -> Iterable[str]:
        return super().seats(state) if state.turn == BT else ()

    def check_moment(self, state: State, entry: Entry) -> None:
        if state.turn != BT:
            raise not_now(state)
        super().check_moment(state, entry)


class TerroristEnd(TerroristVerb):
    name = "bt end"
    exact = True
    label = N_("End turn")

    def perform(self, state: State, entry: Entry) -> None:
        state.steps.pop()


class TerroristDiscard(TerroristVerb):
    name = "bt discard"
    exact = True
    label = N_("Discard")
    awaited = "discard"
    slots = (Slot("infection card", N_("Discard which card?")),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return (self.entry("", card) for card in state.bt.hand)

    def check_moment(self, state: State, entry: Entry) -> None:
        if state.turn == BT and state.awaiting == "action":
            raise Refusal(
                "discard-only-over-limit",
                Message("The Bio-Terrorist discards only with more than {n} cards in hand.", n=HAND_LIMIT),
            )
        super().check_moment(state, entry)

    def check(self, state: State, entry: Entry) -> None:
        hand.need_held(state, entry.args[0], Message("Discarding it"))

    def perform(self, state: State, entry: Entry) -> None:
        hand.discard(state, entry.args)
        state.note(Kind.CHORE, Message("The Bio-Terrorist discards {card}.", card=Title(entry.args[0])))
