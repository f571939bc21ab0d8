"""My box: what the owner has read off their own cards. A new game takes a copy, so later edits leave it alone."""

from collections.abc import Iterable

from companion.record.journal import Journal
from companion.record.saved_game import Box
from companion.rules import Entry
from companion.rules.model.cards import GOALS
from companion.rules.model.lab import SEQUENCES, SPOTS
from companion.rules.play.my_box import FIELDS, KNOWN, WORDS, check_value
from companion.text import Declined, tr

_SEEN = "seen"


class MyBox:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._values = journal.box()

    def value(self, card: str, field: str) -> str | None:
        return self._values.get((card, field)) or KNOWN.get((card, field))

    def enter(self, card: str, field: str, text: str) -> None:
        if field == "vials" and not text:
            raise Declined(tr("A Sequence card has at least one vial. Add the right one first."))
        check_value(card, field, text)
        if field in SPOTS and not any(int(text if spot == field else self.value(card, spot) or 0) for spot in SPOTS):
            raise Declined(tr("A Sequence card has at least one spot. Add the right ones first."))
        self._keep({(card, field): text})

    def _keep(self, values: Box) -> None:
        """An empty text takes a value out."""
        self._values |= values
        self._journal.save_in_box(values)

    def edited(self, card: str) -> list[str]:
        """The fields in which a card differs from what the app came with."""
        return [field for field in FIELDS[card] if self.value(card, field) != KNOWN.get((card, field))]

    def blank_numbers(self, card: str) -> list[str]:
        return [field for field in FIELDS[card] if field not in WORDS and not self.value(card, field)]

    def set_the_rest_to_zero(self, card: str) -> None:
        self._keep({(card, field): "0" for field in self.blank_numbers(card)})

    def reset(self, card: str, *fields: str) -> None:
        """Forget what was entered for these fields, or for all."""
        self._keep({(card, field): "" for field in fields or FIELDS[card]})

    def values(self, card: str) -> dict[str, str]:
        return {field: self.value(card, field) or "" for field in FIELDS[card]}

    def replace(self, card: str, values: dict[str, str]) -> None:
        """Give a card the `values` of one of its kind."""
        self._keep({(card, field): text for field, text in values.items()})

    def fill_in(self, values: Box) -> int:
        """Take the values that this box lacks, and say how many those were."""
        new = {key: text for key, text in values.items() if text and not self._values.get(key)}
        self._journal.save_in_box(new)
        self._values |= new
        return len(new)

    def is_new(self, card: str) -> bool:
        """Whether a Sequence card has yet to be compared with the owner's."""
        return (card, _SEEN) not in self._values

    def mark_seen(self, card: str) -> None:
        self._keep({(card, _SEEN): "yes"})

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
