"""The table is the truth: it may overrule a rule for one entry, or the order that the rules give a deck."""

from collections.abc import Iterable

from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Overruled
from companion.rules.model.message import Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.play.verb import Verb


class Overrule(Verb):
    """The next entry passes wherever the rules would `forbid` it."""

    name = "overrule"
    incidental = True

    def seats(self, state: State) -> Iterable[str]:
        return ()

    def check_moment(self, state: State, entry: Entry) -> None:
        pass

    def perform(self, state: State, entry: Entry) -> None:
        state.overruling = True


class Mixed(Verb):
    """From here on, any unseen card of this deck may come."""

    name = "mixed"
    slots = (Slot("deck"),)

    def seats(self, state: State) -> Iterable[str]:
        return ()

    def check_moment(self, state: State, entry: Entry) -> None:
        if state.step.in_setup:
            raise Refusal("mixed-during-setup", Message("During setup a deck has no order yet that could be wrong."))

    def perform(self, state: State, entry: Entry) -> None:
        if entry.args[0] == "player":
            state.player_deck = state.player_deck.mixed()
            state.emit(Overruled("deck-order", Message("The player deck is not in the order that the rules give it.")))
        else:
            deck = state.infection_deck
            state.infection_deck = deck.mixed()
            if terrorist := state.terrorist:
                held = tuple(card._replace(shuffle=deck.shuffles) for card in terrorist.held)
                state.terrorist = terrorist._replace(held=held)
            state.emit(
                Overruled("deck-order", Message("The infection deck is not in the order that the rules give it."))
            )
