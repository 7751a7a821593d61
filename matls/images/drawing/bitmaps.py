"""Decodes or paints a bitmap, and keeps the last few."""

from __future__ import annotations

import io
import os
import warnings
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from typing import BinaryIO

import numpy as np
from PIL import Image

from matls.core.answers import Picture
from matls.core.looks import Bitmap, CannotDraw, Rect, paths_of
from matls.core.text import printable
from matls.workspace import disk

_MOST_PIXELS = 8192 * 8192
# Pillow hands some other formats to outside programs.
_FORMATS = ("PNG", "JPEG", "BMP", "TGA", "GIF", "WEBP")


class _TooLarge(Exception):
    """Its arguments are the width and the height."""


class TooLargeToDraw(CannotDraw):
    def __init__(self, name: str, size: tuple[int, int]) -> None:
        super().__init__(f"{name} is too large to draw, at {size[0]} x {size[1]} px.")
        self.size = size


def version_of(bitmap: Bitmap) -> tuple[object, ...]:
    """It differs after any change to the files behind the bitmap."""
    paths = paths_of(bitmap)
    try:
        return tuple((s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(os.stat, paths))
    except (OSError, ValueError):
        return ()


def whole(bitmap: Bitmap) -> Image.Image:
    """In RGBA; it must not be changed. Raises CannotDraw."""
    return _whole(bitmap, version_of(bitmap))


# A material's maps, each of which may take a quarter of a gigabyte.
@lru_cache(maxsize=4)
def _whole(bitmap: Bitmap, version: object) -> Image.Image:
    if not isinstance(bitmap, Picture):
        return Image.fromarray(bitmap.paint())
    name = printable(os.path.basename(bitmap.path))
    try:
        with disk.open_file(bitmap.path) as file:
            if bitmap.part is None:
                return _decoded(file)
            file.seek(bitmap.part.start)
            data = file.read(bitmap.part.end - bitmap.part.start)
        size = bitmap.raw_size
        return Image.frombytes("RGBA", size, data) if size else _decoded(io.BytesIO(data))
    except disk.Unreadable as error:
        raise CannotDraw(f"{name} cannot be read: {error}.") from None
    except _TooLarge as large:
        raise TooLargeToDraw(name, large.args) from None
    except Exception:  # Pillow's decoders raise nearly anything.
        raise CannotDraw(f"{name} is damaged, or no image.") from None


def digest(picture: Picture) -> bytes:
    """Equal for equal pixels. Raises CannotDraw."""
    return _digest(picture, version_of(picture))


@lru_cache(maxsize=4096)
def _digest(picture: Picture, version: object) -> bytes:
    image = whole(picture)
    return blake2b(image.tobytes(), digest_size=16, key=b"%d" % image.width).digest()


def _opened(file: BinaryIO) -> Image.Image:
    try:
        return Image.open(file, formats=_FORMATS)
    except Image.DecompressionBombError:
        # That does not tell the size, which the format's own reader has from the header.
        for read, _ in (Image.OPEN[each] for each in _FORMATS if each in Image.OPEN):
            file.seek(0)
            with suppress(SyntaxError):
                raise _TooLarge(*read(file, "").size) from None
        raise


def _decoded(file: BinaryIO) -> Image.Image:
    with warnings.catch_warnings(action="ignore"), _opened(file) as source:
        if source.width * source.height > _MOST_PIXELS:
            raise _TooLarge(*source.size)
        # Converting 16-bit grey directly would clip it to white.
        image = source.point(lambda level: level / 256) if source.mode == "I;16" else source
        return image.convert("RGBA")


def within(bitmap: Bitmap, crop: Rect | None, side: int, *, is_data: bool = False) -> Image.Image:
    """Halved until it is under twice `side`. The alpha of `is_data` is just a fourth number."""
    return _within(bitmap, version_of(bitmap), crop, side, is_data)


@lru_cache(maxsize=32)
def _within(
    bitmap: Bitmap, version: object, crop: Rect | None, side: int, is_data: bool
) -> Image.Image:
    image = whole(bitmap)
    if crop:
        x, y, width, height = crop
        if not (0 <= x < x + width <= image.width and 0 <= y < y + height <= image.height):
            raise CannotDraw(f"The region is outside the {image.width} x {image.height} px image.")
        image = image.crop((x, y, x + width, y + height))
    factor = 1 << max((max(image.size) // side).bit_length() - 1, 0)
    if is_data and factor > 1:
        return Image.merge("RGBA", [each.reduce(factor) for each in image.split()])
    return image.reduce(factor) if factor > 1 else image


def texels(bitmap: Bitmap, crop: Rect | None, side: int, *, is_data: bool = False) -> np.ndarray:
    return np.asarray(within(bitmap, crop, side, is_data=is_data))
