"""A move: the entries of one deliberate act, and the state that they lead to."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from companion.record import format_entry, parse_entry
from companion.record.migration import migrated
from companion.record.progress import SavedMove
from companion.rules import Entry, Refusal, State, Viewer, apply, seen_entries, view
from companion.rules.corrections.remarks import is_remark
from companion.rules.model.happenings import Happening, Kind
from companion.rules.model.viewer import PLAYERS
from companion.rules.play.views import is_secret, is_shown, keeps_secrets, public, seen_happenings


@dataclass(frozen=True)
class Move:
    """What one touch or scan entered, and so what one undo takes back."""

    entries: tuple[Entry, ...]
    state: State
    happenings: tuple[Happening, ...]
    copies: str

    @classmethod
    def play(cls, state: State, entries: Iterable[Entry], copies: str = "") -> "Move":
        entries = tuple(entries)
        happenings: list[Happening] = []
        for entry in entries:
            state = apply(state, entry)
            happenings += state.happenings
        return cls(entries, state, tuple(happenings), copies)

    @cached_property
    def secret(self) -> bool:
        """The Bio-Terrorist made it."""
        return is_secret(self.entries[-1]) and self.entries[0].verb != "game"

    @cached_property
    def seen(self) -> "Move":
        """What the players' screen may know of it."""
        if not keeps_secrets(self.state):
            return self
        entries = tuple(entry for entry in self.entries if is_shown(entry))
        happenings = seen_happenings(self.state, PLAYERS, self.happenings)
        return replace(self, entries=entries, state=public(self.state), happenings=happenings)

    def seen_by(self, viewer: Viewer, before: State) -> "Move":
        """`before` is the whole state that it was made from."""
        if viewer == PLAYERS:
            return self.seen
        if viewer not in self._views:
            entries = seen_entries(before, viewer, self.entries)
            happenings = seen_happenings(self.state, viewer, self.happenings)
            self._views[viewer] = replace(self, entries=entries, state=view(self.state, viewer), happenings=happenings)
        return self._views[viewer]

    @cached_property
    def _views(self) -> dict[Viewer, "Move"]:
        return {}

    def followed_by(self, later: "Move") -> "Move":
        copies = f"{self.copies} {later.copies}".strip()
        return Move(self.entries + later.entries, later.state, self.happenings + later.happenings, copies)

    @property
    def remarks(self) -> list[Entry]:
        return [entry for entry in self.entries if is_remark(entry)]

    def without_remarks(self) -> "Move":
        if not self.remarks:
            return self
        entries = tuple(entry for entry in self.entries if not is_remark(entry))
        happenings = tuple(happening for happening in self.happenings if happening.kind != Kind.REMARK)
        return Move(entries, self.state, happenings, self.copies)

    def saved(self) -> SavedMove:
        return SavedMove("\n".join(map(format_entry, self.entries)), self.copies)


def _stored_move(state: State, entries: list[Entry], copies: str) -> Move:
    try:
        return Move.play(state, entries, copies)
    except Refusal:
        return Move.play(state, migrated(state, entries), copies)


def replayed(state: State, saved: Iterable[tuple[str, str]]) -> list[Move]:
    """Saved moves, as far as they are legal."""
    moves = []
    with suppress(Refusal):
        for lines, copies in saved:
            moves.append(_stored_move(state, [parse_entry(line) for line in str(lines).split("\n")], copies))
            state = moves[-1].state
    return moves
