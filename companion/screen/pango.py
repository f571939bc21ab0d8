"""One line in any script. The system's Pango shapes it, orders it, and finds a font for each letter.

PyGObject has no wheels, and Kivy's wheels lack its Pango provider, so the few calls are declared here.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes import CDLL, byref, c_char_p, c_double, c_int, c_void_p, create_string_buffer
from ctypes.util import find_library
from os import fsencode

from PIL import Image

_CALLS = {
    "FcConfigAppFontAddFile": (c_int, c_void_p, c_char_p),
    "cairo_create": (c_void_p, c_void_p),
    "cairo_destroy": (None, c_void_p),
    "cairo_image_surface_create_for_data": (c_void_p, c_void_p, c_int, c_int, c_int, c_int),
    "cairo_move_to": (None, c_void_p, c_double, c_double),
    "cairo_set_source_rgb": (None, c_void_p, c_double, c_double, c_double),
    "cairo_surface_destroy": (None, c_void_p),
    "g_object_unref": (None, c_void_p),
    "pango_cairo_font_map_get_default": (c_void_p,),
    "pango_cairo_show_layout_line": (None, c_void_p, c_void_p),
    "pango_font_description_free": (None, c_void_p),
    "pango_font_description_from_string": (c_void_p, c_char_p),
    "pango_font_map_create_context": (c_void_p, c_void_p),
    "pango_layout_get_line_readonly": (c_void_p, c_void_p, c_int),
    "pango_layout_get_pixel_size": (None, c_void_p, c_void_p, c_void_p),
    "pango_layout_get_unknown_glyphs_count": (c_int, c_void_p),
    "pango_layout_new": (c_void_p, c_void_p),
    "pango_layout_set_auto_dir": (None, c_void_p, c_int),
    "pango_layout_set_font_description": (None, c_void_p, c_void_p),
    "pango_layout_set_text": (None, c_void_p, c_char_p, c_int),
}
_ARGB32 = 0
_BASELINE = 0.342
"""How far Roboto's baseline lies below the middle of its line, in ems."""


class Pango:
    def __init__(self, library: str, font_files: Sequence[str]) -> None:
        self._c = CDLL(library)
        for name, (result, *arguments) in _CALLS.items():
            call = getattr(self._c, name)
            call.restype, call.argtypes = result, arguments
        for file in font_files:
            self._c.FcConfigAppFontAddFile(None, fsencode(file))
        self._context = self._c.pango_font_map_create_context(self._c.pango_cairo_font_map_get_default())

    @contextmanager
    def _layout(self, text: str, size: int, bold: bool) -> Iterator[int]:
        layout = self._c.pango_layout_new(self._context)
        font = self._c.pango_font_description_from_string(f"Roboto,Sans {'Bold' if bold else ''} {size}px".encode())
        self._c.pango_layout_set_font_description(layout, font)
        self._c.pango_font_description_free(font)
        # A sentence runs left to right even when it starts with an Arabic name.
        self._c.pango_layout_set_auto_dir(layout, False)
        self._c.pango_layout_set_text(layout, text.encode(errors="replace"), -1)
        try:
            yield layout
        finally:
            self._c.g_object_unref(layout)

    def can_draw(self, text: str) -> bool:
        with self._layout(text, 16, False) as layout:
            return not self._c.pango_layout_get_unknown_glyphs_count(layout)

    def width(self, text: str, size: int, bold: bool) -> int:
        width = c_int()
        with self._layout(text, size, bold) as layout:
            self._c.pango_layout_get_pixel_size(layout, byref(width), None)
        return width.value

    def ink(self, text: str, size: int, bold: bool) -> Image.Image:
        """How much ink each pixel gets. Two ems leave room for marks above and below the letters."""
        width, height = max(1, self.width(text, size, bold)), 2 * size
        pixels = create_string_buffer(4 * width * height)
        surface = self._c.cairo_image_surface_create_for_data(pixels, _ARGB32, width, height, 4 * width)
        cairo = self._c.cairo_create(surface)
        self._c.cairo_set_source_rgb(cairo, 1, 1, 1)
        self._c.cairo_move_to(cairo, 0, size + round(size * _BASELINE))
        with self._layout(text, size, bold) as layout:
            self._c.pango_cairo_show_layout_line(cairo, self._c.pango_layout_get_line_readonly(layout, 0))
        self._c.cairo_destroy(cairo)
        self._c.cairo_surface_destroy(surface)
        drawn = Image.frombytes("RGBA", (width, height), pixels.raw, "raw", "BGRA")
        # Text is tinted, so an emoji keeps its shading and not its colors. Its black parts still show faintly.
        return Image.blend(drawn.convert("L"), drawn.getchannel("A"), 0.25)


def load(font_files: Sequence[str]) -> Pango | None:
    library = find_library("pangocairo-1.0")
    return Pango(library, font_files) if library else None
