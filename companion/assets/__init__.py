"""The map, the icons and the tunes, which the window and the web page share."""

import json
from pathlib import Path

ASSETS = Path(__file__).parent
PLACES: dict[str, tuple[float, float]] = {
    city: (place["x"], place["y"]) for city, place in json.loads((ASSETS / "places.json").read_text()).items()
}
"""Each city's place on the map, from 0 to 1, with y running down."""
COAST_TOP, COAST_BOTTOM = -0.1, 1.1
"""How far coast.png reaches, in the same measure."""
COAST_SIZE = (1600, 800)
"""coast.gray.gz has coast.png's opacity, from the bottom row up. It loads in a fifth of the time and the memory."""
