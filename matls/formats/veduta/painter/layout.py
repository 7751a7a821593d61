"""A texture's sizes, which take no painting. Faulty ones raise CannotPaint."""

from __future__ import annotations

from typing import NamedTuple

from matls.formats.veduta.painter.recipe import CannotPaint, dimensions, sound
from matls.syntax.values import Value

_BYTES_PER_TEXEL = 4


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def size_of(texture: Value) -> tuple[int, int]:
    """The width and height of level 0."""
    width, height, count = dimensions(texture)
    return width * count, height


def frame_rects(texture: Value) -> list[Rect]:
    """Where each frame lies in level 0, by its number. A texture that is no sheet has one."""
    width, height = size_of(texture)
    columns, rows = sound(texture, "grid") or (dimensions(texture)[2], 1)
    if width % columns or height % rows:
        raise CannotPaint("The texture's grid does not divide its size.")
    across, down = width // columns, height // rows
    return [Rect(x * across, y * down, across, down) for y in range(rows) for x in range(columns)]


def level_sizes(texture: Value) -> list[tuple[int, int]]:
    """The width and height of level 0, and of each mipmap that the engine builds."""
    width, height = size_of(texture)
    mipmaps = sound(texture, "mipmaps")
    if mipmaps is None:
        mipmaps = not (texture.get("grid") or texture.get("frames"))
    count = max(width, height).bit_length() if mipmaps else 1
    return [(max(width >> level, 1), max(height >> level, 1)) for level in range(count)]


def gpu_bytes(texture: Value) -> int:
    """Of all its levels together."""
    return _BYTES_PER_TEXEL * sum(width * height for width, height in level_sizes(texture))
