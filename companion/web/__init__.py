"""The web server, and the page that draws scenes in a browser."""

from typing import NamedTuple

DEFAULT_PORT = 8765
EVERYWHERE = "0.0.0.0"


class Where(NamedTuple):
    host: str = EVERYWHERE
    port: int = DEFAULT_PORT
    name: str = ""
    """What a link calls this computer, in place of its address."""
