from collections.abc import Iterable
from dataclasses import replace

from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.play.event import TurnEvent


class SpecialOrders(TurnEvent):
    id = "special-orders"
    exact = True
    box = "brink"
    text = N_(
        "This turn, the current player may spend actions and cards on moving one other pawn, if its owner agrees."
    )
    slots = (Slot("seat", N_("Whose pawn takes the orders?")),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return [self.entry(seat, pawn) for pawn in state.pawns if pawn != state.turn]

    def check(self, state: State, entry: Entry) -> None:
        if entry.args[0] == state.turn:
            raise Refusal(
                "special-orders-other-pawn",
                Message("Special Orders are for a pawn other than {player}'s own.", player=state.player(state.turn)),
            )

    def perform(self, state: State, entry: Entry) -> None:
        replace(self, seat=entry.args[0]).begin(state)

    def lasts(self, state: State) -> Phrase:
        return Message("for {player}'s pawn, {until}", player=state.player(self.seat), until=super().lasts(state))

    def lends_pawns(self, state: State, seat: str) -> Iterable[str]:
        return [self.seat]
