"""Plain text as cached textures, wrapped and shrunk to fit. There is no markup, so a name is only ever text."""

from __future__ import annotations

import json
import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from kivy.core.text import Label
from kivy.graphics.texture import Texture
from kivy.resources import resource_find

from companion.assets import ASSETS
from companion.scene.letters import is_plain, isolate_names, letters

if TYPE_CHECKING:
    from companion.screen.pango import Pango

LINE_HEIGHT = 1.2
_ARROW_FONT = "data/fonts/DejaVuSans.ttf"
_ROBOTO = ("data/fonts/Roboto-Regular.ttf", "data/fonts/Roboto-Bold.ttf")
# After a hyphen, and between Chinese or Japanese letters, which have no spaces between words.
_BREAK_IN_WORD = re.compile(r"(?<=\w-)(?=\w)|(?<=[\u3041-\u9fff])(?=[\u4e00-\u9fff])")

_ICONS: dict[str, int] = json.loads((ASSETS / "icons.json").read_text())


class Fitted(NamedTuple):
    lines: tuple[str, ...]
    size: int
    clipped: bool

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LINE_HEIGHT


class _ShapedLabel:
    def __init__(self, pango: Pango, text: str, size: int, bold: bool) -> None:
        self._ink = pango.ink(isolate_names(text), size, bold)
        self.texture = Texture.create(size=self._ink.size)
        self.texture.flip_vertical()
        self.texture.add_reload_observer(self._fill)
        self._fill(self.texture)

    def _fill(self, texture: Any) -> None:
        pixels = bytearray(b"\xff" * 4 * texture.width * texture.height)
        pixels[3::4] = self._ink.tobytes()
        texture.blit_buffer(pixels, colorfmt="rgba")


@cache
def _pango() -> Pango | None:
    """Load Pango for the first text that needs it, so that a game with plain names never loads it."""
    from companion.screen import pango

    return pango.load([resource_find(font) for font in _ROBOTO])


def _font(text: str) -> str:
    return _ARROW_FONT if "→" in text else "Roboto"


def undrawable(text: str) -> list[str]:
    """The letters that this computer cannot draw properly."""
    others = (letter for letter in letters(text) if not is_plain(letter))
    return [letter for letter in others if not ((pango := _pango()) and pango.can_draw(letter))]


@lru_cache(maxsize=1500)
def text_label(text: str, size: int, bold: bool) -> Any:
    """The label is what is cached, because its texture is filled from it on first use."""
    if not is_plain(text) and (pango := _pango()):
        return _ShapedLabel(pango, text, size, bold)
    label = Label(text=text or " ", font_size=size, bold=bold, font_name=_font(text))
    label.refresh()
    return label


@lru_cache(maxsize=300)
def icon_label(name: str, size: int) -> Any:
    label = Label(text=chr(_ICONS[name]), font_size=size, font_name=str(ASSETS / "icons.ttf"))
    label.refresh()
    return label


@lru_cache(maxsize=4000)
def width(text: str, size: int, bold: bool) -> int:
    if not is_plain(text) and (pango := _pango()):
        return pango.width(isolate_names(text), size, bold)
    return int(text_label(" " if _font(text) == "Roboto" else "→", size, bold).get_extents(text)[0])


def _wrap(text: str, room: float, size: int, bold: bool) -> list[str]:
    """Lines break at spaces, but not at no-break ones, and inside a word only when it is too long for a line."""
    lines: list[str] = []
    for word in filter(None, re.split(r"[ \t\n]+", text)):
        parts = [word] if width(word, size, bold) <= room else _BREAK_IN_WORD.split(word)
        for number, part in enumerate(parts):
            joined = f"{lines[-1]}{'' if number else ' '}{part}" if lines else ""
            if joined and width(joined, size, bold) <= room:
                lines[-1] = joined
            else:
                lines.append(part)
    return lines


def _shorten(line: str, room: float, size: int, bold: bool) -> str:
    if width(line, size, bold) <= room:
        return line
    kept = letters(line)
    while kept and width(f"{''.join(kept)}…", size, bold) > room:
        kept.pop()
    return f"{''.join(kept)}…"


@lru_cache(maxsize=1500)
def fit(text: str, room: float, height: float, largest: int, smallest: int, bold: bool) -> Fitted:
    """The largest lettering that fits, all in pixels. Text that is too long at the smallest is cut short."""
    for size in range(largest, min(smallest, largest) - 1, -1):
        lines, most = _wrap(text, room, size, bold), max(1, int(height / (size * LINE_HEIGHT)))
        if len(lines) <= most and all(width(line, size, bold) <= room for line in lines):
            return Fitted(tuple(lines), size, False)
    lines[most - 1 :] = [" ".join(lines[most - 1 :])] if lines[most - 1 :] else []
    return Fitted(tuple(_shorten(line, room, size, bold) for line in lines), size, True)
