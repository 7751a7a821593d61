"""The engine's mipmaps."""

from __future__ import annotations

import numpy as np

from matls.formats.veduta.painter.sheet import bands
from matls.images.rgba import Pixels


def next_level(pixels: Pixels) -> Pixels:
    """Half the size. Colours are weighted by alpha, and an odd last row or column is dropped."""
    for axis in (0, 1):
        if pixels.shape[axis] == 1:
            pixels = pixels.repeat(2, axis)
    height, width = pixels.shape[0] // 2, pixels.shape[1] // 2
    level = np.empty((height, width, 4), np.uint8)
    for top, bottom in bands(4 * width, height):
        planes = np.moveaxis(pixels[2 * top : 2 * bottom, : 2 * width], 2, 0).astype(np.uint32, "C")
        planes[:3] *= planes[3]
        pairs = planes[:, ::2] + planes[:, 1::2]
        sums = pairs[..., ::2] + pairs[..., 1::2]
        alpha = sums[3]
        sums[:3] = (sums[:3] + alpha // 2) // np.maximum(alpha, 1)
        sums[3] = (alpha + 2) // 4
        for channel, plane in enumerate(sums):
            level[top:bottom, :, channel] = plane
    return level
