"""All that is drawn is a quad, and one shader paints them all: a rounded shape, a tinted mask or a picture.

A corner has its place on the screen, its place in the texture or the shape, a color, and the shape's measures.
"""

from array import array
from collections.abc import Iterator, Sequence
from math import hypot
from struct import Struct
from typing import Any, NamedTuple

from kivy.graphics import Mesh, RenderContext

from companion.screen.theme import Rgba

MASK, PICTURE = -1, -2
"""In place of a shape's radius, these say that the quad shows its texture."""

_FORMAT = [(b"place", 2, "float"), (b"spot", 2, "float"), (b"tint", 4, "float"), (b"shape", 4, "float")]
_CORNER = sum(floats for _, floats, _ in _FORMAT)
_X, _Y, _ALPHA = 0, 1, 7
_QUAD = Struct(f"{4 * _CORNER}f")
_MOST_QUADS = 65535 // 6
"""A mesh takes at most 65,535 indices."""

_SHARED = """
#ifdef GL_ES
precision highp float;
#endif
varying vec2 v_spot;
varying vec4 v_tint;
varying vec4 v_shape;
"""
_VERTEX_SHADER = """
attribute vec2 place;
attribute vec2 spot;
attribute vec4 tint;
attribute vec4 shape;
uniform mat4 modelview_mat;
uniform mat4 projection_mat;

void main() {
    v_spot = spot;
    v_tint = tint;
    v_shape = shape;
    gl_Position = projection_mat * modelview_mat * vec4(place, 0.0, 1.0);
}
"""
# A shape is all within its radius (z) of a rectangle with the half sides x and y. It is hollow below the depth w.
_FRAGMENT_SHADER = """
uniform sampler2D texture0;

void main() {
    vec4 texel = texture2D(texture0, v_spot);
    float depth = v_shape.z - length(max(abs(v_spot) - v_shape.xy, 0.0));
    float covered = clamp(min(depth, v_shape.w - depth) + 0.5, 0.0, 1.0);
    vec4 ink = vec4(1.0, 1.0, 1.0, v_shape.z < -0.5 ? texel.r : covered);
    gl_FragColor = v_tint * (v_shape.z < -1.5 ? texel : ink);
}
"""
_SOLID = 9999


class Run(NamedTuple):
    """Quads that follow each other and need no other texture than this one. Shapes need none."""

    texture: Any
    quads: bytearray


def textured(x: float, y: float, w: float, h: float, edges: tuple[float, ...], color: Rgba, kind: int) -> bytes:
    """`edges` are the left, bottom, right and top of what it shows of a texture."""
    (left, bottom, right, top), (r, g, b, a) = edges, color
    return _QUAD.pack(
        x, y, left, bottom, r, g, b, a, 0, 0, kind, 0,
        x + w, y, right, bottom, r, g, b, a, 0, 0, kind, 0,
        x + w, y + h, right, top, r, g, b, a, 0, 0, kind, 0,
        x, y + h, left, top, r, g, b, a, 0, 0, kind, 0,
    )  # fmt: skip


def rounded(x: float, y: float, w: float, h: float, radius: float, color: Rgba, rim: float = _SOLID) -> bytes:
    """A rectangle with round corners, or only a rim of it."""
    (r, g, b, a), u, v = color, w / 2, h / 2
    # The half pixel of a radius of 0 keeps the inside from counting as the edge.
    radius = max(0.5, min(radius, u, v))
    p, q = u - radius, v - radius
    return _QUAD.pack(
        x, y, -u, -v, r, g, b, a, p, q, radius, rim,
        x + w, y, u, -v, r, g, b, a, p, q, radius, rim,
        x + w, y + h, u, v, r, g, b, a, p, q, radius, rim,
        x, y + h, -u, v, r, g, b, a, p, q, radius, rim,
    )  # fmt: skip


def shaded(x: float, y: float, w: float, h: float, radius: float, top: Rgba, bottom: Rgba) -> bytes:
    """A rectangle with round corners, whose color changes from top to bottom."""
    u, v = w / 2, h / 2
    radius = max(0.5, min(radius, u, v))
    shape = u - radius, v - radius, radius, _SOLID
    return _QUAD.pack(
        x, y, -u, -v, *bottom, *shape,
        x + w, y, u, -v, *bottom, *shape,
        x + w, y + h, u, v, *top, *shape,
        x, y + h, -u, v, *top, *shape,
    )  # fmt: skip


