"""What the app is drawn with, and how fast. The running kiosk leaves this where `companion doctor` finds it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

REPORT = Path("/run/pandemic-companion/graphics.json")

_SOFTWARE = ("llvmpipe", "softpipe", "swrast", "software", "gdi generic")


@dataclass(frozen=True)
class Graphics:
    renderer: str
    redraw_ms: float

    @property
    def in_software(self) -> bool:
        return any(name in self.renderer.lower() for name in _SOFTWARE)

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Graphics":
        return cls(**json.loads(text))
