"""Rectangles for layout, in design units: the screen is at least 800 by 480 of them, and y runs down."""

from typing import NamedTuple

TOUCH = 44
GAP = 6


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float) -> "Box":
        return cls(x - w / 2, y - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.right and self.y <= y <= self.bottom

    def inset(self, sides: float, ends: float | None = None) -> "Box":
        ends = sides if ends is None else ends
        return Box(self.x + sides, self.y + ends, self.w - 2 * sides, self.h - 2 * ends)

    def sized(self, w: float, h: float) -> "Box":
        """A box in the middle of this one, no larger than it."""
        return Box.around(*self.center, min(w, self.w), min(h, self.h))

    # Each cut gives the piece, then the rest.

    def cut_top(self, h: float, gap: float = 0) -> "tuple[Box, Box]":
        return Box(self.x, self.y, self.w, h), Box(self.x, self.y + h + gap, self.w, self.h - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> "tuple[Box, Box]":
        return Box(self.x, self.bottom - h, self.w, h), Box(self.x, self.y, self.w, self.h - h - gap)

    def cut_left(self, w: float, gap: float = 0) -> "tuple[Box, Box]":
        return Box(self.x, self.y, w, self.h), Box(self.x + w + gap, self.y, self.w - w - gap, self.h)

    def cut_right(self, w: float, gap: float = 0) -> "tuple[Box, Box]":
        return Box(self.right - w, self.y, w, self.h), Box(self.x, self.y, self.w - w - gap, self.h)

    def columns(self, number: int, gap: float = GAP, most: float = 9999) -> "list[Box]":
        w = min(most, (self.w - gap * (number - 1)) / max(number, 1))
        return [Box(self.x + n * (w + gap), self.y, w, self.h) for n in range(number)]

    def rows(self, number: int, gap: float = GAP, most: float = 9999) -> "list[Box]":
        h = min(most, (self.h - gap * (number - 1)) / max(number, 1))
        return [Box(self.x, self.y + n * (h + gap), self.w, h) for n in range(number)]

    def grid(self, columns: int, rows: int, gap: float = GAP) -> "list[Box]":
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]
