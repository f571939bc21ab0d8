"""What a browser and the hub say to each other. Anything else ends the connection."""

from typing import Annotated

from msgspec import Meta, Struct

from companion.scene.scenes import Keepsake, Scene

Word = Annotated[str, Meta(max_length=200)]


class Message(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


# From a browser


class Dated(Message, frozen=True):
    at: float
    """When it was sent, in seconds by the browser's clock."""


class Hello(Dated, frozen=True):
    credential: Annotated[str, Meta(min_length=32, max_length=128)]
    """The browser makes it up once, and keeps it."""
    code: Word = ""
    """From the link, until the browser has been let in."""
    languages: Annotated[tuple[Word, ...], Meta(max_length=20)] = ()


class Ping(Dated, frozen=True):
    pass


class Input(Dated, frozen=True):
    stamp: int
    """That of the scene on which it was made."""


class Pick(Input, frozen=True):
    key: Word


class TapCity(Input, frozen=True):
    city: Word


class HoldCity(Input, frozen=True):
    city: Word
    """It is empty when the finger is lifted."""


class Write(Input, frozen=True):
    text: Annotated[str, Meta(max_length=500)]
    """All that is in the page's text field."""


class Scanned(Input, frozen=True):
    text: Word
    """What a scanner has typed."""


FromBrowser = Hello | Ping | Pick | TapCity | HoldCity | Write | Scanned


# To a browser


class Words(Message, frozen=True):
    """The page's own few texts."""

    language: str
    texts: dict[str, str]
    release: str
    """A page from another release loads itself again."""


class Shown(Message, frozen=True):
    scene: Scene
    stamp: int
    """It rises whenever a tap would come to mean something else."""
    answered: int
    """How many of this connection's inputs have been dealt with."""


class ShutOut(Message, frozen=True):
    heading: str
    text: str


class Pong(Message, frozen=True):
    pass


class Cue(Message, frozen=True):
    name: str


class Speech(Message, frozen=True):
    wav: bytes


class CameraPicture(Message, frozen=True):
    jpeg: bytes
    outlines: tuple[tuple[tuple[float, float], ...], ...]


class Download(Message, frozen=True):
    name: str
    keepsake: Keepsake


ToBrowser = Words | Shown | ShutOut | Pong | Cue | Speech | CameraPicture | Download
