"""Turning what has just happened into changes to make on the board."""

from collections.abc import Callable, Container
from itertools import filterfalse

from companion.referee.move import Move
from companion.referee.sight import Sight
from companion.rules import State
from companion.rules.model.happenings import Happening, Kind, Overruled
from companion.rules.model.seats import BT
from companion.table.prompt import Prompt, StepLine
from companion.table.recent_changes import RecentChanges, differences, happenings_between
from companion.text import say, tr

_CHORES = (
    Kind.CUBES,
    Kind.OUTBREAK,
    Kind.BLOCKED,
    Kind.CHORE,
    Kind.EPIDEMIC,
    Kind.LOOK,
    Kind.SIGHTING,
    Kind.CAPTURE,
    Kind.ENDING,
)
_ENTERED = (Kind.ACTION, Kind.EVENT, Kind.CARD, Kind.CORRECTION)
_MOST_NAMED = 4
_MOST_STILL_DUE = 4
_HEADLINE_LENGTH = 62
_LONGEST_FOR_AN_ACTION = 88
"""After an action the headline may be longer, since a list of steps would cover part of the map."""
_MOST_ANNOUNCED = 10
"""More new moves than this mean a jump through the history, which is not announced."""


def narrate(prompt: Prompt, recent: RecentChanges, state: State, *, dealt: Container[str], waiting: bool) -> None:
    """Add the recent chores to a prompt: one in the headline, or several as a list of steps.

    `dealt` has the decks that the app deals. A player card that it draws is a chore too. `waiting` means that the
    Bio-Terrorist may add chores at any moment, so they are always listed until the players tap Done.
    """
    fresh, earlier = recent.happenings(), recent.epidemic()
    drew = "player" in dealt and any(
        entry.verb in ("deal", "draw") for move in recent.moves() for entry in move.entries
    )
    chores = [each for each in fresh if each.kind in _CHORES or (drew and each.kind == Kind.CARD)]
    todo = [StepLine(say(chore, state, dealt), chore) for chore in chores]
    # Infection cards are often entered faster than their cubes are placed.
    still_due = [StepLine(say(each, state, dealt)) for each in recent.earlier_infections() if each.kind in _CHORES]
    if todo and len(still_due) <= _MOST_STILL_DUE:
        todo = still_due + todo
    text = " ".join(line.text for line in todo)
    outbreak = any(chore.kind == Kind.OUTBREAK for chore in chores)
    prompt.urgent |= outbreak or any(chore.kind == Kind.SIGHTING for chore in chores)
    said = [say(happening, state) for happening in fresh if happening.kind in _ENTERED]
    acted = all(move.entries and move.entries[-1].seat for move in recent.moves())
    longest = _LONGEST_FOR_AN_ACTION if acted else _HEADLINE_LENGTH
    step = prompt.headline if prompt.headline.endswith("?") else f"{prompt.headline}."
    if earlier is not None:
        done = [StepLine(say(happening, state, dealt), done=True) for happening in earlier if happening.kind in _CHORES]
        prompt.steps = [] if recent.read else [*done, *todo, StepLine(step)]
    elif outbreak or (todo and waiting) or (len(todo) > 1 and len(text) > longest):
        prompt.steps = [] if recent.read else todo
    elif todo:
        prompt.is_chore = True
        prompt.headline, prompt.detail = text, " ".join((tr("Next: {step}", step=step), prompt.detail))
    elif said:
        prompt.detail = said[-1] if len(said[-1]) > _HEADLINE_LENGTH else f"{said[-1]} {prompt.detail}"


class Announcer:
    """Gives the text of the spoken announcements, and announces each happening only once."""

    def __init__(self, sight: Sight) -> None:
        self._sight, self._said = sight, (len(sight.moves) - 1, len(sight.last.happenings))

    def skip(self) -> None:
        """Leave unsaid whatever has happened so far."""
        self._said = len(self._sight.moves) - 1, len(self._sight.last.happenings)

    def news(self, is_left_out: Callable[[Happening], bool] = lambda _happening: False) -> str:
        moves, state = self._sight.moves, self._sight.state
        last = len(moves) - 1
        # The players see the Bio-Terrorist's turn as one move that grows, so it is announced when it ends.
        if state.turn == BT and not moves[-1].entries and not state.result:
            last -= 1
        start, self._said = self._said, (last, len(moves[last].happenings))
        if last - start[0] > _MOST_ANNOUNCED:
            return ""
        fresh = filterfalse(is_left_out, happenings_between(moves, start, self._said))
        return " ".join(say(each, state, self._sight.dealt) for each in fresh if each.kind in (*_CHORES, Kind.TURN))


def summary(move: Move) -> str:
    """Describe what was entered in a move, without its consequences."""
    happenings = [each for each in move.happenings if not isinstance(each, Overruled)]
    entered = [say(each, move.state) for each in happenings if each.kind in _ENTERED]
    if any(entry.verb == "end" for entry in move.entries):
        entered.insert(len(entered) if move.entries[-1].verb == "end" else 0, tr("The end of the actions."))
    if not entered:
        entered = [say(each, move.state) for each in happenings if each.kind != Kind.REMARK][:1]
    if len(entered) > _MOST_NAMED:
        entered = [*entered[: _MOST_NAMED - 1], "…", entered[-1]]
    return " ".join(entered)


def undoing(move: Move, earlier: State) -> str:
    """Say what an undo took back, and what to change on the board besides the cubes that the map marks."""
    said = tr("Undone: “{step}”", step=text) if (text := summary(move)) else tr("Undone.")
    return " ".join((said, *differences(move.state, earlier)))
