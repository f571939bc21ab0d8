"""An entry is one line of a game."""

from typing import NamedTuple


class Entry(NamedTuple):
    verb: str
    args: tuple[str, ...] = ()
    seat: str = ""
    options: tuple[tuple[str, str], ...] = ()

    def option(self, key: str, default: str = "") -> str:
        for name, value in self.options:
            if name == key:
                return value
        return default

    def with_option(self, key: str, value: str) -> "Entry":
        return Entry(self.verb, self.args, self.seat, tuple(sorted({**dict(self.options), key: value}.items())))

    def with_args(self, *args: str) -> "Entry":
        return Entry(self.verb, (*self.args, *args), self.seat, self.options)
