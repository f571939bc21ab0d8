"""Load still pictures from files."""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from vision.allocator import return_freed_memory
from vision.sighting import Pixels

# Each limit keeps `companion scan` within 400 MB. Only a plain JPEG can be shrunk while it is decoded.
MAX_MEGAPIXELS = {
    "JPEG": 250,
    "progressive JPEG": 65,
    "full-color progressive JPEG": 32,
    "PNG": 65,
    "HEIC": 65,
    "10-bit HEIC": 32,
}
READ_MEGAPIXELS = 32
"""A larger picture is shrunk to this or less, which is more detail than a phone's lens gives."""
COLOR_MEGAPIXELS = 3
"""Learned cards are read in color, and need far less detail than a code."""
Source = Path | BinaryIO
_STRIP_ROWS = 64
_SUBSAMPLING_420 = 2
_LARGE_PIXELS = 10_000_000

pillow_heif.register_heif_opener()
# Pillow's own limit is below a phone's 200 megapixels.
Image.MAX_IMAGE_PIXELS = MAX_MEGAPIXELS["JPEG"] * 1_000_000


class PictureError(Exception):
    """The error's text is a sentence for the user."""


def load(source: Source) -> Pixels:
    """Return a JPEG, PNG or HEIC picture in gray and the right way up. Transparent areas become white."""
    return _load(source, "L", READ_MEGAPIXELS)


def load_color(source: Source) -> Pixels:
    """Return a smaller copy of the same picture in BGR."""
    return np.ascontiguousarray(_load(source, "RGB", COLOR_MEGAPIXELS)[..., ::-1])


def _load(source: Source, mode: str, megapixels: int) -> Pixels:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=("JPEG", "PNG", "HEIF")) as image:
            kind = _format_name(image)
            if image.width * image.height > MAX_MEGAPIXELS[kind] * 1_000_000:
                raise PictureError(
                    f"The picture is too large: the limit for a {kind} is {MAX_MEGAPIXELS[kind]} megapixels."
                )
            if image.width * image.height > _LARGE_PIXELS:
                return_freed_memory()
            factor = _shrink_factor(image.size, megapixels)
            image.draft(mode, (image.width // factor or 1, image.height // factor or 1))
            strips = _heic_strips(source) if image.format == "HEIF" else _strips(image)
            small = _small_copy(strips, mode, _shrink_factor(image.size, megapixels))
            exif = image.getexif()
            image.close()
            return _upright(small, exif)
    except Image.DecompressionBombError:
        raise PictureError(f"The picture is too large: the limit is {MAX_MEGAPIXELS['JPEG']} megapixels.") from None
    except UnidentifiedImageError:
        raise PictureError("This is not a JPEG, PNG or HEIC picture.") from None
    except (EOFError, OSError, RuntimeError, SyntaxError, ValueError) as error:
        reason = getattr(error, "strerror", None)
        raise PictureError(f"Cannot open it: {reason}." if reason else "The picture is damaged or cut short.") from None


def _format_name(image: Image.Image) -> str:
    if image.format == "HEIF":
        return "HEIC" if image.info["bit_depth"] == 8 else "10-bit HEIC"
    if image.format == "PNG":
        return "PNG"
    if not image.info.get("progressive"):
        return "JPEG"
    return (
        "progressive JPEG" if JpegImagePlugin.get_sampling(image) == _SUBSAMPLING_420 else "full-color progressive JPEG"
    )


def _shrink_factor(size: tuple[int, int], megapixels: int) -> int:
    """Return the factor to shrink by. It is a power of two, because a JPEG decoder can only halve."""
    return next(factor for factor in (1, 2, 4, 8, 16) if size[0] * size[1] <= megapixels * 1_000_000 * factor**2)


def _strips(image: Image.Image) -> Iterator[Image.Image]:
    for top in range(0, image.height, _STRIP_ROWS):
        yield image.crop((0, top, image.width, min(top + _STRIP_ROWS, image.height)))


def _heic_strips(source: Source) -> Iterator[Image.Image]:
    """Yield strips straight from the decoder, since Pillow would hold a second copy of the picture."""
    pixels = np.asarray(pillow_heif.open_heif(source))
    for top in range(0, len(pixels), _STRIP_ROWS):
        yield Image.fromarray(pixels[top : top + _STRIP_ROWS])


def _small_copy(strips: Iterable[Image.Image], mode: str, factor: int) -> Image.Image:
    """Convert one strip at a time, since each conversion makes a copy."""
    return Image.fromarray(np.vstack([np.asarray(_converted(strip, mode).reduce(factor)) for strip in strips]))


def _converted(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit gray at 255 rather than scale it.
        image = Image.fromarray(np.asarray(np.asarray(image) >> 8, np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert(mode)


def _upright(image: Image.Image, exif: Image.Exif) -> Pixels:
    image.getexif()[ExifTags.Base.Orientation] = exif.get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(image, in_place=True)
    return np.asarray(image)
