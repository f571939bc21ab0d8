from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import State
from companion.rules.play.event import Event
from companion.rules.play.turn import in_actions_step


class BorrowedTime(Event):
    id = "borrowed-time"
    box = "brink"
    text = N_("The current player has 2 more actions this turn.")

    def check(self, state: State, entry: Entry) -> None:
        if not in_actions_step(state):
            raise Refusal(
                "borrowed-time-too-late",
                Message(
                    "Borrowed Time is played in an actions step, and {player}'s has ended.",
                    player=state.player(state.turn),
                ),
            )

    def perform(self, state: State, entry: Entry) -> None:
        state.actions_left += 2
