"""Plain text as masks, wrapped and shrunk to fit. There is no markup, so a name is only ever text."""

from __future__ import annotations

import json
import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from kivy.core.text import Label
from kivy.resources import resource_find

from companion.assets import ASSETS
from companion.scene.letters import is_plain, isolate_names, letters
from companion.screen.atlas import Mask

if TYPE_CHECKING:
    from companion.screen.pango import Pango

LINE_HEIGHT = 1.2
_ARROW_FONT = "data/fonts/DejaVuSans.ttf"
_RULER_SIZE = 100
_TIGHTEST_KERNING = 0.95
_ICON_FONT = str(ASSETS / "icons.ttf")
_ROBOTO = ("data/fonts/Roboto-Regular.ttf", "data/fonts/Roboto-Bold.ttf")
_WORD = re.compile(r"[^ \t\n]+")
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


class _Font(Label):
    """One of Kivy's fonts in one size. Its text provider draws a line here, with no layout and no texture."""

    def mask(self, line: str) -> Mask:
        width, height = _extents(self, line)
        self._size = max(width, 1), height
        self._render_begin()
        self._render_text(line, 0, 0)
        return Mask(*self._size, self._render_end().data[3::4])


@lru_cache(maxsize=4000)
def _extents(font: _Font, text: str) -> tuple[int, int]:
    width, height = font.get_extents(text)
    return width, height


@cache
def _font(name: str, size: int, bold: bool) -> _Font:
    return _Font(font_name=name, font_size=size, bold=bold)


@cache
def _pango() -> Pango | None:
    """Load Pango for the first text that needs it, so that a game with plain names never loads it."""
    from companion.screen import pango

    return pango.load([resource_find(font) for font in _ROBOTO])


def _font_for(text: str, size: int, bold: bool) -> _Font:
    return _font(_ARROW_FONT if "→" in text else "Roboto", size, bold)


def undrawable(text: str) -> list[str]:
    """The letters that this computer cannot draw properly."""
    others = (letter for letter in letters(text) if not is_plain(letter))
    return [letter for letter in others if not ((pango := _pango()) and pango.can_draw(letter))]


def text_mask(line: str, size: int, bold: bool) -> Mask:
    if not is_plain(line) and (pango := _pango()):
        ink = pango.ink(isolate_names(line), size, bold)
        return Mask(*ink.size, ink.tobytes())
    return _font_for(line, size, bold).mask(line or " ")


def icon_mask(name: str, size: int) -> Mask:
    return _font(_ICON_FONT, size, False).mask(chr(_ICONS[name]))


@lru_cache(maxsize=1000)
def width(text: str, size: int, bold: bool) -> int:
    if not is_plain(text) and (pango := _pango()):
        return pango.width(isolate_names(text), size, bold)
    return _extents(_font_for(text, size, bold), text)[0]


class _Advances(dict[str, float]):
    """Each letter's width in ems, measured when it is first needed."""

    def __init__(self, bold: bool) -> None:
        self._bold = bold

    def __missing__(self, letter: str) -> float:
        self[letter] = width(letter, _RULER_SIZE, self._bold) / _RULER_SIZE
        return self[letter]


_ADVANCES = {bold: _Advances(bold) for bold in (False, True)}


def is_within(text: str, room: float, size: int, bold: bool) -> bool:
    """Measuring is slow, above all in a size that is not open yet, so the letters' widths decide the clear cases."""
    if is_plain(text) and "→" not in text:
        rough = size * sum(map(_ADVANCES[bold].__getitem__, text))
        # Each letter is rounded to whole pixels, and kerning draws some pairs together.
        rounding = 0.5 * len(text) + 2
        if rough + rounding <= room:
            return True
        if _TIGHTEST_KERNING * rough - rounding > room:
            return False
    return width(text, size, bold) <= room


@lru_cache(maxsize=200)
def _wrap(text: str, room: float, size: int, bold: bool) -> tuple[str, ...]:
    """Lines break at spaces, but not at no-break ones, and inside a word only when it is too long for a line."""
    words = _WORD.findall(text)
    if words and is_within(whole := " ".join(words), room, size, bold):
        return (whole,)
    lines: list[str] = []
    for word in words:
        if lines and is_within(joined := f"{lines[-1]} {word}", room, size, bold):
            lines[-1] = joined
        elif is_within(word, room, size, bold):
            lines.append(word)
        else:
            for number, part in enumerate(_BREAK_IN_WORD.split(word)):
                if lines and is_within(joined := f"{lines[-1]}{'' if number else ' '}{part}", room, size, bold):
                    lines[-1] = joined
                else:
                    lines.append(part)
    return tuple(lines)


def _shorten(line: str, room: float, size: int, bold: bool) -> str:
    if is_within(line, room, size, bold):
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
        if len(lines) <= most and all(is_within(line, room, size, bold) for line in lines):
            return Fitted(lines, size, False)
    if len(lines) > most:
        lines = (*lines[: most - 1], " ".join(lines[most - 1 :]))
    return Fitted(tuple(_shorten(line, room, size, bold) for line in lines), size, True)
