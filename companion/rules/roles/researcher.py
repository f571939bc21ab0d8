from companion.rules.model.message import N_
from companion.rules.model.state import Role


class Researcher(Role):
    id = "researcher"
    text = N_("When you share knowledge you may give any city card, on your turn or the other player's.")
    lab_text = N_("In the Lab, Sequence a Disease once a turn for free.")
    has_lab_card = True
    free_lab_actions = ("sequence",)

    def gives_any_card(self, seat: str) -> bool:
        return seat == self.seat
