"""Image layers: each pixel is the mean of a grid of bilinear taps."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from matls.core.text import quoted
from matls.formats.veduta.limits import LARGEST_IMAGE_SIDE
from matls.formats.veduta.painter.canvas import Array, Brush, Stroke
from matls.formats.veduta.painter.recipe import CannotPaint, Layer, ReadImage, Recipe
from matls.formats.veduta.painter.sampling import lerp, mean
from matls.images.png import Damaged
from matls.images.rgba import Pixels, decode_rgba
from matls.workspace.disk import Unreadable

_TAPS_AT_ONCE = 1 << 14


def load(read_image: ReadImage, path: str) -> Pixels:
    try:
        return decode_rgba(read_image(path), LARGEST_IMAGE_SIDE)
    except (Unreadable, Damaged, OSError) as fault:
        reason = getattr(fault, "strerror", None) or fault
        raise CannotPaint(f"The image {quoted(path)} cannot be used: {reason}.") from None


def image(layer: Layer, recipe: Recipe, source: Pixels) -> Brush:
    source = _cropped(source, layer)
    height, width = source.shape[:2]
    placed: tuple[float, float] = recipe.width, recipe.height
    if layer.fit != "stretch":
        zoom = (min if layer.fit == "contain" else max)(placed[0] / width, placed[1] / height)
        placed = width * zoom, height * zoom
    across, down = _axis(recipe.width, placed[0], width), _axis(recipe.height, placed[1], height)
    # A covering image may have many columns that are never read.
    unread = across.before.min()
    source = source[:, unread : across.after.max() + 1]
    across = across._replace(before=across.before - unread, after=across.after - unread)
    weights = across.shares[..., None].repeat(4, axis=2)
    rows_at_once = max(_TAPS_AT_ONCE // across.before.size, 1)
    count = len(across.before) * len(down.before)

    def taps(tap: int, rows: slice) -> Array:
        """One row of taps of each pixel: by the pixel's row, tap, pixel's column and channel."""
        wanted = np.array([down.before[tap, rows], down.after[tap, rows]])
        needed, places = np.unique(wanted, return_inverse=True)
        texels = source[needed] / 255
        if texels[..., 3].min() < 1:
            for channel in range(3):
                texels[..., channel] *= texels[..., 3]
        lines = lerp(texels.take(across.before, axis=1), texels.take(across.after, axis=1), weights)
        above, below = lines.take(places.reshape(2, -1), axis=0)
        return lerp(above, below, down.shares[tap, rows, None, None, None])

    def means(rows: slice) -> Array:
        sums: Array | float = 0.0
        for tap in range(len(down.before)):
            row = taps(tap, rows)
            row[:, 0] += sums
            # Numpy adds in order along any axis but the last, and the order shows in the result.
            sums = row.sum(axis=1)
        return mean(np.moveaxis(np.asarray(sums), 2, 0).copy(), count)

    def brush(top: int, bottom: int) -> Stroke | None:
        upper, lower = max(top, down.pixels.start), min(bottom, down.pixels.stop)
        if upper >= lower:
            return None
        start, stop = upper - down.pixels.start, lower - down.pixels.start
        parts = (slice(n, min(n + rows_at_once, stop)) for n in range(start, stop, rows_at_once))
        planes = np.concatenate(list(map(means, parts)), axis=1)
        inside = (across.inside * down.inside[start:stop, None]).astype(np.float32)
        rows = slice(upper - top, lower - top)
        return Stroke(planes[:3], planes[3] * inside, rows, across.pixels)

    return brush


def _cropped(source: Pixels, layer: Layer) -> Pixels:
    if layer.rect is None:
        return source
    x, y, width, height = layer.rect if len(layer.rect) == 4 else (0, 0, 0, 0)
    if not (0 <= x < x + width <= source.shape[1] and 0 <= y < y + height <= source.shape[0]):
        raise CannotPaint(f'A layer\'s "rect" is not inside the image {quoted(layer.path)}.')
    return source[y : y + height, x : x + width]


class _Axis(NamedTuple):
    """The pixels that the image reaches, and how much of each is `inside` it.

    By tap and pixel, a tap lies `shares` of the way from the texel `before` to the one `after`.
    """

    pixels: slice
    inside: Array
    before: Array
    after: Array
    shares: Array


def _axis(side: int, placed: float, texels: int) -> _Axis:
    origin, ratio = (side - placed) / 2, texels / placed
    end, count = origin + placed, max(1, math.ceil(ratio))
    reached = slice(max(math.floor(origin), 0), min(math.ceil(end), side))
    pixels = np.arange(reached.start, reached.stop, dtype=np.float64)
    inside = np.minimum(pixels + 1, end) - np.maximum(pixels, origin)
    taps = (pixels + np.arange(0.5, count)[:, None] / count).clip(origin, end)
    places = (taps - origin) * ratio - 0.5
    floors = np.floor(places)
    before, after = ((floors + step).clip(0, texels - 1).astype(np.intp) for step in (0, 1))
    return _Axis(reached, inside, before, after, places - floors)
