from collections.abc import Iterable

from companion.rules.actions.move import by_city
from companion.rules.actions.share import check_together, players_with
from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message
from companion.rules.model.slot import Slot
from companion.rules.model.state import Role, State
from companion.rules.play.hands import hand_over, need_city_card
from companion.rules.play.verb import Action, Moment, check_event_moment, check_turn, not_now


class Epidemiologist(Role):
    id = "epidemiologist"
    box = "brink"
    text = N_("Once in your own turn, for no action, a willing player in your city hands you any city card.")
    lab_text = N_("In the Lab, Process a Sample once a turn for free.")
    has_lab_card = True
    free_lab_actions = ("process",)


class Consult(Action):
    name = "consult"
    exact = True
    label = N_("Consult")
    hint = N_("Once a turn, for free, a player here hands you a city card.")
    role = Epidemiologist.id
    base_cost = 0
    once_a_turn = True
    slots = (Slot("card", N_("Take which card?")), Slot("seat", N_("Take it from whom?"), key="from"))

    def may_come(self, moment: Moment) -> bool:
        return True

    def seats(self, state: State) -> Iterable[str]:
        return [state.turn] if state.turn and self.open_to(state, state.turn) else ()

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        found: list[Entry] = []
        if state.overruling or self.name not in state.marks:
            for other in players_with(state, seat):
                ways = by_city(self.name, (), seat, (("from", other),))
                found += [ways[card] for card in state.city_cards(other)]
        return found

    def check_moment(self, state: State, entry: Entry) -> None:
        # It is no action, so it is open for her whole turn, outside the resolving of a card or of the hand limit.
        check_event_moment(state)
        if state.awaiting == "discard":
            raise not_now(state)
        check_turn(state, entry.seat)

    def check(self, state: State, entry: Entry) -> None:
        giver = entry.option("from")
        check_together(state, entry.seat, giver, Message("Consulting"))
        need_city_card(state, giver, entry.args[0])

    def perform(self, state: State, entry: Entry) -> None:
        hand_over(state, entry.option("from"), entry.seat, entry.args[0])
