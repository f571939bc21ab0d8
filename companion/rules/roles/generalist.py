from companion.rules.model.message import N_
from companion.rules.model.state import Role


class Generalist(Role):
    id = "generalist"
    box = "brink"
    text = N_("You have 5 actions a turn instead of 4.")

    def actions(self, seat: str, actions: int) -> int:
        return actions + 1 if seat == self.seat else actions
