from collections.abc import Iterable

from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, ByDeck, Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import Role, State
from companion.rules.model.terms import Title
from companion.rules.play.event import EVENTS
from companion.rules.play.hands import discard_stored, need_in_discard, take_played_card
from companion.rules.play.verb import Action


class ContingencyPlanner(Role):
    id = "contingency-planner"
    text = N_(
        "For an action, keep a discarded event on your role card, one at a time. "
        "It is not part of your hand, and leaves the game once played."
    )
    keeps_event = True

    def on_retire(self, state: State) -> None:
        if card := discard_stored(state, self.seat):
            state.note(
                Kind.CHORE,
                ByDeck(
                    "player",
                    Message("Discard the stored {card}.", card=Title(card)),
                    Message("The stored {card} is discarded.", card=Title(card)),
                ),
            )


class Store(Action):
    name = "store"
    exact = True
    label = N_("Store an event")
    hint = N_("Keep an event from the discard pile, one at a time.")
    role = ContingencyPlanner.id
    slots = (Slot("event", N_("Store which event?")),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        if seat in state.stored:
            return ()
        return [self.entry(seat, card) for card in state.player_discard if card in EVENTS]

    def check(self, state: State, entry: Entry) -> None:
        if stored := state.stored.get(entry.seat):
            raise Refusal(
                "one-stored-event",
                Message("Only one event can be stored at a time; play {event} first.", event=Title(stored)),
            )
        need_in_discard(state, entry.args[0])

    def perform(self, state: State, entry: Entry) -> None:
        take_played_card(state, entry.args[0])
        state.stored = {**state.stored, entry.seat: entry.args[0]}
        state.note(
            Kind.ACTION, Message("{player} stored {card}.", player=state.player(entry.seat), card=Title(entry.args[0]))
        )
