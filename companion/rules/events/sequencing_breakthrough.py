from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.price import Price
from companion.rules.model.state import State
from companion.rules.model.terms import Title
from companion.rules.play.event import LastingEvent


class SequencingBreakthrough(LastingEvent):
    id = "sequencing-breakthrough"
    exact = True
    box = "lab"
    text = N_("The next cure, whoever discovers it, takes 1 card fewer.")
    face_up = True

    def lasts(self, state: State) -> Phrase:
        return Message("until the next cure")

    def price_cure(self, state: State, entry: Entry, price: Price) -> None:
        price.changes.append((-1, Title(self.id)))

    def on_cure(self, state: State, entry: Entry) -> None:
        self.expire(state)
