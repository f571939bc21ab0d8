from collections.abc import Iterable

from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Message
from companion.rules.model.state import Role, State
from companion.rules.model.terms import Title
from companion.rules.play.hands import HandLimit, gain, need_in_discard, take_played_card
from companion.rules.play.verb import Action


class Archivist(Role):
    id = "archivist"
    box = "brink"
    text = N_(
        "You may hold 8 cards. Once a turn, for an action, take the card of your city from the player discard pile."
    )

    def hand_limit(self, state: State, seat: str, limit: int) -> int:
        return limit + 1 if seat == self.seat else limit

    def on_retire(self, state: State) -> None:
        state.push(HandLimit(self.seat))


class Retrieve(Action):
    name = "retrieve"
    label = N_("Retrieve a card")
    hint = N_("Once a turn, take your city's card from the discard pile.")
    role = Archivist.id
    once_a_turn = True

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return [self.entry(seat)] if state.overruling or state.pawns[seat] in state.player_discard else ()

    def check(self, state: State, entry: Entry) -> None:
        need_in_discard(state, state.pawns[entry.seat])

    def perform(self, state: State, entry: Entry) -> None:
        card = state.pawns[entry.seat]
        take_played_card(state, card)
        gain(state, entry.seat, card)
        state.note(
            Kind.ACTION,
            Message("{player} took {card} from the discard pile.", player=state.player(entry.seat), card=Title(card)),
        )
