from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message
from companion.rules.model.price import Price
from companion.rules.model.state import Role, State


class Scientist(Role):
    id = "scientist"
    text = N_("Your cures cost 1 card less: usually 4 instead of 5.")

    def price_cure(self, state: State, entry: Entry, price: Price) -> None:
        if entry.seat == self.seat:
            price.changes.append((-1, Message("the Scientist")))
