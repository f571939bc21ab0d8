from companion.rules.model.message import N_
from companion.rules.model.state import Role


class Researcher(Role):
    id = "researcher"
    text = N_("In Share Knowledge any city card may leave your hand, on your turn or the taker's.")
    lab_text = N_("In the Lab, Sequence a Disease once a turn for free.")
    has_lab_card = True
    free_lab_actions = ("sequence",)

    def gives_any_card(self, seat: str) -> bool:
        return seat == self.seat
