"""One place for a word in an entry."""

from typing import NamedTuple

from companion.rules.model.entry import Entry


class Slot(NamedTuple):
    kind: str
    ask: str = ""
    """The question that the screen puts when there is a choice."""
    key: str = ""
    """An option has a key, and is written key=value."""
    optional: bool = False
    many: bool = False
    """The last argument may take any number of words."""
    absent: str = ""
    """What leaving it out means, as a choice on the screen."""
    early: bool = False
    """The screen asks for this option before the arguments."""
    unnamed: bool = False
    """In a game without a board, `?` may stand for a card that nobody named."""

    def usage(self) -> str:
        word = "CITY:COLOR" if self.kind == "cube" else self.kind.upper().replace(" ", "-")
        if self.key:
            word = f"{self.key}={word}"
        elif self.many:
            word += "..."
        return f"[{word}]" if self.optional else word

    def values(self, entry: Entry, position: int) -> tuple[str, ...]:
        """Return this slot's words in an entry, given its position in the form."""
        if self.key:
            return (value,) if (value := entry.option(self.key)) else ()
        return entry.args[position:] if self.many else entry.args[position : position + 1]
