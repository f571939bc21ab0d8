"""Saying what the latest cards ask of the table, at the level of cards."""

from companion.rules import Happening, Kind, State
from companion.rules.model.happenings import CardsDrawn
from companion.rules.model.seats import BT
from companion.rules.play.epidemic import Intensifying
from companion.rules.play.infection import BottomCard
from companion.scene.decks import Task
from companion.table.prompt import Prompt
from companion.table.table import Table
from companion.text import say, tr

_TO_DO = (Kind.CUBES, Kind.BLOCKED, Kind.CHORE, Kind.EPIDEMIC, Kind.LOOK, Kind.SIGHTING, Kind.CAPTURE)
_ENTERED = (Kind.ACTION, Kind.EVENT, Kind.CORRECTION)
_LONGEST_DETAIL = 64


def in_epidemic(state: State) -> bool:
    """Whether an epidemic is being resolved, and does not wait for a Mutation event."""
    return Intensifying() in state.steps and not (isinstance(state.step, BottomCard) and state.step.color)


def _epidemic_so_far(table: Table) -> list[Happening]:
    """The happenings since the epidemic that is being resolved began."""
    found: list[Happening] = []
    for move in reversed(table.sight.moves):
        for happening in reversed(move.happenings):
            found.append(happening)
            if happening.kind == Kind.EPIDEMIC:
                return found[::-1]
    return []


def _epidemic(table: Table, state: State) -> list[Task]:
    fresh = table.recent.happenings()
    past = (each for each in _epidemic_so_far(table) if each.kind in _TO_DO)
    tasks = [Task(say(each, state, table.sight.dealt), done=not any(each is other for other in fresh)) for each in past]
    if state.awaiting == "bottom":
        tasks.append(Task(tr("The bottom card's city gets 3 cubes. It breaks out if it had any of that color.")))
    shuffle = tr("Shuffle the infection discards and put them on top") + "."
    return [*tasks, Task(shuffle, later=state.awaiting != "intensify")]


def tell(table: Table, prompt: Prompt) -> None:
    """Put a short task under the headline. List longer ones, an epidemic's steps and the Bio-Terrorist's doings."""
    state, happenings = table.state, table.recent.happenings()
    to_do = [each for each in happenings if each.kind in _TO_DO]
    if "player" in table.sight.dealt and state.turns:
        draws = [each for each in happenings if isinstance(each, CardsDrawn)]
        to_do = draws + to_do
    texts = [say(each, state, table.sight.dealt) for each in to_do]
    prompt.urgent |= any(each.kind == Kind.SIGHTING for each in to_do)
    if in_epidemic(state):
        drew = [Task(say(each, state)) for each in to_do if isinstance(each, CardsDrawn)]
        prompt.tasks = drew + _epidemic(table, state)
    elif len(" ".join(texts)) > _LONGEST_DETAIL or (texts and state.turn == BT):
        prompt.tasks = [] if table.recent.read else [Task(text) for text in texts]
    elif texts and state.turns and table.sight.dealt:
        # The players learn only here what the app has drawn.
        prompt.is_chore = True
        prompt.headline, prompt.detail = " ".join(texts), tr("Next: {step}.", step=prompt.headline)
    elif texts:
        prompt.detail = " ".join(texts)
    elif entered := [each for each in happenings if each.kind in _ENTERED]:
        prompt.detail = say(entered[-1], state)
