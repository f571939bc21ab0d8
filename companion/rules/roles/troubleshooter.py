from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Plural
from companion.rules.model.state import Role, State


class Troubleshooter(Role):
    id = "troubleshooter"
    box = "brink"
    text = N_(
        "As your turn starts, look at as many top infection cards as the rate, and keep their order. "
        "For your own Direct Flights, show the card and keep it."
    )

    def keeps_flight_card(self, seat: str) -> bool:
        return seat == self.seat

    def on_turn_start(self, state: State) -> None:
        cards = min(state.infection_rate, state.infection_deck.size)
        if state.turn == self.seat and cards:
            state.note(
                Kind.LOOK,
                Plural(
                    "{player}: look at the top {n} infection card.",
                    "{player}: look at the top {n} infection cards.",
                    cards,
                    player=state.player(self.seat),
                ),
            )
