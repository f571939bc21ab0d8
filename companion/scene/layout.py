"""The part of a scene that pictures the table as it is to be laid out."""

from companion.scene.pieces import Cubes, Data, Pawn, Tone


class Stack(Data, frozen=True):
    cards: int
    label: str
    how: str
    """What to do with them."""
    icon: str
    tone: Tone = Tone.PLAIN
    """Plain cards have the color of their deck."""


class DeckRecipe(Data, frozen=True):
    name: str
    stacks: tuple[Stack, ...]
    """It is empty if the deck stays in the box."""
    notes: tuple[str, ...]


class MarkerTrack(Data, frozen=True):
    name: str
    spaces: tuple[int, ...]
    marker: int
    """The position of the marked space."""


class Layout(Data, frozen=True, tag=True):
    city: str
    """It gets the station and the pawns."""
    city_name: str
    pawns: tuple[Pawn, ...]
    outbreaks: MarkerTrack
    rate: MarkerTrack
    supplies: Cubes
    supplies_name: str
    infection_deck: DeckRecipe
    player_deck: DeckRecipe
    notes: tuple[str, ...]
