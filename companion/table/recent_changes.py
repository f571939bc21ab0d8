"""What has happened since the players' last input, which they have yet to copy onto the board."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile

from companion.referee.move import Move
from companion.referee.sight import Sight
from companion.rules import State
from companion.rules.model.happenings import Happening, Kind, Note
from companion.rules.model.message import Joined
from companion.rules.play.engine import showing
from companion.rules.play.infection import Infections
from companion.rules.play.verb import VERBS, ShowsCards
from companion.text import color_name, rate_space, terrorist_name, title, tr, trn

Point = tuple[int, int]
"""A point in the game's history: a move's index, and how many of its happenings are past."""


def cube_changes(before: State, after: State) -> dict[tuple[str, str], int]:
    if not (before.board and after.board):
        return {}
    was, now = before.cubes, after.cubes
    return {key: change for key in {*was, *now} if (change := now.get(key, 0) - was.get(key, 0))}


def differences(later: State, earlier: State) -> list[str]:
    """What to change on the board to get to another state, besides the cubes that the map marks."""
    if bool(later.board) != bool(earlier.board):
        return []
    return [*_supply_differences(later, earlier), *_piece_differences(later, earlier)]


def _supply_differences(later: State, earlier: State) -> list[str]:
    said = []
    for color, supply in earlier.supply.items():
        if change := supply - later.supply[color]:
            if change > 0:
                said.append(
                    trn("Take {n} {color} off again.", "Take {n} {color} off again.", change, color=color_name(color))
                )
            else:
                said.append(trn("Put {n} {color} back.", "Put {n} {color} back.", -change, color=color_name(color)))
    return said


def _cubes_now(later: State, earlier: State) -> list[str]:
    return [
        tr("{city} now has {n} {color}.", city=title(place), n=earlier.cubes_at(place, color), color=color_name(color))
        for place, color in sorted(cube_changes(later, earlier))
    ]


def _piece_differences(later: State, earlier: State) -> list[str]:
    said = []
    if earlier.outbreaks != later.outbreaks:
        said.append(tr("Put the outbreak marker on {space}.", space=earlier.outbreaks))
    if earlier.rate_marker != later.rate_marker:
        said.append(tr("Put the rate marker on {space}.", space=rate_space(earlier.rate_marker)))
    said += (
        tr("Put the station back in {city}.", city=title(city))
        for city in earlier.stations
        if city not in later.stations
    )
    if later.terrorist and later.bt.on_board != earlier.bt.on_board:
        city = earlier.bt.on_board
        said.append(
            tr("Put the black pawn in {city}.", city=title(city)) if city else tr("Take the black pawn off the board.")
        )
    if later.terrorist and len(later.bt.held) < len(earlier.bt.held):
        cards = (card for card in later.infection_discard if card not in earlier.infection_discard)
        said += (
            tr("{player} gets the {card} card back.", player=terrorist_name(later), card=title(card)) for card in cards
        )
    return said


def happenings_between(moves: Sequence[Move], start: Point, end: Point) -> list[Happening]:
    """The happenings between two points. Remarks are left out, since they are shown separately."""
    found: list[Happening] = []
    for index in range(start[0], end[0] + 1):
        first = start[1] if index == start[0] else 0
        last = end[1] if index == end[0] else None
        found += moves[index].happenings[first:last]
    return [happening for happening in found if happening.kind != Kind.REMARK]


def _last_common_point(one: Sequence[Move], other: Sequence[Move]) -> Point:
    """The last point up to which two histories of a game are the same."""
    index = min(len(one), len(other)) - 1
    while index and one[index - 1].state != other[index - 1].state:
        index -= 1
    pairs = zip(one[index].happenings, other[index].happenings, strict=False)
    return index, len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _is_infection(move: Move) -> bool:
    return bool(move.entries) and move.entries[-1].verb == "infect"


def _is_amid_infections(move: Move) -> bool:
    return _is_infection(move) and isinstance(step := move.state.step, Infections) and bool(step.drawn)


def _infections_before(moves: Sequence[Move], index: int) -> list[Happening]:
    """If a move is an infection card, the happenings of the cards before it in the same infect step."""
    if index >= len(moves) or not _is_infection(moves[index]):
        return []
    earlier = list(takewhile(_is_amid_infections, (moves[number] for number in reversed(range(index)))))
    return [happening for move in reversed(earlier) for happening in move.happenings]


class RecentChanges:
    def __init__(self, sight: Sight) -> None:
        self._sight, moves = sight, sight.moves
        latest = max(index for index, move in enumerate(moves) if move.entries or index == 0)
        previous = max(latest - 1, 0)
        index, seen = sight.bookmark.read or (previous, len(moves[previous].happenings))
        self._left_out: list[Happening] = []
        self._remember_current()
        self._begin(min((index, seen), self._known), moves[min(index, len(moves) - 1)].state)

    def _end(self) -> Point:
        return len(self._sight.moves) - 1, len(self._sight.last.happenings)

    def _remember_current(self) -> None:
        self._known, self._state, self._known_moves = self._end(), self._sight.state, self._sight.moves

    def _begin(self, start: Point, before: State) -> None:
        self._start, self._before = start, before
        self._earlier: list[Happening] = []
        """Happenings from before `_start` that the players may not have copied onto the board yet."""
        self._read = False

    def _catch_up(self) -> None:
        """Take in the moves made on the Bio-Terrorist's screen.

        They add to the unread changes, or replace the read ones.
        """
        if self._known_moves is self._sight.moves:
            return
        shared = _last_common_point(self._known_moves, self._sight.moves)
        if happenings_between(self._known_moves, shared, self._known):
            self._report_taking_back(shared)
        elif self._end() > self._known and self._read:
            self._begin(self._known, self._state)
        self._remember_current()

    def _report_taking_back(self, shared: Point) -> None:
        """Say how the board must stand after the Bio-Terrorist's undo.

        The players may or may not have copied the undone move onto it.
        """
        was, now = self._state, self._sight.state
        unread = [*_infections_before(self._known_moves, self._start[0] + 1), *self._earlier]
        pending = [] if self._read else [*unread, *happenings_between(self._known_moves, self._start, shared)]
        pending += happenings_between(self._sight.moves, shared, self._end())
        if changes := [*_cubes_now(was, now), *_piece_differences(was, now)]:
            pending += (
                Note(Kind.CHORE, Joined([text]))
                for text in (tr("{player} took a move back.", player=terrorist_name(now)), *changes)
            )
        self._begin(self._end(), was if changes or self._read else self._before)
        self._earlier = pending

    @contextmanager
    def of_input(self) -> Iterator[None]:
        """Wrap one input, so that whatever it changes becomes the recent changes."""
        self._catch_up()
        yield
        known, end = self._known, self._end()
        if end != known:
            self._begin(min(known, end), self._state)
        self._remember_current()
        # After a restart only the latest move counts as recent, unless the bookmark says otherwise.
        if end != known and end[0] != known[0] + 1:
            self._sight.mark(self._sight.bookmark._replace(read=self._start))

    def start_over(self, before: State) -> None:
        """After a history jump, clear the messages and keep the cube differences from `before`."""
        self._remember_current()
        self._begin(self._known, before)
        self._sight.mark(self._sight.bookmark._replace(read=self._known))

    def repeat_last_move(self) -> None:
        """Report the whole of the last move again, after it has been amended."""
        self._remember_current()
        previous = self._sight.moves[-2]
        self._begin((self._known[0] - 1, len(previous.happenings)), previous.state)

    def mark_read(self) -> None:
        self._read = True
        self._sight.mark(self._sight.bookmark._replace(read=self._end()))

    @property
    def read(self) -> bool:
        """Whether the players have tapped Done on these changes."""
        self._catch_up()
        return self._read

    def moves(self) -> list[Move]:
        self._catch_up()
        return self._sight.moves[self._start[0] + 1 :]

    def happenings(self) -> list[Happening]:
        self._catch_up()
        recent = (*self._earlier, *happenings_between(self._sight.moves, self._start, self._known))
        return [happening for happening in recent if not self.is_left_out(happening)]

    def leave_out(self, happenings: Iterable[Happening]) -> None:
        """The players made these changes on the board before they entered them, so they are not told to."""
        self._left_out = list(happenings)

    def take_over_from(self, other: "RecentChanges") -> None:
        self._left_out = other._left_out

    def is_left_out(self, happening: Happening) -> bool:
        return any(happening is each for each in self._left_out)

    def cube_changes(self) -> dict[tuple[str, str], int]:
        """How the cubes in each place have changed, whether by a move or by an undo."""
        self._catch_up()
        return cube_changes(self._before, self._state)

    def cards_shown(self, decks: tuple[str, ...]) -> list[str]:
        entries = (entry for move in self.moves() for entry in move.entries)
        drawn = (
            entry for entry in entries if isinstance(VERBS[entry.verb], ShowsCards) and showing(entry).deck in decks
        )
        return [card for entry in drawn if not showing(entry).reorders for card in showing(entry).cards(entry)]

    def earlier_infections(self) -> list[Happening]:
        """If the recent moves begin with an infection card, what the earlier cards of its step caused."""
        self._catch_up()
        earlier = _infections_before(self._sight.moves, self._start[0] + 1)
        return [happening for happening in earlier if not self.is_left_out(happening)]

    def epidemic(self) -> list[Happening] | None:
        """While an epidemic awaits Intensify, its happenings from before the recent ones. Otherwise None."""
        if self._sight.state.awaiting != "intensify":
            return None
        if any(happening.kind == Kind.EPIDEMIC for happening in self.happenings()):
            return []
        earlier: list[Happening] = []
        for move in self._sight.moves[self._start[0] :: -1]:
            for happening in reversed(move.happenings):
                earlier.insert(0, happening)
                if happening.kind == Kind.EPIDEMIC:
                    return earlier
        return earlier
