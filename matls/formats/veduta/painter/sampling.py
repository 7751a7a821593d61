"""The arithmetic that several types of layer share."""

from __future__ import annotations

import math

import numpy as np

from matls.formats.veduta.painter.canvas import Array
from matls.formats.veduta.painter.recipe import Layer

# Where a pixel is sampled, along each axis.
SAMPLES = (0.125, 0.375, 0.625, 0.875)

_RIGHT_ANGLES = ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))


def colours_of(layer: Layer) -> Array:
    """Float32, by colour and channel."""
    return np.frombuffer(b"".join(layer.colours), np.uint8).reshape(-1, 4) / np.float32(255)


def first_colour(layer: Layer) -> tuple[Array, Array]:
    """The colour and the alpha of an even stroke."""
    colour = colours_of(layer)[0]
    return colour[:3, None, None], colour[3]


def direction(degrees: float) -> tuple[float, float]:
    """The cosine and the sine, which are exact at right angles."""
    if degrees % 90 == 0:
        return _RIGHT_ANGLES[int(degrees) // 90 % 4]
    radians = degrees * (math.pi / 180)
    return math.cos(radians), math.sin(radians)


def lerp(start: Array, end: Array, share: Array) -> Array:
    """Overwrites `end`."""
    end -= start
    end *= share
    end += start
    return end


def mean(sums: Array, count: int) -> Array:
    """Straight float32 RGBA from sums of premultiplied samples. The channel is the first axis."""
    inverse = np.divide(1, sums[3], out=np.zeros(sums.shape[1:]), where=sums[3] != 0)
    result = np.empty(sums.shape, np.float32)
    result[:3] = (sums[:3] * inverse).clip(0, 1)
    result[3] = sums[3] / count
    return result
