"""My box: what the owner has read off their own cards. A new game takes a copy, so later edits leave it alone."""

from collections.abc import Iterable

from companion.record.journal import Journal
from companion.rules import Entry
from companion.rules.model.cards import GOALS
from companion.rules.model.lab import SEQUENCES
from companion.rules.play.my_box import FIELDS, KNOWN, check_value

_SEEN = "seen"


class MyBox:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._values = journal.box()

    def value(self, card: str, field: str) -> str | None:
        return self._values.get((card, field)) or KNOWN.get((card, field))

    def enter(self, card: str, field: str, text: str) -> None:
        check_value(card, field, text)
        self._keep(card, field, text)

    def _keep(self, card: str, field: str, text: str) -> None:
        self._values[card, field] = text
        self._journal.save_in_box({(card, field): text})

    def fill_in(self, values: dict[tuple[str, str], str]) -> int:
        """Take the values that this box lacks, and say how many those were."""
        new = {key: text for key, text in values.items() if key not in self._values}
        self._journal.save_in_box(new)
        self._values |= new
        return len(new)

    def is_new(self, card: str) -> bool:
        """Whether a Sequence card has yet to be compared with the owner's."""
        return (card, _SEEN) not in self._values

    def mark_seen(self, card: str) -> None:
        self._keep(card, _SEEN, "yes")

    def knows_goals(self) -> bool:
        return all(self.value(goal, field) for goal in GOALS for field in FIELDS[goal][:3])

    def entries(self, cards: Iterable[str]) -> list[Entry]:
        return [
            Entry("card", (card, field, text))
            for card in cards
            for field in FIELDS[card]
            if (text := self._values.get((card, field)))
        ]

    def entries_for(self, challenges: Iterable[str]) -> list[Entry]:
        cards = {"lab": list(SEQUENCES), "team": [card for card in FIELDS if card not in SEQUENCES]}
        return self.entries(card for challenge in challenges for card in cards.get(challenge, ()))
