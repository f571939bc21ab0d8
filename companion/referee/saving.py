"""Keeping the journal up to date with a game, also while it cannot be written."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Protocol

from companion.record.journal import Journal
from companion.record.progress import Bookmark, Fix, Replaced
from companion.record.saved_game import SavePoint, Summary
from companion.record.storage_errors import StorageError
from companion.referee.dealer import shown_by
from companion.referee.move import Move
from companion.rules import State
from companion.rules.challenges.team import prestige
from companion.rules.model.seats import team_of

TERRORIST = "bio-terrorist"


def summary(first: State, last: State) -> Summary:
    names = [last.names.get(seat, "") for seat in last.people]
    roles, challenges = [role.id for role in first.roles.values()], [each.id for each in first.challenges]
    winners = _winners(first, last)
    return Summary(names, roles, first.difficulty, challenges, last.turns, last.result, winners, last.level)


def _winners(first: State, last: State) -> list[str]:
    """The roles that won. A team game has no winners until the prestige has been counted, if it can be."""
    if last.result != "win":
        return [TERRORIST] if last.result == "terrorist-win" else []
    if not (last.teams and last.board):
        return [role.id for role in first.roles.values()]
    teams = prestige.winners(prestige.totals(last) or {})
    return [role.id for seat, role in first.roles.items() if team_of(seat) in teams]


def store(journal: Journal, moves: Sequence[Move], dealt: Iterable[str] = (), seed: str | None = None) -> int:
    """Save moves as a new game. `dealt` lists the decks that the app deals."""
    saved, decks = [move.saved() for move in moves], frozenset(dealt)
    facts = summary(moves[0].state, moves[-1].state)
    return journal.start(seed or secrets.token_hex(16), decks, saved, facts, shown_by(moves, decks))


class Game(Protocol):
    """All of a game that changes in play."""

    @property
    def moves(self) -> Sequence[Move]: ...
    @property
    def cursor(self) -> int: ...
    @property
    def bookmark(self) -> Bookmark: ...
    @property
    def fix(self) -> Fix | None: ...
    @property
    def replaced(self) -> tuple[Replaced, ...]: ...
    @property
    def lock(self) -> dict[str, str]: ...


class Saver:
    def __init__(self, journal: Journal, game: int) -> None:
        self._journal, self._game = journal, game
        self._behind: int | None = None
        """The first move that the journal may lack, or None if it is up to date."""

    @property
    def unsaved(self) -> bool:
        return self._behind is not None

    def save(self, game: Game, first: int | None = None) -> None:
        """Store a game whose moves have changed from number `first` on, or raise `StorageError`."""
        if self._behind is None:
            self._write(game, first)
            return
        self._behind = min(self._behind, len(game.moves) if first is None else first)
        try:
            self._write(game, self._behind)
        except StorageError:
            return
        self._behind = None

    def _write(self, game: Game, first: int | None) -> None:
        facts = summary(game.moves[0].state, game.moves[game.cursor - 1].state)
        point = SavePoint(game.cursor, game.bookmark, facts, game.fix, game.replaced)
        changed = [] if first is None else [move.saved() for move in game.moves[first:]]
        self._journal.save(self._game, point, first, changed)

    def save_lock(self, game: Game) -> None:
        self._journal.save_lock(self._game, game.lock)

    def play_on_unsaved(self, game: Game) -> None:
        """From now on a step is taken even if it cannot be saved, and each tries to save all that are missing."""
        if self._behind is None:
            self._behind = len(game.moves)
