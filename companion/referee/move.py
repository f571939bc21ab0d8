"""A move: the entries of one deliberate act, and the state that they lead to."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from companion.record import format_entry
from companion.record.migration import migrated
from companion.record.progress import SavedMove, is_secret_move, usual_author
from companion.rules import Entry, Refusal, State, Viewer, apply, seen_entries, view
from companion.rules.corrections.correction import Correction
from companion.rules.corrections.remarks import is_remark
from companion.rules.model.happenings import Happening, Kind
from companion.rules.model.viewer import PLAYERS
from companion.rules.play.verb import VERBS
from companion.rules.play.views import is_secret, is_shown, keeps_secrets, public, seen_happenings


@dataclass(frozen=True)
class Move:
    """What one touch or scan entered, and so what one undo takes back."""

    entries: tuple[Entry, ...]
    state: State
    happenings: tuple[Happening, ...]
    copies: str
    author: str
    """The id of the viewer who made it."""
    attempt: int = 0
    """See `SavedMove.attempt`."""

    @classmethod
    def play(
        cls, state: State, entries: Iterable[Entry], copies: str = "", author: str = "", attempt: int = 0
    ) -> "Move":
        entries = tuple(entries)
        happenings: list[Happening] = []
        for entry in entries:
            state = apply(state, entry)
            happenings += state.happenings
        return cls(entries, state, tuple(happenings), copies, author or usual_author(entries), attempt)

    def played_from(self, state: State, entries: Iterable[Entry] | None = None) -> "Move":
        """The same move made from another state, or with other entries."""
        return Move.play(state, self.entries if entries is None else entries, self.copies, self.author, self.attempt)

    @cached_property
    def secret(self) -> bool:
        """Whether the Bio-Terrorist made it."""
        return bool(self.entries) and is_secret_move(self.entries)

    @property
    def is_secret_correction(self) -> bool:
        return is_secret_correction(self.entries)

    @cached_property
    def seen(self) -> "Move":
        """What the players' screen may know of it."""
        if not keeps_secrets(self.state):
            return self
        entries = tuple(entry for entry in self.entries if is_shown(entry))
        happenings = seen_happenings(self.state, PLAYERS, self.happenings)
        return replace(self, entries=entries, state=public(self.state), happenings=happenings, attempt=0)

    def seen_by(self, viewer: Viewer, before: State) -> "Move":
        """`before` is the whole state that it was made from."""
        if viewer == PLAYERS:
            return self.seen
        if viewer not in self._views:
            entries = seen_entries(before, viewer, self.entries)
            happenings = seen_happenings(self.state, viewer, self.happenings)
            state = view(self.state, viewer)
            self._views[viewer] = replace(self, entries=entries, state=state, happenings=happenings, attempt=0)
        return self._views[viewer]

    @cached_property
    def _views(self) -> dict[Viewer, "Move"]:
        return {}

    def followed_by(self, later: "Move") -> "Move":
        copies = f"{self.copies} {later.copies}".strip()
        entries, happenings = self.entries + later.entries, self.happenings + later.happenings
        return replace(self, entries=entries, state=later.state, happenings=happenings, copies=copies)

    @property
    def remarks(self) -> list[Entry]:
        return [entry for entry in self.entries if is_remark(entry)]

    def without_remarks(self) -> "Move":
        if not self.remarks:
            return self
        entries = tuple(entry for entry in self.entries if not is_remark(entry))
        happenings = tuple(happening for happening in self.happenings if happening.kind != Kind.REMARK)
        return replace(self, entries=entries, happenings=happenings)

    def saved(self) -> SavedMove:
        return SavedMove("\n".join(map(format_entry, self.entries)), self.copies, self.author, self.attempt)


def is_secret_correction(entries: Sequence[Entry]) -> bool:
    """Whether the Bio-Terrorist corrects his place or his hand with these entries."""
    return bool(entries) and all(is_secret(entry) and isinstance(VERBS[entry.verb], Correction) for entry in entries)


def _stored_move(state: State, saved: SavedMove) -> Move:
    entries = saved.parsed()
    try:
        return Move.play(state, entries, saved.copies, saved.author, saved.attempt)
    except Refusal:
        return Move.play(state, migrated(state, entries), saved.copies, saved.author, saved.attempt)


def replayed(state: State, saved: Iterable[SavedMove]) -> list[Move]:
    """Saved moves, as far as they are legal."""
    moves = []
    with suppress(Refusal):
        for move in saved:
            moves.append(_stored_move(state, move))
            state = moves[-1].state
    return moves
