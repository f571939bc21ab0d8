"""What has happened since the table last acted, and so what the board has yet to follow."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.rules import State
from companion.rules.engine import showing
from companion.rules.language import tr, trn
from companion.rules.state import Happening
from companion.rules.verb import VERBS, ShowsCards
from companion.rules.words import hue, title
from companion.table.move import Move
from companion.table.sight import Sight

Point = tuple[int, int]
"""A place in the game's story: a move's index, and how many of its happenings have gone by."""


def cube_changes(before: State, after: State) -> dict[tuple[str, str], int]:
    was, now = before.cubes, after.cubes
    return {key: change for key in {*was, *now} if (change := now.get(key, 0) - was.get(key, 0))}


def differences(later: State, earlier: State) -> list[str]:
    """What to change on the board to get to another state, besides the cubes that the map marks."""
    said = []
    for color, supply in earlier.supply.items():
        if change := supply - later.supply[color]:
            if change > 0:
                said.append(trn("Take {n} {color} off again.", "Take {n} {color} off again.", change, color=hue(color)))
            else:
                said.append(trn("Put {n} {color} back.", "Put {n} {color} back.", -change, color=hue(color)))
    if earlier.outbreaks != later.outbreaks:
        said.append(tr("Put the outbreak marker on {space}.", space=earlier.outbreaks))
    if earlier.rate_marker != later.rate_marker:
        said.append(tr("Put the rate marker on space {space}.", space=earlier.rate_marker + 1))
    said += (
        tr("Put the station back in {city}.", city=title(city))
        for city in earlier.stations
        if city not in later.stations
    )
    if later.terrorist and later.bt.on_board != earlier.bt.on_board:
        city = earlier.bt.on_board
        said.append(tr("Put his pawn in {city}.", city=title(city)) if city else tr("Take his pawn off the board."))
    if later.terrorist and len(later.bt.held) < len(earlier.bt.held):
        cards = (card for card in later.infection_discard if card not in earlier.infection_discard)
        said += (tr("Give him back the {card} card.", card=title(card)) for card in cards)
    return said


class News:
    def __init__(self, sight: Sight) -> None:
        self._sight, moves = sight, sight.moves
        latest = max(index for index, move in enumerate(moves) if move.entries or not index)
        index, seen = sight.bookmark.read or (max(latest - 1, 0), len(moves[max(latest - 1, 0)].happenings))
        self._known, self._state = self._end(), sight.state
        self._begin(min((index, seen), self._known), moves[min(index, len(moves) - 1)].state)

    def _end(self) -> Point:
        return len(self._sight.moves) - 1, len(self._sight.last.happenings)

    def _begin(self, start: Point, before: State) -> None:
        self._start, self._before = start, before
        self._followed, self._followed_state = start, before
        self._taken_back: list[Happening] = []
        self._read = False

    def _catch_up(self) -> None:
        """Moves made on the Bio-Terrorist's screen add to the news, or replace what has been put away."""
        end = self._end()
        if end < self._followed:
            changes = differences(self._followed_state, self._sight.state)
            self._begin(end, self._followed_state)
            self._followed_state = self._sight.state
            self._taken_back = [
                Happening("chore", text) for text in [tr("He took a move back.")] * bool(changes) + changes
            ]
        elif end > self._known and self._read:
            self._begin(self._followed, self._followed_state)
        self._known, self._state = end, self._sight.state

    @contextmanager
    def of_input(self) -> Iterator[None]:
        self._catch_up()
        yield
        known, end = self._known, self._end()
        if end != known:
            self._begin(min(known, end), self._state)
            if end < known:
                self._followed_state = self._sight.state
            self._known, self._state = end, self._sight.state
            # After a restart the latest move is taken for the news, unless the journal says otherwise.
            if end[0] != known[0] + 1:
                self._sight.mark(self._sight.bookmark._replace(read=self._start))

    def start_over(self, before: State) -> None:
        """The game has leapt: nothing is news, but for how the cubes differ from `before`."""
        self._known, self._state = self._end(), self._sight.state
        self._begin(self._known, before)
        self._followed_state = self._state
        self._sight.mark(self._sight.bookmark._replace(read=self._known))

    def put_away(self) -> None:
        self._followed, self._followed_state, self._read = self._end(), self._sight.state, True
        self._sight.mark(self._sight.bookmark._replace(read=self._followed))

    @property
    def read(self) -> bool:
        self._catch_up()
        return self._read

    def moves(self) -> list[Move]:
        self._catch_up()
        return self._sight.moves[self._start[0] + 1 :]

    def happenings(self) -> list[Happening]:
        later = [happening for move in self.moves() for happening in move.happenings]
        index, seen = self._start
        return [*self._taken_back, *self._sight.moves[index].happenings[seen:], *later]

    def cube_changes(self) -> dict[tuple[str, str], int]:
        """How each place's cubes have changed, through an undo too."""
        self._catch_up()
        return cube_changes(self._before, self._state)

    def cards_shown(self, decks: tuple[str, ...]) -> list[str]:
        entries = (entry for move in self.moves() for entry in move.entries)
        drawn = (
            entry for entry in entries if isinstance(VERBS[entry.verb], ShowsCards) and showing(entry).deck in decks
        )
        return [card for entry in drawn if not showing(entry).reorders for card in showing(entry).cards(entry)]

    def epidemic(self) -> list[Happening] | None:
        """Once an epidemic has reached its last step, what it did before the present news."""
        if self._sight.state.awaiting != "intensify":
            return None
        story: list[Happening] = []
        if not any(happening.kind == "epidemic" for happening in self.happenings()):
            for happening in (
                each for move in self._sight.moves[self._start[0] :: -1] for each in move.happenings[::-1]
            ):
                story.insert(0, happening)
                if happening.kind == "epidemic":
                    break
        return story
