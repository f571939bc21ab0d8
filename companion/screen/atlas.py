"""Icons and short texts share one texture, so that a whole screen is painted in a few calls."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from kivy.graphics.texture import Texture

_SIDE = 1000
"""No side of a texture is a power of two, or a software renderer would stop to compile the shader again for it."""
_WIDEST, _TALLEST = 160, 80
"""A larger mask, such as a sentence, is seldom used twice, and gets a texture of its own."""
_MOST_LARGE = 150
_SHELF_STEP = 4
_CORNER = 36


class Mask(NamedTuple):
    """How much ink each pixel gets, at one byte for each, from the top row down."""

    width: int
    height: int
    pixels: bytes


class Sprite(NamedTuple):
    """A mask's size in pixels, and its edges in a texture."""

    texture: Any
    width: int
    height: int
    edges: tuple[float, float, float, float]
    """Left, bottom, right and top, from 0 to 1."""


class Atlas:
    """Masks stand side by side on shelves. When the texture is full, a new one takes its place."""

    def __init__(self) -> None:
        self._large: dict[Hashable, Sprite] = {}
        """These are in the order in which they were last used."""
        self._start_afresh()

    def _start_afresh(self) -> None:
        """The old texture lasts for as long as something that was drawn from it does."""
        self.texture = _blank(_SIDE, _SIDE)
        self._sprites: dict[Hashable, Sprite] = {}
        self._shelves: dict[int, tuple[int, int]] = {}
        """For each height of shelf, the next free place."""
        self._rows_taken = _CORNER
        self._corner: Sprite | None = None

    def sprite(self, make: Callable[..., Mask], *args: Hashable) -> Sprite:
        """Return the place of the mask `make(*args)`, which is made only if no texture has it yet."""
        key = make, args
        if sprite := self._sprites.get(key):
            return sprite
        if not (sprite := self._large.pop(key, None)):
            mask = make(*args)
            if mask.width <= _WIDEST and mask.height <= _TALLEST:
                sprite = self._add(mask, *self._place(mask.width, mask.height))
                self._sprites[key] = sprite
                return sprite
            sprite = _on_its_own(mask)
        self._large[key] = sprite
        if len(self._large) > _MOST_LARGE:
            del self._large[next(iter(self._large))]
        return sprite

    def corner(self, make: Callable[[], Mask]) -> Sprite:
        """The one mask that is stretched has a fixed place, because its pixels would round differently elsewhere."""
        self._corner = self._corner or self._add(make(), 0, 0)
        return self._corner

    def _add(self, mask: Mask, x: int, y: int) -> Sprite:
        width, height = mask.width, mask.height
        self.texture.blit_buffer(mask.pixels, size=(width, height), pos=(x, y), colorfmt="luminance")
        return Sprite(self.texture, width, height, (x / _SIDE, (y + height) / _SIDE, (x + width) / _SIDE, y / _SIDE))

    def _place(self, width: int, height: int) -> tuple[int, int]:
        # An empty pixel lies between neighbors, so that none bleeds into a sprite that is moving.
        shelf = (height // _SHELF_STEP + 1) * _SHELF_STEP
        x, y = self._shelves.get(shelf, (_SIDE, 0))
        if x + width > _SIDE:
            if self._rows_taken + shelf > _SIDE:
                self._start_afresh()
            x, y = 0, self._rows_taken
            self._rows_taken += shelf
        self._shelves[shelf] = x + width + 1, y
        return x, y


def _blank(width: int, height: int) -> Any:
    """OpenGL leaves whatever was in memory in a new texture, and that would show at a sprite's edges."""
    texture = Texture.create(size=(width, height), colorfmt="luminance")
    texture.blit_buffer(bytes(width * height), colorfmt="luminance")
    return texture


def _on_its_own(mask: Mask) -> Sprite:
    """The texture's sides are odd, and so no powers of two."""
    width, height = mask.width, mask.height
    texture = _blank(width | 1, height | 1)
    texture.blit_buffer(mask.pixels, size=(width, height), colorfmt="luminance")
    left, top, _, _, right, bottom, _, _ = texture.get_region(0, 0, width, height).tex_coords
    return Sprite(texture, width, height, (left, bottom, right, top))


ATLAS = Atlas()
