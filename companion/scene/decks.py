"""The part of a scene that pictures the two decks."""

from companion.scene.pieces import Button, Buttons, Cubes, Data


class Layer(Data, frozen=True):
    """Infection cards that lie together: a shuffled stack, the cards never seen, or the discards."""

    name: str
    note: str
    cards: Buttons
    """A screen shows them all if one can be tapped. Otherwise it may show only `colors`."""
    colors: Cubes


class Pile(Data, frozen=True):
    """One of the piles that the player deck was stacked from."""

    cards: int
    left: int
    has_epidemic: bool


class PlayerDeck(Data, frozen=True):
    name: str
    figure: str
    """The chance of an epidemic."""
    caption: str
    worrying: bool
    piles: tuple[Pile, ...]
    left: str


class Task(Data, frozen=True):
    text: str
    done: bool = False
    later: bool = False


class Decks(Data, frozen=True, tag=True):
    layers: tuple[Layer, ...]
    """From the top of the deck down, and then the discards."""
    player: PlayerDeck | None
    tasks: tuple[Task, ...] = ()
    """What to do on the table, such as the steps of an epidemic. They take the player deck's place."""
    done: Button | None = None
