"""A refusal is the rules' answer to an entry that cannot be."""

from companion.rules.model.message import Joined, Message, Phrase, Value


class Refusal(Exception):
    """The entry breaks a rule. `str` gives the reason in English, with what would make the entry legal."""

    def __init__(self, rule: str, message: Phrase) -> None:
        super().__init__(rule, message)
        self.rule = rule
        """The rule's id, such as "drive-one-link". It stays the same when the wording changes."""
        self.message = message

    @property
    def values(self) -> dict[str, Value]:
        """Return what the message is about, by the names of its fields."""
        parts = self.message.parts if isinstance(self.message, Joined) else [self.message]
        return {name: value for part in parts if isinstance(part, Message) for name, value in part.values}

    def __str__(self) -> str:
        return str(self.message)


class Forbidden(Refusal):
    """A rule forbids the entry, but the pieces would allow it, so the table may overrule that rule."""


class Unreadable(Refusal):
    """The entry is not written in the notation, so no rule could judge it."""
