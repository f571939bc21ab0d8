from collections.abc import Iterable

from companion.rules.model.entry import Entry
from companion.rules.model.message import N_
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.play.event import Event
from companion.rules.play.game import change_role, need_unused_role, unused_roles
from companion.rules.play.verb import make_entry


class NewAssignment(Event):
    id = "new-assignment"
    exact = True
    box = "brink"
    text = N_("One player trades their role for any that is not in use.")
    slots = (Slot("seat", N_("Who changes role?")), Slot("role", N_("To which role?")))

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        roles = unused_roles(state)
        return [make_entry(self.name, seat, (player, role)) for player in state.roles for role in roles]

    def check(self, state: State, entry: Entry) -> None:
        need_unused_role(state, entry.args[1])

    def perform(self, state: State, entry: Entry) -> None:
        change_role(state, *entry.args)
