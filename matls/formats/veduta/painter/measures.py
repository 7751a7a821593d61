"""The measures that `veduta inspect` takes of a picture."""

from __future__ import annotations

import math

import numpy as np

from matls.formats.veduta.painter.canvas import Array
from matls.formats.veduta.painter.mipmaps import next_level
from matls.formats.veduta.painter.sheet import bands
from matls.images.rgba import Pixels

# Below this deviation of brightness, a picture counts as flat.
LEAST_DEVIATION = 4
# The weights of red, green and blue, in thousandths so that the sums are exact.
_BRIGHTNESS = np.array([299, 587, 114], np.int64)


def difference(one: Pixels, other: Pixels) -> Array:
    """For each texel, that of the channel which differs most."""
    gaps = np.maximum(one, other) - np.minimum(one, other)
    greatest: Array = np.maximum(
        np.maximum(gaps[..., 0], gaps[..., 1]), np.maximum(gaps[..., 2], gaps[..., 3])
    )
    return greatest


def deviation(pixels: Pixels) -> float:
    """The standard deviation of brightness, whatever the alpha."""
    height, width = pixels.shape[:2]
    total = squares = 0
    for top, bottom in bands(width, height):
        brightness = pixels[top:bottom].reshape(-1, 4)[:, :3] @ _BRIGHTNESS
        total += int(brightness.sum())
        squares += int(brightness @ brightness)
    count: int = width * height
    return math.sqrt(count * squares - total * total) / (1000 * count)


def contrast_kept(pixels: Pixels, own_deviation: float) -> float:
    """The share of its deviation that mipmap level 2 keeps. A flat picture has none to lose."""
    if own_deviation < LEAST_DEVIATION:
        return 1
    return deviation(next_level(next_level(pixels))) / own_deviation


def border_step(frame: Pixels, axis: int) -> float:
    """The mean difference between the first row and the last, or for axis 1 the columns."""
    lines = frame.swapaxes(0, axis)
    return float(difference(lines[0], lines[-1]).mean())


def has_seam(frame: Pixels, axis: int) -> bool:
    """Whether the border stands out from the steps between neighbouring rows, or columns."""
    border = border_step(frame, axis)
    if border < 8:
        return False
    height, width = frame.shape[:2]
    sums = np.zeros(frame.shape[axis] - 1, np.int64)
    for top, bottom in bands(width, height):
        if axis:
            sums += difference(frame[top:bottom, 1:], frame[top:bottom, :-1]).sum(0, np.int64)
        else:
            rows = frame[top : bottom + 1]
            sums[top:bottom] = difference(rows[1:], rows[:-1]).sum(1, np.int64)
    steps = sums / frame.shape[1 - axis]
    return bool(border > 2 * steps.mean() + 4 and border > 1.25 * steps.max())