def slanted(x: float, y: float, one: tuple[float, float], other: tuple[float, float], color: Rgba) -> bytes:
    """A parallelogram around a point. `one` and `other` lead from there to the middles of two of its sides."""
    p, q = hypot(*one), hypot(*other)
    # The quad reaches a pixel further than the shape, which leaves room for a smooth edge.
    u, v = p + 1, q + 1
    (ax, ay), (bx, by) = (one[0] * u / p, one[1] * u / p), (other[0] * v / q, other[1] * v / q)
    shape = p - 0.8, q - 0.8, 0.8, _SOLID
    return _QUAD.pack(
        x - ax - bx, y - ay - by, -u, -v, *color, *shape,
        x + ax - bx, y + ay - by, u, -v, *color, *shape,
        x + ax + bx, y + ay + by, u, v, *color, *shape,
        x - ax + bx, y - ay + by, -u, v, *color, *shape,
    )  # fmt: skip


def segment(x: float, y: float, to_x: float, to_y: float, radius: float, color: Rgba) -> bytes:
    """A line with round ends, which covers all within `radius` of its middle."""
    (r, g, b, a), length, v = color, hypot(to_x - x, to_y - y), radius + 0.5
    dx, dy = ((to_x - x) * v / length, (to_y - y) * v / length) if length else (v, 0)
    p, u = length / 2, length / 2 + v
    return _QUAD.pack(
        x - dx + dy, y - dy - dx, -u, -v, r, g, b, a, p, 0, radius, _SOLID,
        to_x + dx + dy, to_y + dy - dx, u, -v, r, g, b, a, p, 0, radius, _SOLID,
        to_x + dx - dy, to_y + dy + dx, u, v, r, g, b, a, p, 0, radius, _SOLID,
        x - dx - dy, y - dy + dx, -u, v, r, g, b, a, p, 0, radius, _SOLID,
    )  # fmt: skip


def altered(run: Run, right: float, up: float, opacity: float, zoom: float = 1) -> Run:
    """Return a copy that is enlarged from the window's corner, and then moved and faded."""
    quads = bytearray(run.quads)
    with memoryview(quads).cast("f") as floats:
        for corner in range(0, len(floats), _CORNER):
            floats[corner + _X] = floats[corner + _X] * zoom + right
            floats[corner + _Y] = floats[corner + _Y] * zoom + up
            floats[corner + _ALPHA] *= opacity
    return Run(run.texture, quads)


def _joined(runs: Sequence[Run]) -> Iterator[tuple[Any, bytes]]:
    """Join neighbors that can share a texture, into pieces that each fit a mesh."""
    current = next((run.texture for run in runs if run.texture), None)
    pieces: list[bytearray] = []
    groups = [(current, pieces)]
    for texture, quads in runs:
        if texture is not None and texture is not current:
            current, pieces = texture, []
            groups.append((current, pieces))
        pieces.append(quads)
    most = _MOST_QUADS * _QUAD.size
    for texture, pieces in groups:
        whole = b"".join(pieces)
        for start in range(0, len(whole), most):
            yield texture, whole[start : start + most]


class Painter:
    """It keeps the meshes of a screen in `context`, which goes on a widget's canvas."""

    def __init__(self) -> None:
        self.context = RenderContext(
            vs=_SHARED + _VERTEX_SHADER,
            fs=_SHARED + _FRAGMENT_SHADER,
            use_parent_projection=True,
            use_parent_modelview=True,
        )
        self._meshes: list[Any] = []
        self._indices = array("H")

    def paint(self, runs: Sequence[Run]) -> None:
        """Show these quads from the next frame on, each over those before it."""
        pieces = list(_joined(runs))
        while len(self._meshes) > len(pieces):
            self.context.remove(self._meshes.pop())
        while len(self._meshes) < len(pieces):
            self._meshes.append(Mesh(fmt=_FORMAT, mode="triangles"))
            self.context.add(self._meshes[-1])
        for mesh, (texture, quads) in zip(self._meshes, pieces, strict=True):
            mesh.texture, mesh.vertices = texture, array("f", quads)
            mesh.indices = self._triangles(len(quads) // _QUAD.size)

    def _triangles(self, quads: int) -> "array[int]":
        for first in range(len(self._indices) // 6 * 4, 4 * quads, 4):
            self._indices.extend((first, first + 1, first + 2, first, first + 2, first + 3))
        return self._indices[: 6 * quads]
