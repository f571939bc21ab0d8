"""A game as the journal stores and lists it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.record.progress import Bookmark, Fix, Replaced, SavedMove
from companion.rules.model.level import Level


class Summary(NamedTuple):
    names: Sequence[str]
    roles: Sequence[str]
    epidemics: int
    challenges: Sequence[str]
    turns: int
    result: str | None
    winners: Sequence[str] | None = None
    """The roles that won. Format 1 did not store them."""
    level: Level = Level.ACTIONS
    """The level that the game has reached. Format 1 had only this one."""


class Listing(NamedTuple):
    id: int
    started: str
    summary: Summary
    counted: bool = True
    damaged: bool = False


class SavePoint(NamedTuple):
    """What is stored after every step, beside the moves."""

    cursor: int
    bookmark: Bookmark
    summary: Summary
    fix: Fix | None = None
    replaced: tuple[Replaced, ...] = ()


UNREADABLE = Summary(["?"], [], 4, [], 0, None)
Shown = Mapping[str, Sequence[str]]
"""The cards that came off a deck before the app dealt it, by shuffle."""
Box = dict[tuple[str, str], str]


@dataclass(frozen=True)
class SavedGame:
    id: int
    started: str
    seed: str
    dealt: frozenset[str]
    moves: list[SavedMove]
    cursor: int
    bookmark: Bookmark
    lock: dict[str, str]
    fix: Fix | None
    replaced: tuple[Replaced, ...] = ()
    shown: Shown = field(default_factory=dict)
    summary: Summary = UNREADABLE
    counted: bool = True
    damaged: bool = False
